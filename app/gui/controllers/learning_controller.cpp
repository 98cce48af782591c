#include "app/gui/controllers/learning_controller.h"

#include "core/export/scores_text.h"
#include "core/io/model_input.h"
#include "core/model/tree_rules.h"
#include "core/model/wording.h"
#include "core/support/text.h"
#include "widgets/common/actions.h"
#include "widgets/common/labels.h"
#include "widgets/learner/learner_panel.h"
#include "widgets/learner/test_panel.h"
#include "widgets/models/model_list.h"
#include "widgets/results/results_page.h"
#include "widgets/rules/rules_page.h"
#include "widgets/tree/tree_page.h"

#include <QApplication>
#include <QClipboard>
#include <QJsonObject>
#include <QKeySequence>
#include <QListWidget>
#include <QPalette>
#include <QString>
#include <QStringList>
#include <QTabWidget>
#include <QWidget>

#include <memory>

namespace coppice {
namespace {

constexpr const char *learningLane = "learn";

struct Tested {
    TestPlan plan;
    std::shared_ptr<const Evaluation> evaluation;
    std::vector<std::string> notes;
};

Tested testRun(const Run &run, const Task &task)
{
    Tested tested{run.plan};
    if (auto *supplied = std::get_if<OnTestTable>(&tested.plan)) {
        LoadedTable loaded = readTestTable(run.testFile, *run.model, readingOf(run), task.silent());
        supplied->table = std::move(loaded.data);
        for (const Note &note : loaded.notes)
            tested.notes.push_back(note.text);
    }
    tested.evaluation = shareToShow(evaluate(run.data, run.spec, *run.model, tested.plan, task), task);
    return tested;
}

QString testName(const Run &run)
{
    if (run.model->associations())
        return LearningController::tr("support %1")
            .arg(toQt(percentText(run.model->associations()->support, 0)));
    if (!run.whyUntested.empty())
        return LearningController::tr("not tested");
    if (run.handwork && !run.handwork->aside->check.empty() &&
        std::holds_alternative<OnTrainingRows>(run.plan))
        return run.handwork->showsSealed ? LearningController::tr("sealed rows")
                                         : LearningController::tr("held-out rows");
    return std::holds_alternative<OnTrainingRows>(run.plan) ? LearningController::tr("training score")
                                                            : toQt(briefly(run.plan));
}

QString warningOf(const Run &run, const Dataset &table)
{
    if (run.handwork && !run.handwork->goneColumns.empty())
        return LearningController::tr("Tests a column that is gone");
    if (const std::string &own = run.model->schema().classAttribute().name;
        run.model->predicts() && own != table.schema().classAttribute().name)
        return LearningController::tr("Predicts %1").arg(oneLine(own));
    return run.data.isSameVersion(table) ? QString() : LearningController::tr("The data has changed since");
}

QString headlineText(const Run &run)
{
    if (run.model->associations())
        return {};
    if (!run.evaluation)
        return run.whyUntested.empty() ? "…" : "–";
    const QString value = toQt(headlineFigures(*run.evaluation).front().value);
    return run.model->schema().hasNominalClass() ? value : LearningController::tr("RMSE %1").arg(value);
}

} // namespace

LearningController::LearningController(const WindowParts &parts)
    : Controller(parts),
      learnAction(makeAction(this, {"learn", tr("&Learn"), tr("Ctrl+L")}, &LearningController::learn)),
      removeAction(
          makeAction(&m_workspace, {"removeModel", tr("&Remove the Model")}, &Workspace::removeCurrentRun)),
      copyCommandAction(makeAction(this, {"copyCommand", tr("Copy the Comma&nd Line")},
                                   [this] {
                                       QApplication::clipboard()->setText(
                                           m_workspace.commandLine(*m_workspace.currentRun()));
                                   })),
      scoreAction(makeAction(this, {"scoreOnFile", tr("Score the Edited Model on a &Test File…")},
                             &LearningController::scoreOnFile))
{
    learnAction->setIcon(themedIcon("learn", QPalette::HighlightedText));
    learnAction->setIconVisibleInMenu(false);
    learnAction->setShortcuts({learnAction->shortcut(), QKeySequence(Qt::Key_F5)});
    removeAction->setShortcut(QKeySequence::Delete);
    removeAction->setShortcutContext(Qt::WidgetShortcut);
    m_bench.modelList->addActions({copyCommandAction, scoreAction, removeAction});

    connect(&m_workspace, &Workspace::tableChanged, this, [this] {
        m_bench.testPanel->setTable(m_workspace.data());
        listRuns();
    });
    connect(&m_workspace, &Workspace::opened, this, [this] {
        m_jobs.cancel(learningLane);
        m_jobs.cancel(Editor::lane);
        m_bench.testPanel->setTable(m_workspace.data());
        m_bench.testPanel->restore({});
    });
    connect(&m_workspace, &Workspace::storedChanged, this, &LearningController::listRuns);
    connect(&m_workspace, &Workspace::runsChanged, this, &LearningController::listRuns);
    connect(&m_jobs, &JobRunner::changed, this, &LearningController::enableActions);
    connect(m_bench.learnerPanel, &LearnerPanel::changed, this, &LearningController::enableActions);
    connect(m_bench.testPanel, &TestPanel::testFileRequested, this, &LearningController::chooseTestFile);
    connect(m_bench.modelList, &QListWidget::currentRowChanged, this, [this](int row) {
        if (row >= 0)
            m_workspace.setCurrentRun(m_workspace.runs()[row].id);
    });
    listRuns();
}

void LearningController::enableActions()
{
    learnAction->setEnabled(m_workspace.isOpen() && m_bench.learnerPanel->canLearn() &&
                            !m_jobs.isRunning(learningLane));
    m_bench.testPanel->setEnabled(m_bench.learnerPanel->spec().learner().abilities.predicts);
    const Run *run = m_workspace.currentRun();
    removeAction->setEnabled(run != nullptr);
    copyCommandAction->setEnabled(run != nullptr && !run->model->isEdited());
    scoreAction->setEnabled(run != nullptr && run->model->isEdited() && !m_jobs.isRunning(learningLane));
}

bool LearningController::chooseTestFile()
{
    const QString path = askFileToOpen(tr("Choose the Test File"), tableFilters());
    if (!path.isEmpty())
        m_bench.testPanel->setTestFile(path);
    return !path.isEmpty();
}

void LearningController::learn()
{
    finishTyping();
    const TestPlan plan = m_bench.learnerPanel->spec().learner().abilities.predicts
                              ? m_bench.testPanel->plan()
                              : OnTrainingRows();
    if (std::holds_alternative<OnTestTable>(plan) && m_bench.testPanel->testFile().isEmpty() &&
        !chooseTestFile())
        return;
    m_errors.setNotices({});
    Run asked{.spec = m_bench.learnerPanel->spec(),
              .plan = plan,
              .testFile = m_bench.testPanel->testFile().toStdString(),
              .data = m_workspace.data(),
              .origin = m_workspace.table().origin};
    asked.spec.setFilters(m_workspace.table().filters);
    m_jobs.run(
        {learningLane, tr("Learning from all the rows")},
        [asked, font = QApplication::font()](const Task &task) {
            Run run = asked;
            run.model = std::make_shared<const Model>(run.spec.train(run.data, task));
            return prepareToShow(std::move(run), font, task);
        },
        [this](ShownRun run) {
            // The model is shown at once, and its figures follow.
            const bool predicts = run.model->predicts();
            if (!predicts)
                run.whyUntested =
                    tr("Association rules predict nothing, so there is nothing to test.").toStdString();
            const QWidget *page = m_bench.tabs->currentWidget();
            const bool stays = page == m_bench.rulesPage
                                   ? m_workspace.currentRun() != nullptr && m_workspace.currentRun()->scene &&
                                         hasRules(run.part.model->body())
                                   : page == m_bench.resultsPage && predicts;
            const bool asRules = run.part.model->rules() != nullptr || !predicts;
            m_workspace.addRun(std::move(run));
            if (!stays)
                m_bench.showModel(asRules);
            if (predicts)
                test(*m_workspace.currentRun());
        });
}

void LearningController::scoreOnFile()
{
    const std::string path = askFileToOpen(tr("Choose the Test File"), tableFilters()).toStdString();
    if (path.empty())
        return;
    if (m_workspace.currentRun()->seenFiles.contains(Workspace::fileIdentity(path))) {
        m_errors.setNotices({{tr("Those rows were in view before the model was last edited, so a score on "
                                 "them would only be a training score. Choose a file that is new to it.")}});
        return;
    }
    m_errors.setNotices({});
    m_workspace.changeRun(m_workspace.currentRun()->id, [&](Run &run) {
        run.plan = OnTestTable();
        run.testFile = path;
        run.evaluation.reset();
        run.whyUntested.clear();
    });
    m_workspace.noteSeen(toQt(path));
    m_bench.tabs->setCurrentWidget(m_bench.resultsPage);
    test(*m_workspace.currentRun());
}

void LearningController::test(const Run &run)
{
    const auto fail = [this, id = run.id](const std::exception_ptr &failure) {
        const QString message = messageOf(failure);
        m_workspace.changeRun(id, [&](Run &failed) {
            failed.whyUntested = (message.isEmpty() ? tr("The test was cancelled.") : message).toStdString();
        });
        if (!message.isEmpty())
            m_errors.setNotices({{message}});
    };
    m_jobs.run(
        {learningLane, tr("Testing"), fail}, [run](const Task &task) { return testRun(run, task); },
        [this, id = run.id, model = run.model](Tested tested) {
            m_workspace.changeRun(id, [&](Run &finished) {
                if (finished.model != model)
                    return;
                finished.plan = std::move(tested.plan);
                finished.evaluation = std::move(tested.evaluation);
                finished.testNotes = std::move(tested.notes);
                const Figure headline = headlineFigures(*finished.evaluation).front();
                mention(tr("%1: %2, %3. %4.")
                            .arg(toQt(headline.name), toQt(headline.value), toQt(headline.detail),
                                 toQt(describe(finished.plan))));
            });
        });
}

void LearningController::listRuns()
{
    std::vector<ModelEntry> entries;
    int current = -1;
    for (const Run &run : m_workspace.runs()) {
        if (&run == m_workspace.currentRun())
            current = static_cast<int>(entries.size());
        const QString size = toQt(sizeText(*run.model));

        const std::size_t filters = run.spec.filters().size();
        entries.push_back({.title = toQt(titleOf(*run.model, run.spec.settings().briefText()) +
                                         (filters > 0 ? " + " + counted(filters, "filter") : "")),
                           .score = headlineText(run),
                           .detail = size + ", " + testName(run),
                           .warning = warningOf(run, m_workspace.data()),
                           .tip = run.model->associations()
                                      ? m_workspace.commandLine(run)
                                      : tr("Predicts %1 with %2\n%3\n%4")
                                            .arg(toQt(run.model->schema().classAttribute().name), size,
                                                 toQt(testDescription(run)), m_workspace.commandLine(run))});
    }
    m_bench.modelList->setEntries(entries, current);
    enableActions();
}

} // namespace coppice
