#include "app/gui/controllers/results_controller.h"

#include "core/evaluation/trial_curves.h"
#include "core/export/model_tables.h"
#include "core/export/scores_text.h"
#include "core/learners/ensembles/tuned.h"
#include "core/learners/registry.h"
#include "core/model/wording.h"
#include "widgets/common/labels.h"
#include "widgets/learner/learner_panel.h"
#include "widgets/results/curves_view.h"
#include "widgets/results/facts_view.h"
#include "widgets/results/results_page.h"
#include "widgets/tree/tree_canvas.h"
#include "widgets/tree/tree_page.h"

#include <QString>
#include <QStringList>
#include <QTabWidget>

#include <functional>
#include <optional>

namespace coppice {
namespace {

constexpr const char *curveLane = "curve";

CurveResult curveOf(const Run &run, const CurveRequest &request, const Task &task)
{
    const Evaluation &evaluation = *run.evaluation;
    switch (request.curve) {
    case ShownCurve::Calibration:
        return {calibrationChart(scoredRows(evaluation, request.label), request.label)};
    case ShownCurve::Predictions:
        return {predictionChart(evaluation)};
    case ShownCurve::Misses:
        return {residualChart(evaluation)};
    case ShownCurve::Learning:
        return {learningCurve(run.data, run.spec, withFolds(run.plan, run.data), task)};
    case ShownCurve::Option:
        return {
            optionCurve(run.data, run.spec, usualGrid(*request.option), withFolds(run.plan, run.data), task)};
    default:
        break;
    }
    CurveResult result{.thresholds = thresholdCurve(scoredRows(evaluation, request.label))};
    if (result.thresholds.back().positives <= 0 || result.thresholds.back().negatives <= 0)
        return {{.remark = "The curve needs test rows both with this class and without it."}};
    result.chart =
        chartOf(static_cast<CurveKind>(request.curve), result.thresholds, request.label, request.missCost);
    if (request.curve == ShownCurve::Roc && request.label < evaluation.areasUnderRoc.size())
        result.chart.series.back().name = "AUC " + fixedText(evaluation.areasUnderRoc[request.label], 3);
    return result;
}

ModelFacts factsOf(const Model &model, const Task &task)
{
    ModelFacts facts{"It has " + sizeText(model) + ".", importanceTable(model.body(), model.schema())};
    if (const Ensemble *ensemble = model.ensemble())
        facts.summary.append(" ").append(describe(*ensemble, model.schema()));
    if (const auto *tree = std::get_if<Tree>(&unwrapped(model.body()))) {
        facts.leaves = leafTable(*tree, model.schema(), task);
        facts.summary += " Click a leaf to see its training rows, or a heading to sort by it.";
    } else if (facts.importance.empty()) {
        facts.summary += " Only trees have an importance for each attribute.";
    }
    return facts;
}

} // namespace

ResultsController::ResultsController(const WindowParts &parts) : Controller(parts)
{
    ResultsPage *page = m_bench.resultsPage;
    for (const auto signal : {&Workspace::runsChanged, &Workspace::storedChanged, &Workspace::tableChanged})
        connect(&m_workspace, signal, this, &ResultsController::showResults);
    connect(m_bench.tabs, &QTabWidget::currentChanged, this, &ResultsController::showResults);
    connect(page, &ResultsPage::partChosen, this, &ResultsController::showResults);
    connect(page, &ResultsPage::cellChosen, this, &ResultsController::selectCell);
    connect(page, &ResultsPage::curveNeeded, this, &ResultsController::loadCurve);
    connect(page, &ResultsPage::tuningRequested, this, &ResultsController::tune);
    connect(page, &ResultsPage::leafChosen, this, &ResultsController::selectLeaf);
    showResults();
}

void ResultsController::showResults()
{
    const Run *run = m_workspace.currentRun();
    ResultsPage *page = m_bench.resultsPage;
    if (run == nullptr || run->evaluation != m_curvesOf) {
        m_jobs.cancel(curveLane);
        m_curvesOf.reset();
    }
    if (run == nullptr || run->model != m_factsOf) {
        m_jobs.cancel("facts");
        m_factsOf.reset();
    }
    if (!run) {
        page->showHint(tr("Press Learn, and how well the model does on unseen rows is shown here."));
        return;
    }
    if (!run->evaluation) {
        page->showHint(run->whyUntested.empty() ? tr("Testing…") : toQt(run->whyUntested));
        return;
    }
    QStringList method{toQt(testDescription(*run))};
    if (run->model->isEdited() && !run->handwork && std::holds_alternative<OnTrainingRows>(run->plan))
        method << tr("This is a training score: the model was edited with these rows in view. For an "
                     "honest one, use Model, Score the Edited Model on a Test File.");
    for (const FilterSpec &filter : run->spec.filters())
        method << tr("Fitted to each training set first: %1").arg(toQt(filter.settings().briefText()));
    for (const std::string &note : run->testNotes)
        method << toQt(note);
    const QString title = tr("%1, predicting %2")
                              .arg(toQt(titleOf(*run->model, run->model->learner())),
                                   oneLine(run->model->schema().classAttribute().name));
    const bool needsSaving = !run->origin.isExact && !m_workspace.isInProjectFile(run->data);
    const QString remark = needsSaving ? tr("No file holds the table as this model saw it. Save the project "
                                            "while the table is in that state, and give its name.")
                                       : QString();
    page->showResults({title, method.join('\n'), m_workspace.commandLine(*run), remark}, run->evaluation);
    if (m_bench.tabs->currentWidget() != page)
        return;
    if (page->part() == ResultsPage::Part::Curves && !m_curvesOf) {
        m_curvesOf = run->evaluation;
        page->curves()->offer(*run->evaluation, run->model->isEdited() ? nullptr : &run->spec.learner());
    }
    if (page->part() == ResultsPage::Part::Model && !m_factsOf)
        loadFacts();
}

void ResultsController::loadCurve()
{
    CurvesView *view = m_bench.resultsPage->curves();
    const std::optional<CurveRequest> request = view->request();
    if (!request || !m_curvesOf)
        return;
    const auto fail = [view](const std::exception_ptr &failure) {
        const QString message = messageOf(failure);
        view->showCurve(
            {{.remark = (message.isEmpty() ? tr("Stopped. Choose the curve again to go on.") : message)
                            .toStdString()}});
    };
    m_jobs.run(
        {curveLane, request->relearns() ? tr("Learning for the curve") : QString(),
         request->relearns() ? fail : std::function<void(std::exception_ptr)>()},
        [run = Run(*m_workspace.currentRun()), asked = *request](const Task &task) {
            return curveOf(run, asked, task);
        },
        [view](CurveResult result) { view->showCurve(std::move(result)); });
}

void ResultsController::loadFacts()
{
    FactsView *view = m_bench.resultsPage->facts();
    m_factsOf = m_workspace.currentRun()->model;
    view->showFacts({});
    m_jobs.run(
        {"facts"}, [model = m_factsOf](const Task &task) { return factsOf(*model, task); },
        [view](ModelFacts facts) { view->showFacts(std::move(facts)); });
}

void ResultsController::tune()
{
    const Run &run = *m_workspace.currentRun();
    const CurveRequest request = m_bench.resultsPage->curves()->request().value_or(CurveRequest());
    m_bench.learnerPanel->setSpec(request.curve == ShownCurve::Option
                                      ? tunedFor(run.spec, *request.option)
                                      : tunedFor(run.spec,
                                                 run.model->schema().classAttribute().label(request.label),
                                                 request.missCost));
    m_bench.resultsPage->showPart(ResultsPage::Part::Summary);
    emit learningRequested();
}

void ResultsController::selectCell(LabelIndex actual, LabelIndex predicted)
{
    const std::shared_ptr<const Evaluation> evaluation = m_workspace.currentRun()->evaluation;
    const Attribute &classes = evaluation->tested.schema().classAttribute();
    const QString what =
        tr("of %1 predicted as %2").arg(oneLine(classes.label(actual)), oneLine(classes.label(predicted)));
    m_bench.revealRows();
    m_jobs.run(
        {"selection"},
        [=](const Task &) {
            return std::make_shared<const Selection>(evaluation->rowsIn(actual, predicted));
        },
        [=, this](const SharedRows &rows) { m_workspace.select({evaluation->tested, rows, what}); });
}

void ResultsController::selectLeaf(std::size_t leaf)
{
    const Tree &tree = m_workspace.currentRun()->scene->tree();
    NodeIndex node = Tree::root;
    while (!tree[node].isLeaf() || leaf-- > 0)
        ++node;
    m_bench.treePage->canvas()->goTo(node);
}

} // namespace coppice
