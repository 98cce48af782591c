#include "app/gui/controllers/selection_controller.h"

#include "widgets/common/labels.h"
#include "widgets/data/table_view.h"

namespace coppice {

SelectionController::SelectionController(const WindowParts &parts)
    : Controller(parts),
      clearAction(
          makeAction(this, {"unmarkRows", tr("&Unmark the Rows")}, [this] { m_workspace.select({}); }))
{
    m_bench.rowsView->addAction(clearAction);
    connect(&m_workspace, &Workspace::opened, this, [this] { m_jobs.cancel("selection"); });

    connect(&m_workspace, &Workspace::selectionChanged, this, &SelectionController::showRows);
    connect(&m_workspace, &Workspace::tableChanged, this, &SelectionController::showRows);
    showRows();
}

void SelectionController::showRows()
{
    const RowSelection &selection = m_workspace.selection();
    if (selection.rows != m_bench.rowsModel->shownRows()) {
        m_bench.rowsModel->setTable(selection.data, selection.rows);
        m_bench.rowsView->clearSelection();
        m_bench.rowsView->scrollToTop();
    }
    clearAction->setEnabled(selection.rows != nullptr);
    if (!selection.rows) {
        m_bench.rowsDock->setHeading(
            tr("Click a node, a bar, some points or a cell of the confusion matrix to see its rows here"));
        m_bench.rowsDock->hide();
        return;
    }
    const QString heading =
        rowsText(static_cast<double>(selection.rows->size())) + " " + selection.description;
    const bool isOfTable = selection.data.name() == m_workspace.data().name();
    const bool isOutdated =
        isOfTable && m_workspace.table().filters.empty() && !selection.data.isSameVersion(m_workspace.data());
    m_bench.rowsDock->setHeading(isOutdated ? tr("%1, as they were then").arg(heading) : heading);
}

} // namespace coppice
