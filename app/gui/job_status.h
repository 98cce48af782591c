#pragma once

#include <QTimer>
#include <QWidget>

class QLabel;
class QProgressBar;

namespace coppice {

class JobRunner;

/// The running job's stage and progress, with Cancel. It stays away for work that is over in a blink.
class JobStatus : public QWidget {
    Q_OBJECT

public:
    explicit JobStatus(JobRunner &jobs, QWidget *parent = nullptr);

    QAction *cancelAction() const { return m_cancel; }

private:
    void refresh();

    JobRunner &m_jobs;
    QLabel *m_text;
    QProgressBar *m_bar;
    QAction *m_cancel;
    QTimer m_delay;
};

} // namespace coppice
