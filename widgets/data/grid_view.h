#pragma once

#include "core/edits/cell_edits.h"
#include "widgets/data/table_view.h"

namespace coppice {

class CellDelegate;
class GridModel;

/// The table as a spreadsheet: typing replaces a cell, Enter goes down, and Tab goes on.
class GridView : public TableView {
    Q_OBJECT

public:
    explicit GridView(GridModel *model, QWidget *parent = nullptr);

    CellDelegate *cellDelegate() const { return m_delegate; }

    /// The selected cells, or else the current one; without the empty row at the end.
    CellBlock selectedBlock() const;

    /// False if cells picked here and there leave gaps in that block.
    bool selectsWholeBlock() const;

    /// The first row and column of the selection, in the view.
    QModelIndex selectionCorner() const;

    /// Within the table, as near as can be.
    void goTo(int row, int column);

    /// Enters what has been typed, if a cell is being edited.
    void finishEditing();

signals:
    void columnDragged(coppice::ColumnIndex from, coppice::ColumnIndex to);

protected:
    void closeEditor(QWidget *editor, QAbstractItemDelegate::EndEditHint hint) override;
    void keyPressEvent(QKeyEvent *event) override;

private:
    QItemSelection selectionOrCurrent() const;

    GridModel *m_grid;
    CellDelegate *m_delegate;
};

} // namespace coppice
