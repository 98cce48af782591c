#include "app/gui/controllers/tree_edit_controller.h"

#include "core/edits/tree_edits.h"
#include "core/learners/growing_on.h"
#include "core/learners/registry.h"
#include "core/learners/trees/textbook_pruning.h"
#include "core/model/division.h"
#include "core/model/grafting.h"
#include "widgets/builder/text_dialogs.h"
#include "widgets/common/labels.h"
#include "widgets/learner/learner_panel.h"
#include "widgets/tree/tree_canvas.h"
#include "widgets/tree/tree_page.h"

#include <QApplication>
#include <QKeySequence>
#include <QTabWidget>

#include <memory>

namespace coppice {
namespace {

constexpr const char *treeEditLane = "edit the tree";

} // namespace

TreeEditController::TreeEditController(const WindowParts &parts)
    : Controller(parts),
      refitAction(makeAction(this, {"refitTree", tr("Refit to the Table as It Is No&w")},
                             &TreeEditController::refit)),
      unsealAction(makeAction(this, {"openSealed", tr("Open the S&eal")}, &TreeEditController::unseal)),
      m_models(m_workspace, m_jobs, m_errors, treeEditLane)
{
    unsealAction->setToolTip(tr(
        "Score the tree on the rows that have been kept out of sight. The result says how often you have."));
    createActions();
    m_toolActions << makeSeparator(this) << unsealAction;
    for (const auto signal : {&Workspace::tableChanged, &Workspace::currentRunChanged})
        connect(&m_workspace, signal, this, &TreeEditController::enableActions);
    connect(m_bench.treePage->canvas(), &TreeCanvas::nodeSelected, this, &TreeEditController::enableActions);
    connect(m_bench.tabs, &QTabWidget::currentChanged, this, &TreeEditController::enableActions);
    enableActions();
}

QAction *TreeEditController::addAction(const ActionText &text, const QString &brief,
                                       const std::function<void()> &slot)
{
    QAction *action = makeAction(this, text, slot);
    action->setShortcutContext(Qt::WidgetShortcut);
    m_nodeActions << action;
    if (!brief.isEmpty()) {
        action->setIconText(brief);
        m_toolActions << action;
    }
    return action;
}

void TreeEditController::createActions()
{
    addAction({"splitOnBest", tr("&Split as Suggested"), Qt::Key_S}, {},
              [this] { emit bestSplitRequested(); });
    addAction({"splitOnPlane", tr("Split on &Two Attributes…"), Qt::Key_T}, tr("Draw…"),
              [this] { emit planeRequested(); });
    m_prune = addAction({"pruneToLeaf", tr("&Prune to a Leaf"), QKeySequence::Delete}, tr("Prune"), [this] {
        change(tr("Prune to a Leaf"), [](Tree tree, NodeIndex node, const TrainingTable &, const Task &) {
            return withLeafAt(std::move(tree), node);
        });
    });
    m_raise = addAction({"raiseBranch", tr("&Raise This Branch"), Qt::Key_R}, tr("Raise"), [this] {
        change(tr("Raise a Branch"), [](const Tree &tree, NodeIndex node, const TrainingTable &,
                                        const Task &) { return withBranchRaised(tree, node); });
    });
    addAction({"copySubtree", tr("&Copy the Subtree"), QKeySequence::Copy}, {}, [this] {
        const Model &model = *m_workspace.currentRun()->model;
        m_copied.emplace(subtreeOf(*model.tree(), m_bench.treePage->canvas()->selectedNode()),
                         model.schema());
        m_copySawAllRows = m_workspace.currentRun()->shares->check.empty();
        enableActions();
    });
    m_paste =
        addAction({"pasteSubtree", tr("Paste the S&ubtree"), QKeySequence::Paste}, {}, [this] { paste(); });
    m_lock = addAction({"lockNode", tr("&Lock"), Qt::Key_L}, tr("Lock"), [this] {
        changeNode(tr("Lock or Unlock"), [](Node &node) { node.locked = !node.locked; });
    });
    m_lock->setCheckable(true);
    addAction({"annotateNode", tr("&Name and Note…"), Qt::Key_F2}, tr("Name…"), [this] { annotate(); });
    m_toolActions << makeSeparator(this);
    addAction({"growOneLevel", tr("Let the Learner &Grow One Level"), Qt::Key_G}, tr("Grow a Level"),
              [this] { growOneLevel(); });
    addAction({"finishSubtree", tr("Let the Learner &Finish This Subtree"), Qt::Key_F}, tr("Finish"), [this] {
        change(tr("Finish a Subtree"),
               [spec = helper()](Tree tree, NodeIndex node, const TrainingTable &table, const Task &task) {
                   return growOn(std::move(tree), node, spec, table, task);
               });
    });
    addAction(
        {"pruneAutomatically", tr("Prune This Subtree &Automatically"), Qt::Key_A}, tr("Auto-prune"), [this] {
            change(tr("Prune Automatically"), [](Tree tree, NodeIndex node, const TrainingTable &,
                                                 const Task &) { return pruneBelow(std::move(tree), node); });
        });
}

const Node &TreeEditController::selectedNode() const
{
    const TreeCanvas *canvas = m_bench.treePage->canvas();
    return canvas->scene()->tree()[canvas->selectedNode()];
}

void TreeEditController::enableActions()
{
    const ShownRun *run = m_workspace.currentRun();
    const bool isBuilt = m_workspace.builtRun() != nullptr;
    TreeCanvas *canvas = m_bench.treePage->canvas();
    canvas->setAcceptDrops(isBuilt);
    for (QAction *action : m_nodeActions) {
        action->setEnabled(isBuilt && m_bench.tabs->currentWidget() == m_bench.treePage);
        if (isBuilt)
            canvas->insertAction(m_bench.treePage->viewActions().first(), action);
        else
            canvas->removeAction(action);
    }
    refitAction->setEnabled(isBuilt && !run->data.isSameVersion(m_workspace.data()));
    unsealAction->setEnabled(run != nullptr && run->shares && !run->shares->sealed.empty());
    if (!m_lock->isEnabled())
        return;
    m_prune->setEnabled(!selectedNode().isLeaf());
    m_raise->setEnabled(canvas->selectedNode() != Tree::root);
    m_paste->setEnabled(m_copied.has_value());
    m_lock->setChecked(selectedNode().locked);
}

/// The learner on the left if it grows trees, and otherwise the one whose score is to be beaten.
LearnerSpec TreeEditController::helper() const
{
    const LearnerSpec chosen = m_bench.learnerPanel->spec();
    const bool growsTrees = growsOneTree(chosen.learner()) && m_bench.learnerPanel->canLearn();
    return growsTrees ? chosen : rivalFor(m_workspace.currentRun()->model->schema());
}

void TreeEditController::change(const QString &name, Change change)
{
    m_models.apply(name, [id = selectedNode().id, edit = std::move(change)](
                             const TrainingTable &table, const Model &model, const Task &task) {
        const NodeIndex node = model.tree()->find(id);
        if (node == noNode)
            throw Error(tr("That node is no longer in the tree.").toStdString());
        return ModelEditor::Edited{
            recounted(edit(*model.tree(), node, table, task), table.data, table.rows, task)};
    });
}

void TreeEditController::changeNode(const QString &name, const std::function<void(Node &)> &edit)
{
    change(name, [edit](Tree tree, NodeIndex node, const TrainingTable &, const Task &) {
        return std::move(tree).edited([&](std::span<Node> nodes) { edit(nodes[node]); });
    });
}

void TreeEditController::applySplit(const Split &split, bool keepsBelow)
{
    change(tr("Split a Node"), [=](const Tree &tree, NodeIndex node, const TrainingTable &, const Task &) {
        return withSplit(tree, node, split, Origin::User, keepsBelow);
    });
}

void TreeEditController::paste()
{
    if (m_copySawAllRows && !m_workspace.currentRun()->shares->check.empty())
        m_errors.setNotices({{tr(
            "That subtree was made with every row in view, and would spoil this tree's held-out score.")}});
    else if (m_copied)
        change(tr("Paste a Subtree"), [copied = *m_copied](const Tree &tree, NodeIndex node,
                                                           const TrainingTable &table, const Task &) {
            return withSubtreeAt(tree, node, carriedOver(copied.first, copied.second, table.data.schema()));
        });
}

void TreeEditController::growOneLevel()
{
    change(tr("Grow One Level"), [spec = helper()](Tree tree, NodeIndex node, const TrainingTable &table,
                                                   const Task &task) {
        const Tree before = tree;
        for (NodeIndex leaf = node; leaf < before.subtreeEnd(node); ++leaf) {
            if (!before[leaf].isLeaf() || before[leaf].isProtected() || before[leaf].weight <= 0)
                continue;
            if (const auto split =
                    firstSplitOf(spec, table.data, rowsAtNode(table.data, table.rows, before, leaf, task),
                                 task.silent())) {
                const NodeIndex place = tree.find(before[leaf].id);
                tree = withSplit(tree, place, *split, Origin::Learner, false);
            }
        }
        if (tree.size() == before.size())
            throw Error(
                tr("%1 finds no split worth making here.").arg(toQt(spec.learner().name())).toStdString());
        return tree;
    });
}

void TreeEditController::annotate()
{
    if (const std::optional<Annotation> written =
            askForAnnotation(m_bench.window(), selectedNode().annotation))
        changeNode(tr("Name a Node"), [annotation = *written](Node &node) { node.annotation = annotation; });
}

void TreeEditController::refit()
{
    m_jobs.run(
        {treeEditLane, tr("Refitting the tree")},
        [run = *m_workspace.currentRun(), table = m_workspace.table(),
         font = QApplication::font()](const Task &task) { return refittedRun(run, table, font, task); },
        [this](ShownRun run) { m_workspace.commitRun(tr("Refit the Tree"), std::move(run)); });
}

void TreeEditController::unseal()
{
    m_jobs.run(
        {treeEditLane, tr("Scoring the sealed rows")},
        [run = *m_workspace.currentRun()](const Task &task) {
            return std::make_shared<const Evaluation>(
                testOnRows(*run.model, run.data, run.shares->sealed, task));
        },
        [this](const std::shared_ptr<const Evaluation> &evaluation) {
            m_workspace.changeRun(m_workspace.currentRun()->id, [&](Run &run) {
                run.plan = OnTrainingRows();
                run.evaluation = evaluation;
                if (run.handwork) {
                    ++*run.handwork->timesOpened;
                    run.handwork->showsSealed = true;
                }
            });
        });
}

} // namespace coppice
