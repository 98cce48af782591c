#include "app/gui/controllers/explain_controller.h"

#include "core/export/model_charts.h"
#include "core/export/model_tables.h"
#include "widgets/common/labels.h"
#include "widgets/data/data_page.h"
#include "widgets/data/grid_view.h"
#include "widgets/data/table_view.h"
#include "widgets/inspector/row_panel.h"
#include "widgets/models/bayes_page.h"
#include "widgets/models/neighbours_page.h"
#include "widgets/rules/rule_table.h"
#include "widgets/rules/rules_page.h"
#include "widgets/tree/tree_canvas.h"
#include "widgets/tree/tree_page.h"

#include <QAbstractItemView>
#include <QModelIndex>
#include <QTabWidget>

#include <utility>

namespace coppice {
namespace {

constexpr const char *explainingLane = "explain";

struct ExplainedRow {
    Explanation whole;
    Explanation ofPart;
    Chart chart;
    std::vector<TextRow> neighbours;
    std::optional<Ruling> ruling;
};

ExplainedRow explainOn(const ShownRun &run, const Dataset &given, std::optional<std::size_t> evidence,
                       const Task &task)
{
    const Dataset row = ModelOnTable(*run.model, given, task).filtered();
    const Model &part = *run.part.model;
    Dataset::Parts ofPart = row.parts();
    ofPart.schema = part.schema();
    ofPart.columns[part.schema().classColumn] = Column::allMissing(1, part.schema().hasNominalClass());
    const Dataset partsRow(std::move(ofPart));

    ExplainedRow explained{explain(run.model->body(), row, 0, task), explain(part.body(), partsRow, 0, task)};
    if (const auto *bayes = part.as<Bayes>();
        bayes != nullptr && evidence && *evidence < bayes->evidence.size())
        explained.chart = evidenceChart(*bayes, bayes->evidence[*evidence], part.schema(),
                                        row.cell(0, bayes->evidence[*evidence].column), task);
    if (const auto *neighbours = part.as<Neighbours>())
        explained.neighbours = neighbourTable(*neighbours, partsRow, 0);
    if (const RuleSet *rules = part.rules())
        rules->judge(partsRow, 0, explained.ruling.emplace());
    return explained;
}

bool hasPageOfItsOwn(const ShownRun &run)
{
    return run.part.model->as<Bayes>() != nullptr || run.part.model->as<Neighbours>() != nullptr;
}

} // namespace

ExplainController::ExplainController(const WindowParts &parts)
    : Controller(parts),
      tryAction(
          makeAction(this, {"tryRow", tr("Tr&y a Row"), tr("Ctrl+R")}, &ExplainController::tryCurrentRow))
{
    m_bench.dataPage->grid->addAction(tryAction);
    connect(&m_workspace, &Workspace::currentRunChanged, this, &ExplainController::followRun);
    connect(m_bench.sideTabs, &QTabWidget::currentChanged, this, &ExplainController::load);
    connect(m_bench.tabs, &QTabWidget::currentChanged, this, [this] {
        const ShownRun *run = m_workspace.currentRun();
        if (run != nullptr && hasPageOfItsOwn(*run) && m_bench.tabs->currentWidget() == m_bench.treePage)
            m_bench.showRowPanel(true);
        load();
    });
    connect(m_bench.rulesPage, &RulesPage::sheetShown, this, &ExplainController::load);
    connect(m_bench.rowPanel, &RowPanel::rowChanged, this, &ExplainController::explainRow);
    connect(m_bench.rowsView, &QAbstractItemView::clicked, this, [this](const QModelIndex &index) {
        if (m_isLoaded && isWanted() && m_bench.rowPanel->hasRow() &&
            haveSameRows(m_bench.rowsModel->table(), m_workspace.currentRun()->data))
            m_bench.rowPanel->pickRow(m_bench.rowsModel->rowAt(index.row()));
    });
    followRun();
}

bool ExplainController::isWanted() const
{
    const ShownRun *run = m_workspace.currentRun();
    return run != nullptr && run->model->predicts() &&
           (m_bench.sideTabs->currentWidget() == m_bench.rowPanel || hasPageOfItsOwn(*run));
}

void ExplainController::followRun()
{
    const ShownRun *run = m_workspace.currentRun();
    m_jobs.cancel(explainingLane);
    m_isLoaded = false;
    tryAction->setEnabled(run != nullptr && run->model->predicts());
    if (!tryAction->isEnabled())
        m_bench.rowPanel->showHint();
    const bool hasPage = run != nullptr && hasPageOfItsOwn(*run);
    m_bench.tabs->setTabText(m_bench.tabs->indexOf(m_bench.treePage), hasPage ? tr("Model") : tr("Tree"));
    if (hasPage && run->part.model->as<Bayes>() != nullptr) {
        if (!m_bayes)
            connect(m_bayes = new BayesPage, &BayesPage::evidenceChosen, this,
                    &ExplainController::explainRow);
        m_bench.treePage->showInstead(m_bayes);
    } else if (hasPage) {
        m_neighbours = m_neighbours ? m_neighbours : new NeighboursPage;
        m_bench.treePage->showInstead(m_neighbours);
    }
    if (hasPage && m_bench.tabs->currentWidget() == m_bench.treePage)
        m_bench.showRowPanel(true);
    load();
}

void ExplainController::load()
{
    if (!isWanted()) {
        m_bench.treePage->canvas()->showPath({});
        return;
    }
    if (m_isLoaded) {
        explainRow();
        return;
    }
    const ShownRun &run = *m_workspace.currentRun();
    using Loaded = std::pair<std::vector<ColumnIndex>, std::vector<TextRow>>;
    m_jobs.run(
        {explainingLane},
        [model = run.model, part = run.part.model](const Task &) {
            const auto *bayes = part->as<Bayes>();
            return Loaded(model->usedColumns(),
                          bayes ? formulaTable(*bayes, part->schema()) : std::vector<TextRow>());
        },
        [this, part = run.part.model, table = run.data](Loaded loaded) {
            m_isLoaded = true;
            if (part->as<Bayes>())
                m_bayes->setModel(*part, std::move(loaded.second));
            if (part->as<Neighbours>())
                m_neighbours->setModel(*part);
            m_bench.rowPanel->setTable(table, loaded.first);
            if (const auto row = std::exchange(m_rowToPick, std::nullopt))
                m_bench.rowPanel->pickRow(*row);
        });
}

void ExplainController::explainRow()
{
    if (!m_isLoaded || !isWanted())
        return;
    m_jobs.run(
        {explainingLane},
        [run = *m_workspace.currentRun(), row = m_bench.rowPanel->row(),
         evidence = m_bayes ? m_bayes->chosenEvidence() : std::nullopt](const Task &task) {
            return explainOn(run, row, evidence, task);
        },
        [this](ExplainedRow explained) {
            const ShownRun &run = *m_workspace.currentRun();
            const bool isShownInFull = hasPageOfItsOwn(run) && run.model->ensemble() == nullptr &&
                                       m_bench.tabs->currentWidget() == m_bench.treePage;
            m_bench.rowPanel->showExplanation(explained.whole, run.model->schema(), !isShownInFull);
            if (run.scene && isWanted())
                m_bench.treePage->canvas()->showPath(explained.ofPart.nodes);
            if (explained.ruling)
                m_bench.rulesPage->markRuling(*run.part.model, *explained.ruling);
            if (run.part.model->as<Bayes>())
                m_bayes->showRow(m_bench.rowPanel->rowName(), explained.ofPart, std::move(explained.chart));
            if (run.part.model->as<Neighbours>())
                m_neighbours->showRow(m_bench.rowPanel->rowName(), std::move(explained.neighbours),
                                      explained.ofPart.neighbours.size());
        });
}

/// From the grid it takes the current row, and turns to the model.
void ExplainController::tryCurrentRow()
{
    const ShownRun &run = *m_workspace.currentRun();
    const ShownTable &table = m_workspace.shown();
    const auto place = static_cast<std::size_t>(m_bench.dataPage->grid->currentIndex().row());
    if (m_bench.tabs->currentWidget() == m_bench.dataPage) {
        if (place < (table.rows ? table.rows->size() : table.data.rowCount()) &&
            haveSameRows(table.data, run.data))
            m_rowToPick = table.rows ? (*table.rows)[place].row : static_cast<RowIndex>(place);
        m_isLoaded = false;
        m_bench.showModel(run.part.model->rules() != nullptr);
    }
    m_bench.showRowPanel(true);
    m_bench.inspectorDock->show();
    m_bench.rowPanel->setFocus();
    load();
}

} // namespace coppice
