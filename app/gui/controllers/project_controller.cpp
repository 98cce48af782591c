#include "app/gui/controllers/project_controller.h"

#include "app/gui/view_state.h"
#include "core/edits/row_edits.h"
#include "core/io/project_file.h"
#include "core/io/table_writer.h"
#include "widgets/common/actions.h"
#include "widgets/common/labels.h"

#include <QFileInfo>
#include <QMessageBox>

namespace coppice {

OpenedProject prepareProject(Project project, const QFont &font, const Task &task)
{
    OpenedProject opened{std::move(project.table), {}, std::move(project.view)};
    for (const RowTest &test : opened.table.rowTests)
        conditionOf(test, opened.table.data.schema());
    for (Run &run : project.runs)
        opened.runs.push_back(prepareToShow(std::move(run), font, task));
    return opened;
}

ProjectController::ProjectController(const WindowParts &parts)
    : Controller(parts),
      saveAction(
          makeAction(this, {"save", tr("&Save"), QKeySequence::Save, "save"}, [this] { save(false); })),
      saveAsAction(makeAction(this, {"saveAs", tr("Save &As…"), tr("Ctrl+Shift+S")}, [this] { save(true); })),
      saveTableAction(makeAction(this, {"saveTable", tr("Save the &Table as ARFF or CSV…")},
                                 [this] { saveTableAs(false); })),
      saveFilteredAction(makeAction(this, {"saveFilteredTable", tr("Save the &Filtered Table…")},
                                    [this] { saveTableAs(true); }))
{
    saveAction->setToolTip(tr("Save the table, the models and their results as a project (Ctrl+S)"));
    connect(&m_workspace, &Workspace::opened, this, [this] { ++m_opening; });
    connect(&m_workspace, &Workspace::tableChanged, this, &ProjectController::enableActions);
    enableActions();
}

void ProjectController::enableActions()
{
    for (QAction *action : {saveAction, saveAsAction, saveTableAction})
        action->setEnabled(m_workspace.isOpen());
    saveFilteredAction->setEnabled(!m_workspace.table().filters.empty());
}

QString ProjectController::stem() const
{
    return QFileInfo(m_workspace.projectPath().isEmpty() ? toQt(m_workspace.data().name())
                                                         : m_workspace.projectPath())
        .completeBaseName();
}

Project ProjectController::snapshot() const
{
    Project project = m_workspace.project();
    project.view = viewStateOf(m_bench, m_workspace);
    return project;
}

void ProjectController::show(OpenedProject project, const QString &path, bool isStored)
{
    m_errors.setNotices({});
    m_workspace.open(std::move(project.table), std::move(project.runs), path, isStored);
    restoreViewState(project.view, m_bench, m_workspace);
}

void ProjectController::whenWorkIsSafe(const std::function<void()> &proceed)
{
    finishTyping();
    if (!m_workspace.isModified()) {
        proceed();
        return;
    }
    QMessageBox question(QMessageBox::Warning, tr("Unsaved Work"),
                         tr("Save the work on %1 first?").arg(stem()),
                         QMessageBox::Save | QMessageBox::Discard | QMessageBox::Cancel, m_bench.window());
    question.setTextFormat(Qt::PlainText);
    question.setInformativeText(tr("Otherwise your edits and models are lost."));
    question.setDefaultButton(QMessageBox::Save);
    const int answer = question.exec();
    if (answer == QMessageBox::Discard)
        proceed();
    else if (answer == QMessageBox::Save)
        save(false, [this, proceed] { whenWorkIsSafe(proceed); });
}

void ProjectController::save(bool asksForName, const std::function<void()> &then)
{
    finishTyping();
    QString path = m_workspace.projectPath();
    if (asksForName || path.isEmpty())
        path = askFileToSave(tr("Save the Project"), stem(), tr("Coppice projects (*.coppice)"));
    if (path.isEmpty())
        return;
    m_jobs.run(
        {savingLane + path, tr("Saving %1").arg(QFileInfo(path).fileName())},
        [project = snapshot(), path](const Task &task) {
            saveProject(project, path.toStdString(), task);
            return project;
        },
        [=, this, opening = m_opening](const Project &saved) {
            mention(tr("Saved %1.").arg(path));
            emit fileUsed(path);
            if (opening != m_opening)
                return;
            m_errors.setNotices({});
            m_workspace.markStored(saved, path);
            if (then)
                then();
        });
}

void ProjectController::saveTableAs(bool isFiltered)
{
    finishTyping();
    const QString path = askFileToSave(
        isFiltered ? tr("Save the Filtered Table") : tr("Save the Table"),
        stem() + (isFiltered ? "-filtered" : ""),
        tr("ARFF, for Weka (*.arff);;CSV, for spreadsheets (*.csv);;Tab-separated text (*.tsv)"));
    if (path.isEmpty())
        return;
    const TableState table = m_workspace.table();
    m_jobs.run(
        {savingLane + path, tr("Saving %1").arg(QFileInfo(path).fileName())},
        [=](const Task &task) {
            if (!isFiltered)
                return saveTable(table.data, path.toStdString(), task);
            const TrainingTable filtered =
                fitFilters(table.filters, {table.data, allRows(table.data)}, task.part(0, 0.3)).table;
            return saveTable(tableOfRows(filtered.data, filtered.rows, task.silent()), path.toStdString(),
                             task.part(0.3, 1));
        },
        [=, this, opening = m_opening](const std::vector<std::string> &losses) {
            mention(tr("Saved %1.").arg(path));
            emit fileUsed(path);
            std::vector<Notice> notices;
            notices.reserve(losses.size());
            for (const std::string &loss : losses)
                notices.push_back({tr("Saved, but this format cannot keep everything. %1").arg(toQt(loss))});
            m_remarks.setNotices(std::move(notices));
            // If the table is all that there is, nothing is left to lose.
            if (opening == m_opening && losses.empty() && table.filters.empty() &&
                m_workspace.projectPath().isEmpty())
                m_workspace.markStored({table}, {});
        });
}

} // namespace coppice
