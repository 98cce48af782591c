#include "app/gui/controllers/builder_controller.h"

#include "core/classroom/narration.h"
#include "core/edits/tree_edits.h"
#include "core/export/scores_text.h"
#include "core/model/division.h"
#include "core/model/wording.h"
#include "core/support/text.h"
#include "widgets/builder/builder_panel.h"
#include "widgets/builder/plane_dialog.h"
#include "widgets/builder/score_strip.h"
#include "widgets/common/labels.h"
#include "widgets/tree/tree_canvas.h"
#include "widgets/tree/tree_page.h"

#include <QAction>
#include <QDialog>
#include <QPointer>

#include <algorithm>
#include <utility>

namespace coppice {
namespace {

constexpr const char *suggestionLane = "suggest";
constexpr const char *trialLane = "try a split";

} // namespace

BuilderController::BuilderController(const WindowParts &parts, TreeEditController &edits)
    : Controller(parts), m_edits(edits)
{
    TreeCanvas *canvas = m_bench.treePage->canvas();
    connect(&m_workspace, &Workspace::currentRunChanged, this, &BuilderController::followRun);
    connect(&m_workspace, &Workspace::runsChanged, this, &BuilderController::showScore);
    connect(&m_workspace, &Workspace::tableChanged, this, &BuilderController::showNotices);
    connect(canvas, &TreeCanvas::nodeSelected, this, &BuilderController::inspect);
    connect(canvas, &TreeCanvas::columnDropped, this, [this](NodeIndex, ColumnIndex column) {
        m_whenReady = [this, column] { splitOnColumn(column); };
    });
    const auto whenReady = [this](auto act) {
        return [this, act] {
            if (m_isEditorReady)
                (this->*act)();
            else
                m_whenReady = [this, act] { (this->*act)(); };
        };
    };
    connect(&edits, &TreeEditController::bestSplitRequested, this,
            whenReady(&BuilderController::applyPicked));
    connect(&edits, &TreeEditController::planeRequested, this, whenReady(&BuilderController::drawOnPlane));
}

NodeIndex BuilderController::selectedNode() const
{
    return m_bench.treePage->canvas()->selectedNode();
}

void BuilderController::connectPanel()
{
    const BuilderPanel *panel = m_bench.builderPanel();
    m_bench.scoreStrip()->tools()->addActions(m_edits.toolActions());
    connect(panel->splits(), &RankedSplitsPanel::measureChanged, this, &BuilderController::inspect);
    connect(panel->splits(), &RankedSplitsPanel::currentChanged, this, [this] { editPicked(true); });
    connect(panel, &BuilderPanel::applyRequested, &m_edits, &TreeEditController::bestSplitRequested);
    connect(panel->splits(), &RankedSplitsPanel::activated, &m_edits,
            &TreeEditController::bestSplitRequested);
    connect(panel->editor(), &SplitEditor::entered, &m_edits, &TreeEditController::bestSplitRequested);
    connect(panel->editor(), &SplitEditor::failed, this,
            [this](const QString &message) { m_errors.setNotices({{message}}); });
    connect(panel->editor(), &SplitEditor::changed, this, [this] {
        if (m_isEditorReady)
            tryOut({editedSplit()});
    });
    // A split that the node already has follows its editor; a new one waits for the button.
    connect(panel->editor(), &SplitEditor::settled, this, [this] {
        const std::optional<Split> &own = (*m_workspace.builtRun()->model->tree())[selectedNode()].split;
        if (m_isEditorReady && own && !own->spansColumns() && own->column() == editedSplit().column())
            applyPicked();
    });
    connect(panel, &BuilderPanel::missingRouteChosen, this, [this](BranchIndex route) {
        m_edits.change(tr("Route Missing Values"),
                       [route](const Tree &tree, NodeIndex node, const TrainingTable &, const Task &) {
                           Split routed = withMissingRoute(tree[node].test(), route);
                           return withSplit(tree, node, std::move(routed), Origin::User, true);
                       });
    });
    connect(panel, &BuilderPanel::conclusionChosen, this, [this](std::optional<LabelIndex> label) {
        m_edits.changeNode(tr("Set a Leaf's Class"), [label](Node &node) { node.conclusion = label; });
    });
}

void BuilderController::followRun()
{
    m_bench.showBuilder(m_workspace.builtRun() != nullptr);
    if (m_workspace.builtRun() != nullptr && !std::exchange(m_isConnected, true))
        connectPanel();
    showNotices();
    inspect();
}

void BuilderController::showScore()
{
    const ShownRun *run = m_workspace.builtRun();
    if (run != nullptr && run->handwork && run->evaluation)
        m_bench.scoreStrip()->showScore(*run->handwork, run->handwork->history.back(),
                                        run->evaluation->scores, run->model->size(), run->model->schema(),
                                        false);
}

void BuilderController::showNotices()
{
    const ShownRun *run = m_workspace.builtRun();
    if (run == nullptr || !run->handwork)
        return;
    std::vector<Notice> notices;
    if (!run->handwork->goneColumns.empty())
        notices.push_back({tr("The tree tests %1, which the table no longer has. Every row goes down all the "
                              "branches there.")
                               .arg(toQt(listInQuotes(run->handwork->goneColumns)))});
    else if (!run->data.isSameVersion(m_workspace.data()))
        notices.push_back({tr("The table has changed since this tree was counted."),
                           {{tr("Refit"), [this] { m_edits.refitAction->trigger(); }}}});
    if (run->handwork->sawAllRows)
        notices.push_back({tr("Its learner saw every row, so this tree has only a training score."),
                           {{tr("Relearn on the Training Share"), [this] { emit relearnRequested(); }}}});
    m_bench.scoreStrip()->notices()->setNotices(std::move(notices));
}

void BuilderController::inspect()
{
    m_suggestions.reset();
    m_isEditorReady = false;
    m_whenReady = {};
    m_nextTrial.reset();
    m_jobs.cancel(suggestionLane);
    m_jobs.cancel(trialLane);
    const ShownRun *run = m_workspace.builtRun();
    if (!run)
        return;
    const NodeIndex node = selectedNode();
    BuilderPanel *panel = m_bench.builderPanel();
    panel->showNode(*run->model, node);
    showScore();
    m_jobs.run(
        {suggestionLane},
        [table = run->training, model = run->model, node,
         measure = panel->splits()->measure().value_or(Measure::InformationGain)](const Task &task) {
            return std::make_shared<const Suggestions>(
                suggestionsAt(*table, *model->tree(), node, measure, task));
        },
        [this, panel, node](const std::shared_ptr<const Suggestions> &suggestions) {
            m_suggestions = suggestions;
            panel->showSuggestions(suggestions, *m_workspace.builtRun()->model, node);
            m_workspace.select({m_workspace.builtRun()->training->data,
                                {suggestions, &suggestions->rows},
                                tr("of the training share at the selected node"),
                                node != Tree::root});
            editPicked(false);
        });
}

void BuilderController::editPicked(bool triesIt)
{
    BuilderPanel *panel = m_bench.builderPanel();
    const RankedSplit *picked = panel->splits()->current();
    if (!m_suggestions)
        return;
    m_isEditorReady = false;
    const ShownRun &run = *m_workspace.builtRun();
    const std::optional<Split> &own = (*run.model->tree())[selectedNode()].split;
    std::optional<Split> start = picked ? picked->split : std::nullopt;
    if (picked != nullptr && own && !own->spansColumns() && own->column() == picked->candidate.column)
        start = own;
    panel->enableEditing(start.has_value());
    if (!start) {
        m_jobs.cancel(suggestionLane);
        return;
    }
    m_jobs.run(
        {suggestionLane},
        [table = run.training, offered = m_suggestions, column = start->column()](const Task &) {
            return std::pair(columnAtNode(table->data, offered->rows, column, offered->ranking.rules.measure),
                             table->data.schema()[column].hasLabels()
                                 ? Histogram()
                                 : histogramOf(table->data, offered->rows, column));
        },
        [this, panel, split = *start, triesIt](std::pair<ColumnAtNode, Histogram> column) {
            panel->editor()->edit(split, m_workspace.builtRun()->model->schema()[split.column()],
                                  std::move(column.first), std::move(column.second));
            panel->hideChildren();
            m_isEditorReady = true;
            if (const std::function<void()> act = std::exchange(m_whenReady, {}))
                act();
            else if (triesIt)
                tryOut({editedSplit()});
        });
}

/// It sends missing values as the node's own split does, as far as it can.
Split BuilderController::editedSplit() const
{
    const Split split = m_bench.builderPanel()->editor()->split();
    const std::optional<Split> &own = (*m_workspace.builtRun()->model->tree())[selectedNode()].split;
    return own && own->column() == split.column() ? withMissingRoute(split, missingRouteOf(*own)) : split;
}

void BuilderController::applyPicked()
{
    m_edits.applySplit(editedSplit(), m_bench.builderPanel()->keepsBelow());
}

void BuilderController::splitOnColumn(ColumnIndex column)
{
    const auto &splits = m_suggestions->ranking.splits;
    const auto found =
        std::ranges::find(splits, column, [](const RankedSplit &ranked) { return ranked.candidate.column; });
    if (const std::optional<Split> split = found == splits.end() ? std::nullopt : found->split)
        m_edits.applySplit(*split, m_bench.builderPanel()->keepsBelow());
    else
        mention(tr("The rows there all have the same value of that attribute."));
}

void BuilderController::drawOnPlane()
{
    const Dataset &table = m_workspace.builtRun()->training->data;
    std::vector<ColumnIndex> columns;
    for (const RankedSplit &ranked : m_suggestions->ranking.splits)
        if (ranked.split && !table.schema()[ranked.candidate.column].hasLabels())
            columns.push_back(ranked.candidate.column);
    if (columns.size() < 2) {
        mention(tr("That needs two numeric attributes whose values differ at this node."));
        return;
    }
    auto *dialog = new PlaneDialog(table, {m_suggestions, &m_suggestions->rows}, columns, m_bench.window());
    dialog->setAttribute(Qt::WA_DeleteOnClose);
    connect(dialog, &PlaneDialog::changed, this, [this, dialog] {
        if (const std::optional<Split> split = dialog->split())
            tryOut({*split, [shown = QPointer(dialog)](const QString &figures) {
                        if (shown)
                            shown->showFigures(figures);
                    }});
    });
    connect(dialog, &QDialog::finished, this, [this, dialog](int result) {
        if (const std::optional<Split> split = dialog->split(); split && result == QDialog::Accepted)
            m_edits.applySplit(*split, m_bench.builderPanel()->keepsBelow());
        else
            inspect();
    });
    dialog->open();
}

void BuilderController::tryOut(Trial trial)
{
    if (m_jobs.isRunning(trialLane)) {
        m_nextTrial = std::move(trial);
        return;
    }
    struct Tried {
        Model model;
        std::pair<HandScore, Evaluation> scored;
    };
    const NodeIndex node = selectedNode();
    m_jobs.run(
        {trialLane},
        [run = *m_workspace.builtRun(), offered = m_suggestions, node, split = trial.split,
         keepsBelow = m_bench.builderPanel()->keepsBelow()](const Task &task) {
            Model model = run.model->edited(
                recounted(withSplit(*run.model->tree(), node, split, Origin::User, keepsBelow),
                          run.training->data, offered->rows, task, node));
            auto scored = scoreByHand(model, run.data, *run.shares, task);
            return Tried{std::move(model), std::move(scored)};
        },
        [this, node, tell = trial.tell](const Tried &tried) {
            const auto &[score, tested] = tried.scored;
            const Schema &schema = tried.model.schema();
            m_bench.scoreStrip()->showScore(m_workspace.builtRun()->handwork.value_or(Handwork()), score,
                                            tested.scores, tried.model.size(), schema, true);
            m_bench.builderPanel()->showChildren(*tried.model.tree(), node, schema);
            if (tell) {
                const Node &first = (*tried.model.tree())[node + 1];
                tell(tr("%1: %2. %3: %4.")
                         .arg(sentenceCase(
                                  toQt(branchText(tried.model.tree()->conditionOf(node + 1), schema))),
                              oneLine(classesText(first.predictor, schema)),
                              isMissing(score.check) ? tr("Training score") : tr("Held out"),
                              toQt(headlineFigures(tested).front().value)));
            }
            if (std::optional<Trial> next = std::exchange(m_nextTrial, std::nullopt))
                tryOut(std::move(*next));
        });
}

} // namespace coppice
