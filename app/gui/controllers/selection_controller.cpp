#include "app/gui/controllers/selection_controller.h"

#include "core/learners/node_report.h"
#include "core/model/wording.h"
#include "widgets/common/labels.h"
#include "widgets/data/table_view.h"
#include "widgets/inspector/inspector.h"
#include "widgets/inspector/ranked_splits_panel.h"
#include "widgets/results/results_page.h"
#include "widgets/rules/rules_page.h"
#include "widgets/tree/tree_canvas.h"
#include "widgets/tree/tree_page.h"

namespace coppice {

SelectionController::SelectionController(const WindowParts &parts)
    : Controller(parts),
      clearAction(
          makeAction(this, {"unmarkRows", tr("&Unmark the Rows")}, [this] { m_workspace.select({}); }))
{
    TreeCanvas *canvas = m_bench.treePage->canvas();
    m_bench.rowsView->addAction(clearAction);
    connect(&m_workspace, &Workspace::opened, this, [this] { m_jobs.cancel("selection"); });
    connect(&m_workspace, &Workspace::currentRunChanged, this, &SelectionController::showCurrentRun);
    connect(&m_workspace, &Workspace::selectionChanged, this, &SelectionController::showRows);
    connect(&m_workspace, &Workspace::tableChanged, this, &SelectionController::showRows);
    connect(canvas, &TreeCanvas::nodeSelected, this, [this](NodeIndex node) {
        if (m_workspace.builtRun())
            return;
        m_bench.revealRows();
        inspect(node);
    });
    connect(m_bench.inspector->splits(), &RankedSplitsPanel::measureChanged, this,
            [this, canvas] { inspect(canvas->selectedNode()); });
    connect(m_bench.resultsPage, &ResultsPage::cellChosen, this, &SelectionController::selectCell);
    showRows();
}

void SelectionController::showCurrentRun()
{
    m_jobs.cancel("inspect");
    const ShownRun *run = m_workspace.currentRun();
    const TreeCanvas *canvas = m_bench.treePage->canvas();
    const bool isBuilt = m_workspace.builtRun() != nullptr;
    const bool isRevision = isBuilt && run->id == m_shownId && canvas->treeLayout();
    m_shownId = run ? run->id : 0;
    m_bench.treePage->setScene(run ? run->scene : nullptr,
                               isRevision ? std::optional(canvas->scene()->tree()[canvas->selectedNode()].id)
                                          : std::nullopt);
    if (isBuilt)
        return;
    const bool isTree = run != nullptr && run->scene != nullptr;
    m_bench.inspector->setModel(isTree ? run->model : nullptr, isTree ? &run->spec.learner() : nullptr);
    if (isTree)
        inspect(Tree::root);
    else if (!run || !m_bench.rulesPage->isVisible())
        m_workspace.select({});
}

void SelectionController::inspect(NodeIndex node)
{
    const ShownRun *run = m_workspace.currentRun();
    if (!run || !run->scene)
        return;
    m_jobs.cancel("selection");
    m_bench.inspector->showNode(node);
    const Model &model = *run->model;
    const QString where = node == Tree::root
                              ? tr("at the root")
                              : tr("at the node for %1")
                                    .arg(oneLine(conditionText(model.tree()->conditionOf(node),
                                                               model.schema(), Symbols::Typeset)));
    m_jobs.run(
        {"inspect"},
        [training = run->training, spec = run->spec, shared = run->model, node,
         measure = m_bench.inspector->splits()->measure()](const Task &task) {
            return std::make_shared<const NodeReport>(
                reportOnNode(*training, spec, *shared->tree(), node, measure, task));
        },
        [this, data = run->training->data, where, node](const std::shared_ptr<const NodeReport> &report) {
            m_bench.inspector->showReport(report);
            m_workspace.select({data, {report, &report->rows}, where, node != Tree::root});
        });
}

void SelectionController::selectCell(LabelIndex actual, LabelIndex predicted)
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

void SelectionController::showRows()
{
    const RowSelection &selection = m_workspace.selection();
    if (selection.rows != m_bench.rowsModel->shownRows()) {
        m_bench.rowsModel->setTable(selection.data, selection.rows);
        m_bench.rowsView->clearSelection();
        m_bench.rowsView->scrollToTop();
    }
    clearAction->setEnabled(selection.rows != nullptr);
    if (!selection.rows) {
        m_bench.rowsDock->setHeading(
            tr("Click a node, a bar, some points or a cell of the confusion matrix to see its rows here"));
        m_bench.rowsDock->hide();
        return;
    }
    const QString heading =
        rowsText(static_cast<double>(selection.rows->size())) + " " + selection.description;
    const bool isOfTable = selection.data.name() == m_workspace.data().name();
    const bool isOutdated =
        isOfTable && m_workspace.table().filters.empty() && !selection.data.isSameVersion(m_workspace.data());
    m_bench.rowsDock->setHeading(isOutdated ? tr("%1, as they were then").arg(heading) : heading);
}

} // namespace coppice
