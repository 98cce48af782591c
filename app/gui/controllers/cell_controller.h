#pragma once

#include "app/gui/controllers/controller.h"
#include "core/edits/find_replace.h"

namespace coppice {

class GridModel;
class GridView;

/// Fills the grid, and makes the edits to its cells: typing, the clipboard, filling down, finding and
/// replacing.
class CellController : public Controller {
    Q_OBJECT

public:
    explicit CellController(const WindowParts &parts);

    /// As if it were typed, so a new label is asked about.
    void enter(const QString &name, const CellBlock &block, const TextAt &textAt,
               const std::function<void()> &then = {});

    QAction *const cutAction;
    QAction *const copyAction;
    QAction *const copyWithNamesAction;
    QAction *const pasteAction;
    QAction *const clearAction;
    QAction *const fillDownAction;
    QAction *const findAction;
    QAction *const acceptLabelsAction;

private:
    void showTable();
    void enterWith(NewLabels newLabels, const QString &name, const CellBlock &block, const TextAt &textAt,
                   const std::function<void()> &then);
    void type(const QModelIndex &index, const QString &text);
    std::optional<CellBlock> blockToEdit();
    void copy(bool withNames, bool clears);
    void clear(const QString &name, const CellBlock &block);
    void paste();
    void pasteCells(const std::shared_ptr<const std::vector<std::vector<std::string>>> &cells);
    void fillDown();
    void startFinding();
    CellBlock blockToSearch() const;
    void findNext();
    void replaceIn(const CellBlock &block, bool findsNext);

    GridView &m_grid;
    GridModel &m_model;
};

} // namespace coppice
