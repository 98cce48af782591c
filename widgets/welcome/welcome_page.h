#pragma once

#include <QScrollArea>

class QVBoxLayout;

namespace coppice {

struct SampleCard {
    QString reference;
    QString title;
    QString description;
};

/// The first screen: Open, the recent files and the samples.
class WelcomePage : public QScrollArea {
    Q_OBJECT

public:
    explicit WelcomePage(const std::vector<SampleCard> &samples, QWidget *parent = nullptr);

    /// A button for the action. The first is the main one.
    void addStart(QAction *action);
    void setRecentFiles(const QStringList &paths);

signals:
    /// A sample's reference or a file's path.
    void chosen(const QString &reference);

private:
    QWidget *createIntroduction();
    QWidget *createSamples(const std::vector<SampleCard> &samples);

    QVBoxLayout *m_starts;
    QVBoxLayout *m_recent;
};

} // namespace coppice
