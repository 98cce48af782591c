#include "app/gui/controllers/cell_controller.h"

#include "core/edits/column_edits.h"
#include "core/io/table_reader.h"
#include "core/io/table_writer.h"
#include "core/support/text.h"
#include "widgets/common/actions.h"
#include "widgets/common/labels.h"
#include "widgets/data/cell_delegate.h"
#include "widgets/data/data_page.h"
#include "widgets/data/find_bar.h"
#include "widgets/data/grid_model.h"
#include "widgets/data/grid_view.h"
#include "widgets/rules/rules_page.h"
#include "widgets/tree/tree_page.h"

#include <QApplication>
#include <QClipboard>
#include <QTabWidget>

#include <numeric>

namespace coppice {
namespace {

using CopiedCells = std::vector<std::vector<std::string>>;

constexpr std::size_t fewCells = 10'000;

Edit::Reach reachOf(const CellBlock &block)
{
    return block.size() <= fewCells ? Edit::Reach::FewCells : Edit::Reach::WholeColumns;
}

/// Adds blank columns at the end, until the block has all that it needs.
Dataset withColumnsFor(Dataset data, const CellBlock &block)
{
    while (!block.columns.empty() && data.columnCount() <= block.columns.back())
        data = withColumnInserted(data, data.columnCount(),
                                  {.name = unusedName(data.schema(), "column"), .type = ColumnType::Nominal});
    return data;
}

/// What the cell at a place in the grid is, whatever moves.
std::pair<std::optional<RowId>, std::optional<ColumnId>>
identityAt(const QModelIndex &place, const Dataset &data, const SharedRows &rows)
{
    const auto row = static_cast<RowIndex>(place.row());
    const auto column = static_cast<ColumnIndex>(place.column());
    return {row < (rows ? rows->size() : data.rowCount())
                ? std::optional(data.rowId(rows ? (*rows)[row].row : row))
                : std::nullopt,
            column < data.columnCount() ? std::optional(data.schema()[column].id) : std::nullopt};
}

} // namespace

CellController::CellController(const WindowParts &parts)
    : Controller(parts),
      cutAction(makeAction(this, {"cut", tr("Cu&t"), QKeySequence::Cut}, [this] { copy(false, true); })),
      copyAction(makeAction(this, {"copy", tr("&Copy"), QKeySequence::Copy}, [this] { copy(false, false); })),
      copyWithNamesAction(
          makeAction(this, {"copyWithNames", tr("Copy with &Names")}, [this] { copy(true, false); })),
      pasteAction(makeAction(this, {"paste", tr("&Paste"), QKeySequence::Paste}, &CellController::paste)),
      clearAction(makeAction(this, {"clear", tr("Make &Missing"), QKeySequence::Delete},
                             [this] {
                                 if (const auto block = blockToEdit())
                                     clear(tr("Make Missing"), *block);
                             })),
      fillDownAction(
          makeAction(this, {"fillDown", tr("Fill &Down"), tr("Ctrl+D")}, &CellController::fillDown)),
      findAction(makeAction(this, {"find", tr("&Find and Replace"), QKeySequence::Find, "search"},
                            &CellController::startFinding)),
      acceptLabelsAction(makeAction(this, {"acceptLabels", tr("&Accept New Labels Unasked")}, [] {})),
      m_grid(*m_bench.dataPage->grid),
      m_model(*m_bench.dataPage->model)
{
    findAction->setIconText(tr("Find"));
    findAction->setShortcuts({QKeySequence::Find, tr("Ctrl+H")});
    clearAction->setShortcuts({QKeySequence(Qt::Key_Delete), QKeySequence(Qt::Key_Backspace)});
    acceptLabelsAction->setCheckable(true);
    const QList<QAction *> ofGrid{cutAction,   copyAction,  copyWithNamesAction,
                                  pasteAction, clearAction, fillDownAction};
    m_grid.addActions(ofGrid);
    m_grid.setContextMenuPolicy(Qt::ActionsContextMenu);
    for (QAction *action : ofGrid) {
        action->setShortcutContext(Qt::WidgetShortcut);
        enableWithGrid(action);
    }
    connect(acceptLabelsAction, &QAction::toggled, this,
            [this](bool accepts) { m_grid.cellDelegate()->setCompletesLabels(!accepts); });
    connect(&m_workspace, &Workspace::opened, this, [this] {
        acceptLabelsAction->setChecked(false);
        m_bench.dataPage->findBar->hide();
        m_model.setTable({});
    });
    connect(&m_workspace, &Workspace::shownChanged, this, &CellController::showTable);
    connect(&m_workspace, &Workspace::selectionChanged, this,
            [this] { m_model.setMarkedRows(m_workspace.markedRows()); });
    connect(&m_grid, &GridView::typedWhileReadOnly, this, &CellController::canEditGrid);
    connect(&m_model, &GridModel::entered, this, &CellController::type);

    const FindBar *bar = m_bench.dataPage->findBar;
    connect(bar, &FindBar::nextRequested, this, &CellController::findNext);
    connect(bar, &FindBar::replaceAllRequested, this, [this] { replaceIn(blockToSearch(), false); });
    connect(bar, &FindBar::replaceRequested, this, [this] {
        const QModelIndex cell = m_grid.currentIndex();
        if (cell.isValid() && cell.row() < m_model.shownRowCount())
            replaceIn({{m_model.rowAt(cell.row())}, {static_cast<ColumnIndex>(cell.column())}}, true);
    });
}

void CellController::showTable()
{
    const ShownTable &shown = m_workspace.shown();
    m_jobs.cancel("find");
    const QModelIndex place = m_grid.currentIndex();
    if (identityAt(place, m_model.table(), m_model.shownRows()) !=
            identityAt(place, shown.data, shown.rows) &&
        m_grid.abandonTyping())
        m_errors.setNotices({{tr("What you were typing was not entered, because its cell has moved.")}});
    m_model.setEditable(!shown.isFiltered);
    m_model.setTable(shown.data, shown.rows);
    m_model.setMarkedRows(m_workspace.markedRows());
    if (!m_grid.currentIndex().isValid())
        m_grid.goTo(0, 0);
}

void CellController::enter(const QString &name, const CellBlock &block, const TextAt &textAt,
                           const std::function<void()> &then)
{
    enterWith(acceptLabelsAction->isChecked() ? NewLabels::Add : NewLabels::Refuse, name, block, textAt,
              then);
}

void CellController::enterWith(NewLabels newLabels, const QString &name, const CellBlock &block,
                               const TextAt &textAt, const std::function<void()> &then)
{
    if (!canEditGrid())
        return;
    const auto addLabels = [=, this, version = m_workspace.data()] {
        m_errors.setNotices({});
        if (version.isSameVersion(m_workspace.data()))
            enterWith(NewLabels::Add, name, block, textAt, then);
    };
    const auto alwaysAdd = [=, this] {
        acceptLabelsAction->setChecked(true);
        addLabels();
    };
    const auto enterAsLabel = [=, this, version = m_workspace.data()] {
        if (version.isSameVersion(m_workspace.data()))
            m_editor.apply({name, Edit::Reach::WholeColumns}, [=](const Dataset &data, const Task &) {
                return withEntries(withColumnRetyped(data, block.columns.front(), ColumnType::Nominal).data,
                                   block, textAt, NewLabels::Add);
            });
    };
    const auto fail = [=, this](const std::exception_ptr &failure) {
        try {
            std::rethrow_exception(failure);
        } catch (const UnknownLabels &unknown) {
            m_errors.setNotices(
                {{toQt(unknown.what()), {{tr("Add (Enter)"), addLabels}, {tr("Always Add"), alwaysAdd}}}});
            if (!m_grid.refuseEntry(addLabels))
                m_errors.focusChoice();
        } catch (...) {
            const QString message = messageOf(failure);
            if (message.isEmpty())
                return;
            Notice notice{tr("Nothing was changed. %1").arg(message)};
            if (m_grid.refuseEntry({}))
                notice.choices.push_back({tr("Make the Column Nominal"), enterAsLabel});
            m_errors.setNotices({notice});
        }
    };
    m_editor.apply({name, reachOf(block), then, fail}, [=](const Dataset &data, const Task &) {
        return withEntries(withColumnsFor(data, block), block, textAt, newLabels);
    });
}

void CellController::type(const QModelIndex &index, const QString &text)
{
    const auto typed = std::make_shared<const std::string>(text.toStdString());
    enter(tr("Edit a Cell"),
          {{m_model.rowOrNewRowAt(index.row())}, {static_cast<ColumnIndex>(index.column())}},
          [typed](std::size_t, std::size_t) { return std::string_view(*typed); });
}

std::optional<CellBlock> CellController::blockToEdit()
{
    if (m_grid.selectsWholeBlock())
        return m_grid.selectedBlock();
    m_errors.setNotices({{tr("That needs one block of cells, or whole rows or columns.")}});
    return std::nullopt;
}

void CellController::copy(bool withNames, bool clears)
{
    const auto block = blockToEdit();
    if (!block)
        return;
    const auto write = [data = m_model.table(), cells = *block, withNames](const Task &task) {
        return toQt(copiedCellsText(data, cells, withNames, task));
    };
    const auto take = [this, data = m_model.table(), cells = *block, clears](const QString &text) {
        QApplication::clipboard()->setText(text);
        if (clears && data.isSameVersion(m_model.table()))
            clear(tr("Cut"), cells);
    };
    if (block->size() <= fewCells)
        take(write({}));
    else
        m_jobs.run({"copy", tr("Copying")}, write, take);
}

void CellController::clear(const QString &name, const CellBlock &block)
{
    enter(name, block, [](std::size_t, std::size_t) { return std::string_view(); });
}

void CellController::paste()
{
    const QString text = QApplication::clipboard()->text();
    if (text.isEmpty())
        return;
    const auto parse = [text](const Task &task) {
        return std::make_shared<const CopiedCells>(parseCopiedCells(text.toStdString(), task));
    };
    m_jobs.run({"paste", tr("Pasting")}, parse,
               [this](const std::shared_ptr<const CopiedCells> &cells) { pasteCells(cells); });
}

void CellController::pasteCells(const std::shared_ptr<const CopiedCells> &cells)
{
    const QModelIndex corner = m_grid.selectionCorner();
    const std::optional<CellBlock> selected = blockToEdit();
    if (!corner.isValid() || !selected || cells->empty())
        return;
    const std::size_t height = cells->size();
    const std::size_t width = std::ranges::max(*cells, {}, &CopiedCells::value_type::size).size();
    CellBlock block = *selected;
    // A selection that the copy fits a whole number of times is filled with it.
    if (block.size() <= 1 || block.rows.size() % height != 0 || block.columns.size() % width != 0) {
        block.rows.resize(height);
        for (std::size_t row = 0; row < height; ++row)
            block.rows[row] = m_model.rowOrNewRowAt(corner.row() + static_cast<int>(row));
        block.columns.resize(width);
        std::iota(block.columns.begin(), block.columns.end(), corner.column());
    }
    const auto textAt = [=](std::size_t row, std::size_t column) {
        const std::vector<std::string> &line = (*cells)[row % height];
        return column % width < line.size() ? std::string_view(line[column % width]) : std::string_view();
    };
    enter(tr("Paste"), block, textAt,
          [this, size = block.size()] { mention(tr("Pasted %1.").arg(toQt(counted(size, "cell")))); });
}

void CellController::fillDown()
{
    std::optional<CellBlock> block = blockToEdit();
    if (!block || !canEditGrid())
        return;
    // One row is filled from the row above it.
    if (const int first = m_grid.selectionCorner().row(); block->rows.size() == 1 && first > 0)
        block->rows.insert(block->rows.begin(), m_model.rowAt(first - 1));
    m_editor.apply({tr("Fill Down"), reachOf(*block)},
                   [cells = *block](const Dataset &data, const Task &) { return filledDown(data, cells); });
}

void CellController::startFinding()
{
    if (m_bench.tabs->currentWidget() == m_bench.treePage) {
        m_bench.treePage->startSearch();
        return;
    }
    if (m_bench.tabs->currentWidget() == m_bench.rulesPage) {
        m_bench.rulesPage->startSearch();
        return;
    }
    m_bench.tabs->setCurrentWidget(m_bench.dataPage);
    m_bench.dataPage->findBar->start();
}

CellBlock CellController::blockToSearch() const
{
    CellBlock block{std::vector<RowIndex>(m_model.shownRowCount()),
                    std::vector<ColumnIndex>(m_model.columnCount())};
    for (std::size_t row = 0; row < block.rows.size(); ++row)
        block.rows[row] = m_model.rowAt(static_cast<int>(row));
    std::iota(block.columns.begin(), block.columns.end(), 0);
    if (m_bench.dataPage->findBar->isLimitedToColumn())
        block.columns = {currentColumn()};
    return block;
}

void CellController::findNext()
{
    FindBar *bar = m_bench.dataPage->findBar;
    const CellPlace from{m_model.rowOrNewRowAt(std::max(m_grid.currentIndex().row(), 0)), currentColumn()};
    m_jobs.run(
        {"find", tr("Searching")},
        [data = m_model.table(), block = blockToSearch(), search = bar->search(), from](const Task &task) {
            return findCells(data, block, search, from, task);
        },
        [this, bar](const Found &found) {
            bar->showOutcome(found.next ? tr("%1 found").arg(toQt(counted(found.count, "cell")))
                                        : tr("No cell matches"));
            if (found.next)
                m_grid.goTo(m_model.placeOf(found.next->row), static_cast<int>(found.next->column));
        });
}

void CellController::replaceIn(const CellBlock &block, bool findsNext)
{
    if (!canEditGrid())
        return;
    FindBar *bar = m_bench.dataPage->findBar;
    m_editor.prepare(
        {tr("Replace"), Edit::Reach::WholeColumns},
        [block, search = bar->search(), replacement = bar->replacement()](const Dataset &data,
                                                                          const Task &task) {
            return withReplacements(data, block, search, replacement, task);
        },
        [=, this](const Replaced &replaced) {
            m_editor.commit(tr("Replace"), replaced.data);
            bar->showOutcome(tr("%1 replaced").arg(toQt(counted(replaced.count, "cell"))));
            if (findsNext)
                findNext();
        });
}

} // namespace coppice
