#include "app/gui/controllers/rules_controller.h"

#include "core/io/model_input.h"
#include "core/model/coverage.h"
#include "core/model/tree_rules.h"
#include "core/support/text.h"
#include "widgets/common/labels.h"
#include "widgets/data/data_page.h"
#include "widgets/data/grid_view.h"
#include "widgets/data/table_view.h"
#include "widgets/rules/rule_inspector.h"
#include "widgets/rules/rules_page.h"

#include <QAbstractItemView>
#include <QFileInfo>
#include <QItemSelectionModel>
#include <QModelIndex>
#include <QStringList>
#include <QTabWidget>

#include <algorithm>
#include <array>
#include <utility>

namespace coppice {
namespace {

constexpr const char *sheetLane = "rules";

struct LoadedSheet {
    std::shared_ptr<const RuleSheet> sheet;
    std::optional<Dataset> testTable;
};

} // namespace

RulesController::RulesController(const WindowParts &parts)
    : Controller(parts),
      explainRowAction(makeAction(this,
                                  {"explainRow", tr("Which Rules &Fire for This Row"), tr("Ctrl+Shift+W")},
                                  &RulesController::explainGridRow))
{
    RulesPage *page = m_bench.rulesPage;
    m_bench.dataPage->grid->addAction(explainRowAction);
    connect(&m_workspace, &Workspace::currentRunChanged, this, &RulesController::followRun);
    connect(m_bench.tabs, &QTabWidget::currentChanged, this, &RulesController::load);
    connect(page, &RulesPage::sourceChosen, this, &RulesController::chooseSource);
    connect(page, &RulesPage::lineChosen, this, &RulesController::inspect);
    connect(m_bench.ruleInspector, &RuleInspector::rowsChosen, this, &RulesController::showReportedRows);
    connect(m_bench.ruleInspector, &RuleInspector::lineChosen, this, [this, page](int line) {
        // Another model may have come since the click.
        if (!m_sheet || line >= std::ssize(m_sheet->lines))
            return;
        page->showLine(line);
        inspect(line);
    });
    const auto explainShown = [this](const QModelIndex &index) {
        if (index.isValid() && m_sheet && m_bench.rulesPage->isVisible() &&
            haveSameRows(m_bench.rowsModel->table(), m_sheet->shown->data))
            explain(m_bench.rowsModel->rowAt(index.row()));
    };
    connect(m_bench.rowsView, &QAbstractItemView::clicked, this, explainShown);
    connect(m_bench.rowsView->selectionModel(), &QItemSelectionModel::currentRowChanged, this,
            [this, explainShown](const QModelIndex &index) {
                if (m_bench.rowsView->hasFocus())
                    explainShown(index);
            });
    followRun();
}

std::optional<RuleIndex> RulesController::selectedRule() const
{
    const int line = m_bench.rulesPage->table()->currentLine();
    return m_sheet && !m_sheet->level && line >= 0 ? std::optional<RuleIndex>(line) : std::nullopt;
}

void RulesController::selectNext(std::optional<RuleId> rule, bool startsCondition)
{
    m_selected = rule;
    m_startsCondition = startsCondition;
}

void RulesController::followRun()
{
    const ShownRun *run = m_workspace.currentRun();
    m_jobs.cancel(sheetLane);
    m_jobs.cancel("rule");
    const bool hasList = run != nullptr && (hasRules(run->part.model->body()) || !run->model->predicts());
    explainRowAction->setEnabled(hasList);
    m_isLoaded =
        run != nullptr && !hasList; // An edit, or undoing one, gives a model of the very same training table.
    m_isRevision = hasList && m_sheet && run->training->data.isSameVersion(m_trainingData) &&
                   (run->model->isEdited() || m_sheet->shown->model->isEdited());
    if (!m_isRevision) {
        m_sheet.reset();
        m_selected.reset();
        m_level.reset();
        m_testTable.reset();
        m_showsTestRows = false;
        m_testFile = run && std::holds_alternative<OnTestTable>(run->plan) && !run->part.hasOwnClasses
                         ? toQt(run->testFile)
                         : QString();
        m_bench.ruleInspector->showHint();
        const QString lack = run ? tr("This kind of model has no rules. You can write your own.")
                                 : tr("Press Learn to see a model's rules here, or write your own.");
        m_bench.rulesPage->showHint(hasList ? tr("Working out the rules…") : lack);
        emit changed();
    }
    load();
}

void RulesController::load()
{
    const ShownRun *run = m_workspace.currentRun();
    if (!run || m_isLoaded || m_bench.tabs->currentWidget() != m_bench.rulesPage)
        return;
    m_isLoaded = true;
    const auto fail = [this](const std::exception_ptr &failure) {
        if (const QString message = messageOf(failure); !message.isEmpty()) {
            m_errors.setNotices({{message}});
            m_showsTestRows = false;
            offerSources();
        } else if (!m_jobs.isRunning(sheetLane)) {
            m_isLoaded = false;
        }
    };
    m_jobs.run(
        {sheetLane, tr("Working out the rules"), fail},
        [shown = *run, level = m_level, file = m_showsTestRows ? m_testFile : QString(),
         table = m_testTable](const Task &task) {
            LoadedSheet loaded{{}, table};
            TrainingTable rows = *shown.part.table;
            if (!file.isEmpty()) {
                const Dataset test =
                    table ? *table
                          : readTestTable(file.toStdString(), *shown.model, readingOf(shown), task.silent())
                                .data;
                loaded.testTable = test;
                rows = {ModelOnTable(*shown.model, test, task).filtered(), allRows(test)};
            }
            auto rules = std::make_shared<const RulesOnRows>(shown.part.model, rows.data, rows.rows, task);
            loaded.sheet = level ? std::make_shared<const RuleSheet>(std::move(rules), *level, task)
                                 : std::make_shared<const RuleSheet>(std::move(rules), task);
            return loaded;
        },
        [this](LoadedSheet loaded) {
            m_testTable = std::move(loaded.testTable);
            if (m_showsTestRows)
                m_workspace.noteSeen(m_testFile);
            show(std::move(loaded.sheet));
        });
}

void RulesController::show(std::shared_ptr<const RuleSheet> sheet)
{
    m_sheet = std::move(sheet);
    m_trainingData = m_workspace.currentRun()->training->data;
    m_bench.rulesPage->setSheet(m_sheet, std::exchange(m_isRevision, true));
    offerSources();
    const RuleList &list = m_sheet->shown->rules.parts();
    const auto found = std::ranges::find(list.rules, m_selected, &Rule::id);
    if (!m_sheet->level && (found != list.rules.end() || m_selected == list.otherwise.id)) {
        const auto line = static_cast<int>(found - list.rules.begin());
        m_bench.rulesPage->showLine(line);
        inspect(line);
        if (std::exchange(m_startsCondition, false))
            m_bench.ruleInspector->startCondition();
    } else {
        m_bench.ruleInspector->showHint();
        m_workspace.select({m_sheet->shown->data,
                            {m_sheet->shown, &m_sheet->shown->rows},
                            m_showsTestRows ? tr("of the test file") : tr("that the rules were made from"),
                            false});
    }
    if (const auto row = std::exchange(m_rowToExplain, std::nullopt))
        explain(*row);
    emit changed();
}

void RulesController::offerSources()
{
    if (!m_sheet)
        return;
    QStringList sources;
    if (const Associations *found = m_sheet->associations()) {
        sources << tr("Rules");
        for (const ItemSets &level : found->levels)
            sources << tr("%1 of %2")
                           .arg(toQt(counted(level.size(), "set")), toQt(counted(level.length, "item")));
        m_bench.rulesPage->setSources(sources, m_level ? static_cast<int>(*m_level) + 1 : 0);
        return;
    }
    sources << tr("On the training rows");
    if (m_workspace.currentRun()->part.hasOwnClasses) {
        m_bench.rulesPage->setSources(sources, 0);
        return;
    }
    if (!m_testFile.isEmpty())
        sources << tr("On %1").arg(QFileInfo(m_testFile).fileName());
    m_bench.rulesPage->setSources(sources << tr("On a test file…"), m_showsTestRows ? 1 : 0);
}

void RulesController::chooseSource(int source)
{
    if (m_sheet->associations()) {
        m_level = source > 0 ? std::optional<std::size_t>(source - 1) : std::nullopt;
        m_isRevision = false;
    } else if (source == (m_testFile.isEmpty() ? 1 : 2)) {
        const QString path = askFileToOpen(tr("Choose the Test File"), tableFilters());
        if (path.isEmpty()) {
            offerSources();
            return;
        }
        m_testFile = path;
        m_testTable.reset();
    }
    m_showsTestRows = source > 0 && m_sheet->predicts();
    m_isLoaded = false;
    load();
}

void RulesController::inspect(int line)
{
    m_bench.revealRows();
    m_report.reset();
    const std::shared_ptr<const RulesOnRows> shown = m_sheet->shown;
    if (const std::optional<std::size_t> level = m_sheet->level) {
        const Terms terms = m_sheet->associations()->termsOf(m_sheet->associations()->levels[*level][line]);
        m_jobs.run(
            {"rule"},
            [=](const Task &) {
                return std::make_shared<const Selection>(coveredRows(shown->data, shown->rows, terms));
            },
            [this, shown](const SharedRows &rows) {
                m_workspace.select({shown->data, rows, tr("with all those items")});
            });
        return;
    }
    m_selected = shown->rules.parts()[line].id;
    m_bench.ruleInspector->showRule(m_sheet, line);
    m_jobs.run(
        {"rule"},
        [=](const Task &task) {
            return std::make_shared<const RuleReport>(reportOnRule(*shown, line, task));
        },
        [this](std::shared_ptr<const RuleReport> report) {
            m_report = std::move(report);
            m_bench.ruleInspector->showReport(*m_report);
            showReportedRows();
        });
    emit changed();
}

void RulesController::showReportedRows()
{
    const std::optional<RuleIndex> rule = selectedRule();
    if (!m_report || !rule)
        return;
    const QString name = *rule == m_sheet->shown->rules.parts().otherwiseIndex()
                             ? tr("the default rule")
                             : tr("rule %1").arg(*rule + 1);
    const auto chosen = static_cast<std::size_t>(m_bench.ruleInspector->chosenRows());
    const std::array rows{&m_report->own, &m_report->wrong, &m_report->covered};
    const std::array descriptions{tr("of %1"), tr("that %1 gets wrong"), tr("that meet %1")};
    m_workspace.select(
        {m_sheet->shown->data, {m_report, rows.at(chosen)}, descriptions.at(chosen).arg(name)});
}

void RulesController::explain(RowIndex row)
{
    if (m_sheet->level)
        return;
    m_jobs.run(
        {"rule"},
        [shown = m_sheet->shown, row](const Task &) {
            std::pair<Ruling, double> judged{{}, missingValue};
            shown->rules.judge(shown->data, row, judged.first);
            std::vector<double> answer(shown->model->answerSize());
            judged.first.answer(shown->rules.parts(), shown->data, row, answer);
            judged.second = shown->data.schema().hasNominalClass() ? likeliestClass(answer) : answer.front();
            return judged;
        },
        [this, row](const std::pair<Ruling, double> &judged) {
            m_bench.rulesPage->table()->showLine(-1);
            m_bench.rulesPage->table()->markRuling(judged.first);
            m_bench.ruleInspector->showRuling(m_sheet, row, judged.first, judged.second);
            emit changed();
        });
}

void RulesController::explainGridRow()
{
    const ShownTable &table = m_workspace.shown();
    const int row = m_bench.dataPage->grid->currentIndex().row();
    if (row < 0 || row >= static_cast<int>(table.rows ? table.rows->size() : table.data.rowCount()))
        return;
    if (!m_workspace.currentRun()->data.isSameVersion(m_workspace.data())) {
        mention(
            tr("The table has changed since this model was made. Learn again to follow one of its rows."));
        return;
    }
    m_rowToExplain = table.rows ? (*table.rows)[row].row : static_cast<RowIndex>(row);
    m_showsTestRows = false;
    m_level.reset();
    m_selected.reset();
    m_isLoaded = false;
    m_bench.tabs->setCurrentWidget(m_bench.rulesPage);
    load();
}

} // namespace coppice
