#include "app/gui/controllers/tree_controller.h"

#include "core/export/model_tables.h"
#include "core/io/model_input.h"
#include "core/learners/model_parts.h"
#include "core/model/coverage.h"
#include "core/model/division.h"
#include "core/model/wording.h"
#include "widgets/common/labels.h"
#include "widgets/inspector/inspector.h"
#include "widgets/inspector/ranked_splits_panel.h"
#include "widgets/models/member_bar.h"
#include "widgets/rules/rules_page.h"
#include "widgets/tree/tree_canvas.h"
#include "widgets/tree/tree_page.h"

#include <QActionGroup>
#include <QApplication>
#include <QFileInfo>

namespace coppice {
namespace {

constexpr const char *overlayLane = "overlay";

} // namespace

TreeController::TreeController(const WindowParts &parts)
    : Controller(parts),
      m_trainingAction(makeAction(this, {"showTrainingRows", tr("T&raining Rows")},
                                  [this] {
                                      m_jobs.cancel(overlayLane);
                                      m_testRows.reset();
                                      showOverlay(m_trainingAction, m_workspace.currentRun()->scene, {});
                                  })),
      m_testAction(makeAction(this, {"showTestRows", tr("&Test Rows…")}, &TreeController::showTestRows)),
      m_stabilityAction(makeAction(this, {"showStability", tr("How Often Each Split &Survives")},
                                   &TreeController::showStability))
{
    auto *group = new QActionGroup(this);
    for (QAction *action : overlayActions())
        group->addAction(action)->setCheckable(true);
    m_bench.treePage->addMenu(tr("Show"), "less", overlayActions());
    TreeCanvas *canvas = m_bench.treePage->canvas();
    connect(&m_workspace, &Workspace::currentRunChanged, this, &TreeController::showCurrentRun);
    connect(canvas, &TreeCanvas::nodeSelected, this, [this](NodeIndex node) {
        m_bench.showRowPanel(false);
        if (m_workspace.builtRun())
            return;
        m_bench.revealRows();
        inspect(node);
    });
    connect(m_bench.inspector->splits(), &RankedSplitsPanel::measureChanged, this,
            [this, canvas] { inspect(canvas->selectedNode()); });
    connect(m_bench.memberBar, &MemberBar::memberChosen, this, &TreeController::showMember);
    showCurrentRun();
}

void TreeController::showCurrentRun()
{
    for (const char *lane : {"inspect", "member", overlayLane})
        m_jobs.cancel(lane);
    const ShownRun *run = m_workspace.currentRun();
    const TreeCanvas *canvas = m_bench.treePage->canvas();
    const bool isBuilt = m_workspace.builtRun() != nullptr;
    const bool isRevision = isBuilt && run->id == m_shownId && canvas->treeLayout();
    m_shownId = run ? run->id : 0;
    m_bench.treePage->setScene(run ? run->scene : nullptr,
                               isRevision ? std::optional(canvas->scene()->tree()[canvas->selectedNode()].id)
                                          : std::nullopt);

    const Ensemble *ensemble = run ? run->model->ensemble() : nullptr;
    const QString role = ensemble ? sentenceCase(toQt((run->part.role.empty() ? "" : run->part.role + ". ") +
                                                      describe(*ensemble, run->model->schema())))
                                  : QString();
    m_bench.showMembers(run ? run->member : 0, run ? partCountOf(run->model->body()) : 1, role);
    m_testRows.reset();
    m_shownAction = m_trainingAction;
    m_trainingAction->setChecked(true);
    const bool isLearnedTree = run != nullptr && run->part.model->tree() != nullptr && !isBuilt;
    m_trainingAction->setEnabled(isLearnedTree);
    m_testAction->setEnabled(isLearnedTree && !run->part.hasOwnClasses);
    m_stabilityAction->setEnabled(isLearnedTree && !run->model->isEdited());
    if (isBuilt)
        return;
    const bool isTree = run != nullptr && run->scene != nullptr;
    m_bench.inspector->setScene(isTree ? run->scene : nullptr, isTree ? &run->part.spec.learner() : nullptr);
    if (isTree)
        inspect(Tree::root);
    else if (!run || !m_bench.rulesPage->isVisible())
        m_workspace.select({});
}

void TreeController::showMember(std::size_t member)
{
    m_jobs.run(
        {"member", tr("Fetching the member")},
        [run = *m_workspace.currentRun(), member, font = QApplication::font()](const Task &task) {
            return withMemberShown(run, member, font, task);
        },
        [this](const ShownRun &run) { m_workspace.showMemberOf(run); });
}

void TreeController::inspect(NodeIndex node)
{
    const ShownRun *run = m_workspace.currentRun();
    if (!run || !run->scene)
        return;
    m_jobs.cancel("selection");
    m_bench.inspector->showNode(node);
    const ModelPart &part = run->part;
    const Tree &shown = run->scene->tree();
    const NodeIndex named =
        run->scene->holdsValue(node) || part.model->tree() != nullptr ? node : shown[node].parent;
    const QString where = named == Tree::root
                              ? tr("at the root")
                              : tr("at the node for %1")
                                    .arg(oneLine(conditionText(shown.conditionOf(named), part.model->schema(),
                                                               Symbols::Typeset)));
    m_jobs.run(
        {"inspect"},
        [part, node, id = shown[named].id, testRows = m_testRows,
         measure = m_bench.inspector->splits()->measure()](const Task &task) {
            if (const auto *alternating = part.model->as<AlternatingTree>())
                return std::make_shared<const NodeReport>(
                    NodeReport{coveredRows(part.table->data, part.table->rows,
                                           alternating->termsTo(static_cast<std::uint32_t>(id)))});
            if (testRows)
                return std::make_shared<const NodeReport>(
                    NodeReport{rowsAtNode(*testRows, allRows(*testRows), *part.model->tree(), node, task)});
            return std::make_shared<const NodeReport>(
                reportOnNode(*part.table, part.spec, *part.model->tree(), node, measure, task));
        },
        [this, data = m_testRows.value_or(part.table->data), where,
         node](const std::shared_ptr<const NodeReport> &report) {
            m_bench.inspector->showReport(report);
            m_workspace.select({data,
                                {report, &report->rows},
                                m_testRows ? tr("of the test file %1").arg(where) : where,
                                node != Tree::root});
        });
}

void TreeController::showOverlay(QAction *action, std::shared_ptr<const TreeScene> scene,
                                 const QString &remark)
{
    const NodeIndex selected = m_bench.treePage->canvas()->selectedNode();
    m_shownAction = action;
    action->setChecked(true);
    m_bench.inspector->setScene(scene, &m_workspace.currentRun()->part.spec.learner());
    const NodeId id = scene->tree()[selected].id;
    m_bench.treePage->setScene(std::move(scene), id);
    m_bench.treePage->setRemark(remark);
    inspect(selected);
}

void TreeController::showTestRows()
{
    m_shownAction->setChecked(true);
    const ShownRun run = *m_workspace.currentRun();
    const bool hasFile = std::holds_alternative<OnTestTable>(run.plan) && run.evaluation && !m_testRows;
    const QString path = hasFile
                             ? toQt(run.testFile)
                             : askFileToOpen(tr("Choose Rows That the Tree Has Not Seen"), tableFilters());
    if (path.isEmpty())
        return;
    m_jobs.run(
        {overlayLane, tr("Sending the test rows down")},
        [run, hasFile, path, font = QApplication::font()](const Task &task) {
            const Dataset given =
                hasFile ? run.evaluation->tested
                        : readTestTable(path.toStdString(), *run.model, readingOf(run), task.silent()).data;
            const Dataset rows = ModelOnTable(*run.model, given, task).filtered();
            return std::pair(rows,
                             std::make_shared<const TreeScene>(
                                 run.part.model, font, task, std::vector<NodeLook>(),
                                 TreeOverlay{testNodes(*run.part.model->tree(), rows, allRows(rows), task)}));
        },
        [this, path](const std::pair<Dataset, std::shared_ptr<const TreeScene>> &tested) {
            m_workspace.noteSeen(path);
            m_testRows = tested.first;
            showOverlay(m_testAction, tested.second,
                        tr("The rows of %1. A warning marks each leaf that fails on them: %2 in all.")
                            .arg(QFileInfo(path).fileName())
                            .arg(tested.second->flagged().size()));
        });
}

void TreeController::showStability()
{
    m_shownAction->setChecked(true);
    m_jobs.run(
        {overlayLane, tr("Learning from resampled rows")},
        [part = m_workspace.currentRun()->part, font = QApplication::font()](const Task &task) {
            return std::make_shared<const TreeScene>(
                part.model, font, task, std::vector<NodeLook>(),
                TreeOverlay{.survival = survivalOfSplits(*part.model->tree(), part.spec, *part.table, task)});
        },
        [this](std::shared_ptr<const TreeScene> scene) {
            m_testRows.reset();
            showOverlay(m_stabilityAction, std::move(scene),
                        tr("How often a tree of rows drawn at random comes the same way to the same "
                           "attribute. A warning marks less than half."));
        });
}

} // namespace coppice
