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
    /// Closes the editor without entering its text, if it has any that is new. Says whether it did.
    bool abandonTyping();
    /// Keeps the editor open on the text that it has just entered. If there is an `insist`, entering the same
    /// text again calls it and moves on. Returns false if no editor is open.
    bool refuseEntry(std::function<void()> insist);

    void keyboardSearch(const QString & /*search*/) override { emit typedWhileReadOnly(); }

signals:
    void columnDragged(coppice::ColumnIndex from, coppice::ColumnIndex to);
    void typedWhileReadOnly();

protected:
    void closeEditor(QWidget *editor, QAbstractItemDelegate::EndEditHint hint) override;
    void keyPressEvent(QKeyEvent *event) override;
    void mousePressEvent(QMouseEvent *event) override;
    QModelIndex moveCursor(CursorAction action, Qt::KeyboardModifiers modifiers) override;
    bool eventFilter(QObject *watched, QEvent *event) override;

private:
    struct Refusal {
        QString text;
        std::function<void()> insist;
        bool isSeen = false;
    };

    QWidget *openEditor() const;
    void goToNextRow();
    QItemSelection selectionOrCurrent() const;

    GridModel *m_grid;
    CellDelegate *m_delegate;
    std::optional<Refusal> m_refusal;
    std::optional<int> m_columnBeforeTabs; ///< Where Enter returns to.
};

} // namespace coppice
