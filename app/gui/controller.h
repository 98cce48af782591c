#pragma once

#include "app/gui/job_runner.h"
#include "app/gui/workbench.h"
#include "app/gui/workspace.h"
#include "widgets/common/notice_bar.h"

#include <QStatusBar>

namespace coppice {

/// What every controller works with. All of it outlives them.
struct WindowParts {
    Workspace &workspace;
    JobRunner &jobs;
    Workbench &bench;
    NoticeBar &errors;
    QStatusBar &status;
};

/// Connects some views with the workspace, and starts the jobs that they need.
class Controller : public QObject {
    Q_OBJECT

public:
    Controller(const WindowParts &parts, QObject *parent)
        : QObject(parent),
          m_workspace(parts.workspace),
          m_jobs(parts.jobs),
          m_bench(parts.bench),
          m_errors(parts.errors),
          m_status(parts.status)
    {
    }

protected:
    /// A passing word in the status bar.
    void mention(const QString &text) { m_status.showMessage(text, 8000); }

    /// Asks for a file, starting where the last one was. Empty if the user backs out.
    QString askFileToOpen(const QString &title, const QString &filters);

    /// The same for saving. The name gets the chosen filter's suffix if it has none.
    QString askFileToSave(const QString &title, const QString &suggestedName, const QString &filters);

    Workspace &m_workspace;
    JobRunner &m_jobs;
    Workbench &m_bench;
    NoticeBar &m_errors;

private:
    QStatusBar &m_status;
};

/// For a file dialog that opens a table.
QString tableFilters();

} // namespace coppice
