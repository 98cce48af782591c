#include "app/gui/controllers/row_controller.h"

#include "core/edits/row_edits.h"
#include "widgets/common/actions.h"
#include "widgets/common/labels.h"
#include "widgets/data/data_page.h"
#include "widgets/data/grid_model.h"
#include "widgets/data/grid_view.h"

#include <QHeaderView>
#include <QInputDialog>

namespace coppice {
namespace {

Edit::Reach reachOfRows(std::size_t count)
{
    return count <= 20 ? Edit::Reach::FewCells : Edit::Reach::WholeColumns;
}

} // namespace

RowController::RowController(const WindowParts &parts)
    : Controller(parts),
      insertAction(
          makeAction(this, {"insertRows", tr("&Insert Rows Above"), tr("Ctrl+I")}, &RowController::insert)),
      deleteAction(makeAction(this, {"deleteRows", tr("&Delete the Selected Rows"), tr("Ctrl+Del")},
                              [this] { remove(m_bench.dataPage->grid->selectedBlock().rows); })),
      deleteMarkedAction(makeAction(this, {"deleteMarkedRows", tr("Delete the &Marked Rows")},
                                    [this] { remove(indicesOf(*m_workspace.markedRows())); })),
      deleteHiddenAction(makeAction(this, {"deleteHiddenRows", tr("Delete the Rows &Not Shown")},
                                    &RowController::removeHidden)),
      weighAction(makeAction(this, {"weighRows", tr("Set the Rows' &Weight…")}, &RowController::weigh)),
      weighByColumnAction(
          makeAction(this, {"weighByColumn", tr("Take Weights from This &Column")},
                     [this] {
                         if (canEditGrid())
                             m_editor.apply({tr("Take Weights"), Edit::Reach::WholeColumns},
                                            [column = currentColumn()](const Dataset &data, const Task &) {
                                                return withWeightsFrom(data, column);
                                            });
                     })),
      sortUpAction(
          makeAction(this, {"sortUp", tr("Sort &Ascending"), {}, "sort-up"}, [this] { sort(false); })),
      sortDownAction(
          makeAction(this, {"sortDown", tr("Sort D&escending"), {}, "sort-down"}, [this] { sort(true); }))
{
    GridView *grid = m_bench.dataPage->grid;
    for (QAction *action :
         {insertAction, deleteAction, weighAction, weighByColumnAction, sortUpAction, sortDownAction})
        enableWithGrid(action);
    grid->addActions({makeSeparator(this), insertAction, deleteAction});
    grid->verticalHeader()->addActions({insertAction, deleteAction, weighAction});
    grid->verticalHeader()->setContextMenuPolicy(Qt::ActionsContextMenu);
    grid->horizontalHeader()->addActions({sortUpAction, sortDownAction, makeSeparator(this)});
    m_bench.rowsView->addAction(deleteMarkedAction);
    m_bench.rowsView->setContextMenuPolicy(Qt::ActionsContextMenu);
    deleteMarkedAction->setToolTip(
        tr("Those behind the bar, the points, the node or the cell that was last clicked"));
    connect(&m_workspace, &Workspace::shownChanged, this, &RowController::enableActions);
    connect(&m_workspace, &Workspace::selectionChanged, this, &RowController::enableActions);
    enableActions();
}

void RowController::enableActions()
{
    deleteMarkedAction->setEnabled(m_workspace.markedRows() != nullptr);
    deleteHiddenAction->setEnabled(m_workspace.shown().rows && !m_workspace.shown().isFiltered);
}

void RowController::insert()
{
    if (!canEditGrid())
        return;
    GridView *grid = m_bench.dataPage->grid;
    const QModelIndex corner = grid->selectionCorner();
    const RowIndex at = m_bench.dataPage->model->rowOrNewRowAt(std::max(corner.row(), 0));
    const auto count = static_cast<RowIndex>(std::max<std::size_t>(grid->selectedBlock().rows.size(), 1));
    m_editor.apply({tr("Insert Rows"), reachOfRows(count),
                    [grid, row = corner.row(), column = corner.column()] { grid->goTo(row, column); }},
                   [=](const Dataset &data, const Task &) { return withRowsInserted(data, at, count); });
}

void RowController::remove(const std::vector<RowIndex> &rows)
{
    if (rows.empty() || !canEditGrid())
        return;
    const auto then = [this, count = rows.size(), row = m_bench.dataPage->grid->selectionCorner().row()] {
        m_bench.dataPage->grid->goTo(row, static_cast<int>(currentColumn()));
        mention(tr("Deleted %1.").arg(rowsText(static_cast<double>(count))));
    };
    m_editor.apply({tr("Delete Rows"), reachOfRows(rows.size()), then},
                   [rows](const Dataset &data, const Task &) { return withoutRows(data, rows); });
}

void RowController::removeHidden()
{
    std::vector<RowIndex> hidden;
    RowSpan shown = *m_workspace.shown().rows;
    for (RowIndex row = 0; row < m_workspace.shown().data.rowCount(); ++row) {
        if (!shown.empty() && shown.front().row == row)
            shown = shown.subspan(1);
        else
            hidden.push_back(row);
    }
    remove(hidden);
}

void RowController::weigh()
{
    const std::vector<RowIndex> rows = m_bench.dataPage->grid->selectedBlock().rows;
    if (rows.empty() || !canEditGrid())
        return;
    const Dataset before = m_workspace.data();
    bool isGiven = false;
    const QString text = QInputDialog::getText(
        m_bench.window(), tr("Row Weight"), tr("Each of the selected rows counts as this many:"),
        QLineEdit::Normal, QString::number(before.weight(rows.front()), 'g', QLocale::FloatingPointShortest),
        &isGiven);
    if (isGiven && before.isSameVersion(m_workspace.data()))
        m_editor.apply({tr("Set Weights"), reachOfRows(rows.size())}, [=](const Dataset &data, const Task &) {
            return withRowWeights(data, rows, readEntry({.name = "weight"}, text.toStdString()));
        });
}

void RowController::sort(bool descending)
{
    if (canEditGrid())
        m_editor.apply({tr("Sort"), Edit::Reach::WholeColumns},
                       [column = currentColumn(), descending](const Dataset &data, const Task &task) {
                           return sortedBy(data, column, descending, task);
                       });
}

} // namespace coppice
