#include "widgets/data/grid_view.h"

#include "widgets/data/cell_delegate.h"
#include "widgets/data/grid_model.h"

#include <QHeaderView>
#include <QKeyEvent>

namespace coppice {

GridView::GridView(GridModel *model, QWidget *parent)
    : TableView(model, parent), m_grid(model), m_delegate(new CellDelegate(*model, this))
{
    setItemDelegate(m_delegate);
    setEditTriggers(DoubleClicked | EditKeyPressed | AnyKeyPressed);
    setTabKeyNavigation(true);
    horizontalHeader()->setSectionsMovable(true);
    connect(horizontalHeader(), &QHeaderView::sectionMoved, this, [this](int column, int from, int to) {
        // The header goes back to the table's order, and the table is asked to change.
        if (column != from || horizontalHeader()->logicalIndex(from) == from)
            return;
        const QSignalBlocker blocker(horizontalHeader());
        horizontalHeader()->moveSection(to, from);
        QMetaObject::invokeMethod(this, [=, this] { emit columnDragged(from, to); }, Qt::QueuedConnection);
    });
}

QItemSelection GridView::selectionOrCurrent() const
{
    const QItemSelection selection = selectionModel()->selection();
    return selection.isEmpty() ? QItemSelection(currentIndex(), currentIndex()) : selection;
}

CellBlock GridView::selectedBlock() const
{
    std::vector<bool> hasRow(m_grid->rowCount());
    std::vector<bool> hasColumn(m_grid->columnCount());
    for (const QItemSelectionRange &range : selectionOrCurrent()) {
        std::fill_n(hasRow.begin() + range.top(), range.height(), true);
        std::fill_n(hasColumn.begin() + range.left(), range.width(), true);
    }
    CellBlock block;
    for (int row = 0, rows = m_grid->shownRowCount(); row < rows; ++row)
        if (hasRow[row])
            block.rows.push_back(m_grid->rowAt(row));
    for (ColumnIndex column = 0; column < hasColumn.size(); ++column)
        if (hasColumn[column])
            block.columns.push_back(column);
    return block;
}

bool GridView::selectsWholeBlock() const
{
    std::size_t cells = 0;
    for (const QItemSelectionRange &range : selectionOrCurrent())
        cells +=
            static_cast<std::size_t>(std::min(range.bottom() + 1, m_grid->shownRowCount()) - range.top()) *
            range.width();
    return cells >= selectedBlock().size();
}

QModelIndex GridView::selectionCorner() const
{
    QModelIndex corner;
    for (const QItemSelectionRange &range : selectionOrCurrent())
        corner = corner.isValid() ? m_grid->index(std::min(corner.row(), range.top()),
                                                  std::min(corner.column(), range.left()))
                                  : QModelIndex(range.topLeft());
    return corner;
}

void GridView::goTo(int row, int column)
{
    const QModelIndex index = m_grid->index(std::min(std::max(row, 0), m_grid->rowCount() - 1),
                                            std::min(std::max(column, 0), m_grid->columnCount() - 1));
    selectionModel()->setCurrentIndex(index, QItemSelectionModel::ClearAndSelect);
    scrollTo(index);
}

void GridView::finishEditing()
{
    if (QWidget *editor = state() == EditingState ? indexWidget(currentIndex()) : nullptr) {
        commitData(editor);
        TableView::closeEditor(editor, QAbstractItemDelegate::NoHint);
    }
}

void GridView::closeEditor(QWidget *editor, QAbstractItemDelegate::EndEditHint hint)
{
    // Moving on opens no editor, so that the arrow keys keep moving between cells.
    TableView::closeEditor(editor, QAbstractItemDelegate::NoHint);
    QModelIndex next;
    if (hint == QAbstractItemDelegate::SubmitModelCache)
        next = moveCursor(MoveDown, {});
    else if (hint == QAbstractItemDelegate::EditNextItem || hint == QAbstractItemDelegate::EditPreviousItem)
        next = moveCursor(hint == QAbstractItemDelegate::EditNextItem ? MoveNext : MovePrevious, {});
    if (next.isValid())
        goTo(next.row(), next.column());
}

void GridView::keyPressEvent(QKeyEvent *event)
{
    const bool isEnter = event->key() == Qt::Key_Return || event->key() == Qt::Key_Enter;
    const bool leavesEditor = event->key() == Qt::Key_Up || event->key() == Qt::Key_Down;
    if (state() == EditingState && leavesEditor)
        finishEditing();
    if (isEnter && state() != EditingState)
        goTo(currentIndex().row() + 1, currentIndex().column());
    else
        TableView::keyPressEvent(event);
}

} // namespace coppice
