#include "app/gui/controllers/insight_controller.h"

#include "app/gui/controllers/cell_controller.h"
#include "app/gui/controllers/column_controller.h"
#include "core/edits/row_edits.h"
#include "core/model/coverage.h"
#include "core/model/wording.h"
#include "core/split/ranking.h"
#include "widgets/common/labels.h"
#include "widgets/data/data_page.h"
#include "widgets/data/grid_view.h"
#include "widgets/inspector/ranked_splits_panel.h"
#include "widgets/plots/histogram_plot.h"
#include "widgets/plots/scatter_page.h"

#include <QItemSelectionModel>
#include <QRectF>
#include <QString>
#include <QTabWidget>

#include <algorithm>
#include <functional>
#include <map>
#include <memory>
#include <utility>

namespace coppice {
namespace {

Selection rowsOf(const ShownTable &shown)
{
    return shown.rows ? *shown.rows : allRows(shown.data);
}

Selection rowsLeftBy(const std::shared_ptr<const SetAside> &aside, const ShownTable &shown)
{
    Selection rows = rowsOf(shown);
    if (!aside)
        return rows;
    std::vector<bool> trains(shown.data.rowCount());
    for (const auto &each : aside->sharesOf(shown.data).training)
        trains[each.row] = true;
    std::erase_if(rows, [&](const auto &each) { return !trains[each.row]; });
    return rows;
}

} // namespace

InsightController::InsightController(const WindowParts &parts, CellController &cells,
                                     ColumnController &columns)
    : Controller(parts), m_cells(cells), m_columns(columns)
{
    ScatterPage *scatter = m_bench.scatterPage;
    m_problemsDelay.setSingleShot(true);
    connect(&m_problemsDelay, &QTimer::timeout, this, &InsightController::findTableProblems);
    connect(&m_workspace, &Workspace::opened, this, [this] { m_isFresh = true; });
    connect(&m_workspace, &Workspace::shownChanged, this, &InsightController::showTable);
    connect(&m_workspace, &Workspace::currentRunChanged, this, [this] {
        const ShownRun *run = m_workspace.builtRun();
        const auto aside = run != nullptr && run->handwork && !run->handwork->aside->check.empty()
                               ? run->handwork->aside
                               : nullptr;
        if (std::exchange(m_aside, aside) != aside && m_workspace.isOpen())
            showTable();
    });
    connect(&m_workspace, &Workspace::selectionChanged, this,
            [=, this] { scatter->setMarkedRows(m_workspace.markedRows()); });
    connect(m_bench.tabs, &QTabWidget::currentChanged, this, &InsightController::refreshWhatIsInView);
    connect(m_bench.dataPage->grid->selectionModel(), &QItemSelectionModel::currentColumnChanged, this,
            &InsightController::showColumn);
    connect(m_bench.columnPanel->histogram(), &HistogramPlot::chosen, this, &InsightController::selectWhere);
    connect(m_bench.attributeRanking, &RankedSplitsPanel::measureChanged, this,
            &InsightController::rankAttributes);
    connect(m_bench.attributeRanking, &RankedSplitsPanel::columnClicked, this, [scatter](ColumnIndex column) {
        const Scatter shown = scatter->scatter();
        scatter->setAxes(column, shown.y == column ? shown.x : shown.y, shown.jitter);
    });
    connect(scatter, &ScatterPage::areaChosen, this, &InsightController::selectArea);
    connect(scatter, &ScatterPage::pointAdded, this, &InsightController::addPoint);
    connect(scatter, &ScatterPage::pictureStale, this, [this] { m_jobs.cancel("scatter"); });
    connect(&m_workspace, &Workspace::currentRunChanged, this, [=, this] {
        const ShownRun *run = m_workspace.currentRun();
        scatter->setModel(run ? run->model : nullptr, run ? run->data : Dataset());
    });
    connect(scatter, &ScatterPage::pictureNeeded, this, [=, this] {
        m_jobs.run({"scatter"}, scatter->pictureWork(),
                   [scatter](const ScatterPicture &picture) { scatter->showPicture(picture); });
    });
}

void InsightController::showTable()
{
    const ShownTable &shown = m_workspace.shown();
    const ShownRun *run = m_workspace.currentRun();
    const bool showsShare =
        m_aside && !shown.rows && run != nullptr && run->shares && run->data.isSameVersion(shown.data);
    m_bench.scatterPage->setTable(shown.data,
                                  showsShare ? SharedRows(run->shares, &run->shares->training) : shown.rows,
                                  std::exchange(m_isFresh, false));
    m_bench.scatterPage->setMarkedRows(m_workspace.markedRows());
    m_bench.attributeRanking->offerMeasures(shown.data.schema(), {});
    m_bench.attributeRanking->setEnabled(false);
    m_isRanked = false;
    m_jobs.cancel("ranking");
    m_jobs.cancel("column");
    if (!m_checked.isSameVersion(m_workspace.data()))
        m_jobs.cancel("problems");
    refreshWhatIsInView();
}

void InsightController::refreshWhatIsInView()
{
    if (!m_workspace.isOpen())
        return;
    if (m_bench.tabs->currentWidget() == m_bench.scatterPage && !m_isRanked)
        rankAttributes();
    if (m_bench.tabs->currentWidget() != m_bench.dataPage)
        return;
    showColumn();
    if (m_checked.isSameVersion(m_workspace.data()))
        return;
    // In a large table, not until the typing pauses.
    if (isSmall(m_workspace.data()))
        findTableProblems();
    else
        m_problemsDelay.start(700);
}

void InsightController::showColumn()
{
    const ShownTable shown = m_workspace.shown();
    const ColumnIndex column = currentColumn();
    if (column >= shown.data.columnCount())
        return;
    m_bench.columnPanel->showColumn(shown.data.schema(), column, !shown.isFiltered);
    m_jobs.run(
        {"column"},
        [=, aside = m_aside](const Task &task) {
            const ColumnSummary summary = summarise(shown.data, rowsOf(shown), column);
            task.checkpoint();
            return std::pair(summary, histogramOf(shown.data, rowsLeftBy(aside, shown), column));
        },
        [=, this](const std::pair<ColumnSummary, Histogram> &figures) {
            m_bench.columnPanel->showFigures(shown.data.schema(), column, figures.first, figures.second);
        });
}

void InsightController::rankAttributes()
{
    const ShownTable shown = m_workspace.shown();
    m_isRanked = true;
    m_jobs.run(
        {"ranking"},
        [shown, aside = m_aside,
         measure = m_bench.attributeRanking->measure().value_or(Measure::InformationGain)](const Task &task) {
            return std::make_shared<const SplitRanking>(
                rankSplits(shown.data, labelledRows(shown.data, rowsLeftBy(aside, shown)),
                           SplitPolicy({.measure = measure}), task));
        },
        [=, this](const std::shared_ptr<const SplitRanking> &ranking) {
            m_bench.attributeRanking->setRanking(ranking, shown.data.schema());
            m_bench.attributeRanking->setEnabled(true);
            std::vector<ColumnIndex> best(ranking->splits.size());
            std::ranges::transform(ranking->splits, best.begin(),
                                   [](const RankedSplit &split) { return split.candidate.column; });
            m_bench.scatterPage->suggestAxes(std::move(best));
        });
}

void InsightController::findTableProblems()
{
    m_jobs.run(
        {"problems"}, [data = m_workspace.data()](const Task &task) { return findProblems(data, task); },
        [this, data = m_workspace.data()](std::vector<Problem> problems) {
            m_checked = data;
            std::vector<Notice> notices;
            notices.reserve(problems.size());
            for (Problem &problem : problems)
                notices.push_back(noticeOf(std::make_shared<const Problem>(std::move(problem)), data));
            m_bench.columnPanel->showProblems(notices);
        });
}

Notice InsightController::noticeOf(const std::shared_ptr<const Problem> &problem, const Dataset &data)
{
    Notice notice{toQt(problem->text)};
    const auto offer = [&](const QString &text, const std::function<void()> &act) {
        // The list may be a moment behind the table.
        notice.choices.push_back({text, [=, this] {
                                      if (data.isSameVersion(m_workspace.data()))
                                          act();
                                  }});
    };
    if (const auto column = problem->column) {
        if (problem->kind != Problem::Kind::Placeholder)
            offer(tr("Ignore It"), [this, column = *column] { m_columns.setIgnored({column}, true); });
        offer(tr("Show It"), [this, column = *column] { goToColumn(column); });
        return notice;
    }
    const bool mostLackClass =
        problem->kind == Problem::Kind::RowsWithoutClass && problem->rows.size() > data.rowCount() / 2;
    if (mostLackClass || problem->kind == Problem::Kind::OneClass) {
        offer(tr("Choose Another Class"), [this] { m_bench.classChoice->showPopup(); });
        return notice;
    }
    offer(tr("Show Them"), [=, this] {
        m_bench.revealRows();
        m_workspace.select({data, {problem, &problem->rows}, tr("worth a look")});
    });
    if (problem->kind == Problem::Kind::DuplicateRows || problem->kind == Problem::Kind::RowsWithoutClass)
        offer(tr("Delete Them"), [=, this] {
            m_editor.apply({tr("Delete Rows"), Edit::Reach::WholeColumns},
                           [problem](const Dataset &table, const Task &) {
                               return withoutRows(table, indicesOf(problem->rows));
                           });
        });
    return notice;
}

void InsightController::selectWhere(const Condition &condition)
{
    if (m_jobs.isRunning("column"))
        return;
    const ShownTable shown = m_workspace.shown();
    m_bench.revealRows();
    m_jobs.run(
        {"selection"},
        [=](const Task &task) {
            return std::make_shared<const Selection>(
                rowsWhere(shown.data, rowsOf(shown), {&condition, 1}, task));
        },
        [=, this](const SharedRows &rows) {
            m_workspace.select(
                {shown.data, rows,
                 tr("where %1")
                     .arg(oneLine(conditionText(condition, shown.data.schema(), Symbols::Typeset)))});
        });
}

void InsightController::selectArea(const QRectF &area)
{
    const Scatter scatter = m_bench.scatterPage->scatter();
    m_jobs.run(
        {"selection"}, [=](const Task &) { return std::make_shared<const Selection>(scatter.rowsIn(area)); },
        [=, this](const SharedRows &rows) {
            if (!rows->empty())
                m_bench.revealRows();
            m_workspace.select(rows->empty() ? RowSelection()
                                             : RowSelection{scatter.data, rows, tr("picked in the plot")});
        });
}

void InsightController::addPoint(const std::map<ColumnIndex, std::string> &entries)
{
    CellBlock block{{m_workspace.data().rowCount()}};
    const auto texts = std::make_shared<std::vector<std::string>>();
    for (const auto &[column, text] : entries) {
        block.columns.push_back(column);
        texts->push_back(text);
    }
    m_cells.enter(tr("Add a Point"), block,
                  [texts](std::size_t, std::size_t column) { return std::string_view((*texts)[column]); });
}

} // namespace coppice
