#include "widgets/data/grid_view.h"

#include "widgets/data/cell_delegate.h"
#include "widgets/data/grid_model.h"

#include <QApplication>
#include <QHeaderView>
#include <QKeyEvent>
#include <QMenu>

namespace coppice {

GridView::GridView(GridModel *model, QWidget *parent)
    : TableView(model, parent), m_grid(model), m_delegate(new CellDelegate(*model, this))
{
    setItemDelegate(m_delegate);
    setEditTriggers(DoubleClicked | EditKeyPressed | AnyKeyPressed);
    setTabKeyNavigation(true);
    qApp->installEventFilter(this);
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

QWidget *GridView::openEditor() const
{
    return state() == EditingState ? indexWidget(currentIndex()) : nullptr;
}

void GridView::finishEditing()
{
    if (QWidget *editor = openEditor()) {
        commitData(editor);
        closeEditor(editor, QAbstractItemDelegate::NoHint);
    }
}

bool GridView::abandonTyping()
{
    QWidget *editor = openEditor();
    if (!editor || !CellDelegate::isChanged(editor))
        return false;
    closeEditor(editor, QAbstractItemDelegate::NoHint);
    return true;
}

bool GridView::refuseEntry(std::function<void()> insist)
{
    QWidget *editor = openEditor();
    if (editor)
        m_refusal = {CellDelegate::textIn(editor), std::move(insist)};
    return editor != nullptr;
}

bool GridView::eventFilter(QObject *watched, QEvent *event)
{
    // Tool buttons, menus and shortcuts leave the focus in the editor, and may go on to move its row.
    const bool startsCommand = event->type() == QEvent::Shortcut ||
                               (event->type() == QEvent::MouseButtonPress && watched->isWidgetType()) ||
                               (event->type() == QEvent::Show && qobject_cast<QMenu *>(watched) != nullptr);
    if (startsCommand && openEditor()) {
        const QObject *owner = watched;
        while (owner && owner != this)
            owner = owner->parent();
        // A click that the grid ignores goes on to its parents.
        const auto *widget = qobject_cast<QWidget *>(watched);
        if (!owner && !(widget && widget->isAncestorOf(this)))
            finishEditing();
    }
    return watched->parent() == viewport() && TableView::eventFilter(watched, event);
}

void GridView::closeEditor(QWidget *editor, QAbstractItemDelegate::EndEditHint hint)
{
    using enum QAbstractItemDelegate::EndEditHint;
    const bool movesOn = hint == SubmitModelCache || hint == EditNextItem || hint == EditPreviousItem;
    if (movesOn && m_refusal && m_refusal->text == CellDelegate::textIn(editor)) {
        if (!std::exchange(m_refusal->isSeen, true) || !m_refusal->insist)
            return;
        std::exchange(m_refusal->insist, {})();
    }
    m_refusal.reset();
    // Moving on opens no editor, so that the arrow keys keep moving between cells.
    TableView::closeEditor(editor, NoHint);
    if (hint == SubmitModelCache) {
        goToNextRow();
    } else if (movesOn) {
        const QModelIndex next = moveCursor(hint == EditNextItem ? MoveNext : MovePrevious, {});
        goTo(next.row(), next.column());
    }
}

void GridView::goToNextRow()
{
    goTo(currentIndex().row() + 1, std::exchange(m_columnBeforeTabs, {}).value_or(currentIndex().column()));
}

QModelIndex GridView::moveCursor(CursorAction action, Qt::KeyboardModifiers modifiers)
{
    const QModelIndex next = TableView::moveCursor(action, modifiers);
    if ((action != MoveNext && action != MovePrevious) || next.row() != currentIndex().row())
        m_columnBeforeTabs.reset();
    else if (action == MoveNext && !m_columnBeforeTabs)
        m_columnBeforeTabs = currentIndex().column();
    return next;
}

void GridView::mousePressEvent(QMouseEvent *event)
{
    m_columnBeforeTabs.reset();
    TableView::mousePressEvent(event);
}

void GridView::keyPressEvent(QKeyEvent *event)
{
    const bool isEnter = event->key() == Qt::Key_Return || event->key() == Qt::Key_Enter;
    const bool leavesEditor = event->key() == Qt::Key_Up || event->key() == Qt::Key_Down;
    if (state() == EditingState && leavesEditor)
        finishEditing();
    if (isEnter && state() != EditingState)
        goToNextRow();
    else
        TableView::keyPressEvent(event);
}

} // namespace coppice
