#include "app/gui/controllers/filter_controller.h"

#include "core/learners/registry.h"
#include "core/model/coverage.h"
#include "widgets/common/actions.h"
#include "widgets/common/labels.h"
#include "widgets/data/data_page.h"
#include "widgets/data/grid_view.h"
#include "widgets/data/row_test_bar.h"
#include "widgets/learner/filters_panel.h"
#include "widgets/learner/learner_panel.h"

#include <QString>
#include <QStringList>
#include <QTabWidget>

#include <algorithm>
#include <memory>
#include <utility>

namespace coppice {
namespace {

struct FilterOutcome {
    ShownTable table;
    Objections objections;
    QString fault;
};

FilterOutcome runFilters(const TableState &state, const Task &task)
{
    FilterOutcome outcome{{state.data}};
    try {
        if (!state.filters.empty()) {
            TrainingTable filtered = fitFilters(state.filters, {state.data, allRows(state.data)}, task).table;
            outcome.table = {filtered.data, std::make_shared<const Selection>(std::move(filtered.rows)),
                             true};
        }
    } catch (const Error &error) {
        outcome.fault = toQt(error.what());
    }
    for (const Learner *learner : allLearners())
        outcome.objections.push_back(learner->objectionTo(outcome.table.data));
    return outcome;
}

/// Rows added since the tests were set are shown too, or they could not be filled in.
SharedRows rowsPassing(const TableState &state, std::uint32_t firstUntestedId, const Task &task)
{
    std::vector<Condition> conditions;
    conditions.reserve(state.rowTests.size());
    for (const RowTest &test : state.rowTests)
        conditions.push_back(conditionOf(test, state.data.schema()));
    Selection rows = allRows(state.data);
    const auto added = std::ranges::stable_partition(rows, [&](const WeightedRow &row) {
        return static_cast<std::uint32_t>(state.data.rowId(row.row)) < firstUntestedId;
    });
    Selection passing = rowsWhere(state.data, {rows.begin(), added.begin()}, conditions, task);
    passing.insert(passing.end(), added.begin(), added.end());
    sortByRow(passing);
    return std::make_shared<const Selection>(std::move(passing));
}

} // namespace

FilterController::FilterController(const WindowParts &parts)
    : Controller(parts),
      showFilteredAction(makeAction(this, {"showFiltered", tr("S&how After Filters"), tr("Ctrl+Shift+F")},
                                    &FilterController::showTable)),
      chooseRowsAction(
          makeAction(this, {"chooseRows", tr("Show Rows &Where…"), tr("Ctrl+Shift+L"), "filter"}, [this] {
              m_bench.tabs->setCurrentWidget(m_bench.dataPage);
              if (showFilteredAction->isChecked())
                  showFilteredAction->trigger();
              m_bench.dataPage->rowTests->start(std::max(m_bench.dataPage->grid->currentIndex().column(), 0));
          }))
{
    showFilteredAction->setCheckable(true);
    showFilteredAction->setIconText(tr("After Filters"));
    showFilteredAction->setToolTip(
        tr("Show the table as the learner gets it. Edits are made to the table before its filters."));
    chooseRowsAction->setIconText(tr("Show Rows"));
    connect(&m_workspace, &Workspace::opened, this, [this] {
        m_picksLearner = m_workspace.runs().empty();
        m_tested = {};
        showFilteredAction->setChecked(false);
        m_bench.dataPage->rowTests->hide();
        // Until the rows that pass the tests are known, nothing of the table before may stay in view.
        m_workspace.setShown({m_workspace.data()});
    });
    connect(&m_workspace, &Workspace::tableChanged, this, &FilterController::refresh);
    connect(m_bench.filtersPanel, &FiltersPanel::filtersRequested, this, &FilterController::setFilters);
    connect(m_bench.dataPage->rowTests, &RowTestBar::testsRequested, this, &FilterController::setRowTests);
    connect(m_bench.learnerPanel, &LearnerPanel::remedyRequested, this, [this](const QString &line) {
        std::vector<FilterSpec> filters = m_workspace.table().filters;
        filters.push_back(FilterSpec::parse(line.toStdString()));
        setFilters(std::move(filters), tr("Add a Filter"), -1);
    });
}

void FilterController::refresh()
{
    const TableState &state = m_workspace.table();
    m_bench.filtersPanel->setFilters(state.filters, state.data.schema());
    m_bench.dataPage->rowTests->setTests(state.data.schema(), state.rowTests);
    showFilteredAction->setEnabled(!state.filters.empty());
    if (state.filters.empty())
        showFilteredAction->setChecked(false);
    applyFilters();
    if (!showFilteredAction->isChecked())
        showTable();
}

void FilterController::applyFilters()
{
    m_filtered = {};
    m_jobs.run(
        {"filters"}, [state = m_workspace.table()](const Task &task) { return runFilters(state, task); },
        [this](FilterOutcome outcome) {
            m_bench.filtersPanel->showFault(outcome.fault);
            QStringList predictors;
            for (const ColumnIndex column : outcome.table.data.schema().predictors())
                predictors << toQt(outcome.table.data.schema()[column].name);
            constexpr std::size_t mostClassesOffered = 200;
            const Attribute &classAttribute = m_workspace.data().schema().classAttribute();
            QStringList classes;
            for (LabelIndex label = 0; label < std::min(classAttribute.labels.size(), mostClassesOffered);
                 ++label)
                classes << toQt(classAttribute.label(label));
            m_bench.learnerPanel->setNames({predictors, classes});
            m_bench.learnerPanel->setObjections(std::move(outcome.objections));
            if (std::exchange(m_picksLearner, false))
                m_bench.learnerPanel->pickSuitable();
            m_filtered = std::move(outcome.table);
            if (showFilteredAction->isChecked())
                showTable();
        });
}

void FilterController::showTable()
{
    m_jobs.cancel("row tests");
    const TableState state = m_workspace.table();
    RowTestBar *bar = m_bench.dataPage->rowTests;
    const bool showsFiltered = showFilteredAction->isChecked() && m_filtered.isFiltered;
    bar->setEnabled(!showsFiltered);
    if (showsFiltered || state.rowTests.empty()) {
        m_tested = {};
        bar->showCount(tr("These apply to the table before its filters."));
        m_workspace.setShown(showsFiltered ? m_filtered : ShownTable{state.data});
        return;
    }
    const auto show = [=, this](const SharedRows &passing) {
        m_tested = state;
        m_passing = passing;
        bar->showCount(
            tr("%1 of %2. Learning uses them all.")
                .arg(countText(static_cast<double>(passing->size())), rowsText(state.data.rowCount())));
        m_workspace.setShown({state.data, passing});
    };
    if (state.rowTests != m_tested.rowTests)
        m_firstUntestedId = state.data.parts().rowIdsUsed;
    const auto find = [state, firstUntestedId = m_firstUntestedId](const Task &task) {
        return rowsPassing(state, firstUntestedId, task);
    };
    if (state.rowTests == m_tested.rowTests && haveSameRows(state.data, m_tested.data) &&
        state.data.parts().weights.chunks() == m_tested.data.parts().weights.chunks())
        show(m_passing);
    else if (isSmall(state.data))
        show(find({}));
    else
        m_jobs.run({"row tests"}, find, show);
}

void FilterController::setFilters(std::vector<FilterSpec> filters, const QString &change, int tuned)
{
    TableState state = m_workspace.table();
    state.filters = std::move(filters);
    m_workspace.commit(change, std::move(state), tuned);
}

void FilterController::setRowTests(const std::vector<RowTest> &tests)
{
    TableState state = m_workspace.table();
    try {
        if (tests.size() > state.rowTests.size())
            conditionOf(tests.back(), state.data.schema());
    } catch (const Error &error) {
        m_errors.setNotices({{toQt(error.what())}});
        return;
    }
    m_errors.setNotices({});
    state.rowTests = tests;
    m_workspace.commit(tests.empty() ? tr("Show All Rows") : tr("Choose the Rows Shown"), std::move(state));
}

} // namespace coppice
