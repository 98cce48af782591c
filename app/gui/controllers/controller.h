#pragma once

#include "app/gui/editor.h"
#include "app/gui/job_runner.h"
#include "app/gui/workbench.h"
#include "app/gui/workspace.h"
#include "widgets/common/actions.h"
#include "widgets/common/notice_bar.h"

#include <QStatusBar>

namespace coppice {

/// What every controller works with. All of it outlives them.
struct WindowParts {
    Workspace &workspace;
    JobRunner &jobs;
    Editor &editor;
    Workbench &bench;
    NoticeBar &errors;
    NoticeBar &remarks;
    NoticeBar &offers;
    QStatusBar &status;
};

/// Connects some views with the workspace, and starts the jobs that they need.
class Controller : public QObject {
    Q_OBJECT

public:
    explicit Controller(const WindowParts &parts)
        : m_workspace(parts.workspace),
          m_jobs(parts.jobs),
          m_editor(parts.editor),
          m_bench(parts.bench),
          m_errors(parts.errors),
          m_remarks(parts.remarks),
          m_offers(parts.offers),
          m_status(parts.status)
    {
    }

protected:
    /// A passing word in the status bar.
    void mention(const QString &text) { m_status.showMessage(text, 8000); }

    /// Asks for a file, starting where the last one was. Empty if the user backs out.
    QString askFileToOpen(const QString &title, const QString &filters);

    QStringList askFilesToOpen(const QString &title, const QString &filters);
    /// The same for saving. The name gets the chosen filter's suffix if it has none.
    QString askFileToSave(const QString &title, const QString &suggestedName, const QString &filters);

    /// Writes what a worker makes to the file, and says so. Does nothing without a path.
    void saveInBackground(const QString &path, const QString &title,
                          std::function<std::string(const Task &)> contents);

    /// Enters a cell that is being typed in, before something acts on the table.
    void finishTyping() const;

    /// Whether the grid shows the table as it now is, so that its rows and columns can be edited. Says why
    /// not.
    bool canEditGrid();

    ColumnIndex currentColumn() const;
    void goToColumn(ColumnIndex column) const;

    /// Greys the action while the grid is not in view.
    void enableWithGrid(QAction *action);

    Workspace &m_workspace;
    JobRunner &m_jobs;
    Editor &m_editor;
    Workbench &m_bench;
    NoticeBar &m_errors;
    NoticeBar &m_remarks;
    NoticeBar &m_offers;

private:
    QStatusBar &m_status;
};

/// For a file dialog that opens a table.
QString tableFilters();

} // namespace coppice
