#include "app/gui/selection_controller.h"

#include "core/learners/node_report.h"
#include "core/model/wording.h"
#include "widgets/common/labels.h"
#include "widgets/data/table_view.h"
#include "widgets/inspector/inspector.h"
#include "widgets/inspector/ranked_splits_panel.h"
#include "widgets/results/results_page.h"
#include "widgets/tree/tree_canvas.h"
#include "widgets/tree/tree_page.h"

#include <QDockWidget>

namespace coppice {

SelectionController::SelectionController(const WindowParts &parts, QObject *parent)
    : Controller(parts, parent)
{
    TreeCanvas *canvas = m_bench.treePage->canvas();
    connect(&m_workspace, &Workspace::currentRunChanged, this, &SelectionController::showCurrentRun);
    connect(canvas, &TreeCanvas::nodeSelected, this, [this](NodeIndex node) {
        m_bench.revealRows();
        inspect(node, node != Tree::root);
    });
    connect(m_bench.inspector->splits(), &RankedSplitsPanel::measureChanged, this,
            [this, canvas] { inspect(canvas->selectedNode(), canvas->selectedNode() != Tree::root); });
    connect(m_bench.resultsPage, &ResultsPage::cellChosen, this, &SelectionController::showCell);
}

void SelectionController::showCurrentRun()
{
    m_jobs.cancel("inspect");
    m_jobs.cancel("cell");
    const Run *run = m_workspace.currentRun();
    m_bench.treePage->setScene(run ? run->scene : nullptr);
    m_bench.inspector->setModel(run ? run->model : nullptr, run && run->spec.learner().planGrowth
                                                                ? toQt(run->spec.learner().name())
                                                                : QString());
    if (run) {
        inspect(Tree::root, false);
        return;
    }
    m_bench.rowsModel->setTable({});
    m_bench.tableModel->setMarkedRows({});
    m_bench.rowsDock->setHeading(tr("Rows"));
    m_bench.rowsDock->hide();
}

void SelectionController::inspect(NodeIndex node, bool marksRows)
{
    const Run *run = m_workspace.currentRun();
    if (!run)
        return;
    m_jobs.cancel("cell");
    m_bench.inspector->showNode(node);
    const QString what = node == Tree::root
                             ? tr("at the root")
                             : tr("at the node for %1")
                                   .arg(oneLine(conditionText(run->model->tree()->conditionOf(node),
                                                              run->model->schema(), Symbols::Typeset)));
    m_jobs.run(
        {"inspect"},
        [data = run->table.data, spec = run->spec, model = run->model, node,
         measure = m_bench.inspector->splits()->measure()](const Task &task) {
            return std::make_shared<const NodeReport>(
                reportOnNode(data, spec, *model->tree(), node, measure, task));
        },
        [this, data = run->table.data, what, marksRows](const std::shared_ptr<const NodeReport> &report) {
            m_bench.inspector->showReport(report);
            showRows(data, {report, &report->rows}, what, marksRows);
        });
}

void SelectionController::showCell(LabelIndex actual, LabelIndex predicted)
{
    const std::shared_ptr<const Evaluation> evaluation = m_workspace.currentRun()->evaluation;
    const Attribute &classes = evaluation->tested.schema().classAttribute();
    const QString what =
        tr("of %1 predicted as %2").arg(oneLine(classes.label(actual)), oneLine(classes.label(predicted)));
    m_bench.revealRows();
    m_jobs.run(
        {"cell"},
        [=](const Task &) {
            return std::make_shared<const Selection>(evaluation->rowsIn(actual, predicted));
        },
        [=, this](const SharedRows &rows) { showRows(evaluation->tested, rows, what, true); });
}

void SelectionController::showRows(const Dataset &data, const SharedRows &rows, const QString &what,
                                   bool marksRows)
{
    const bool isSameTable = data.isSameVersion(m_bench.rowsModel->table());
    m_bench.rowsModel->setTable(data, rows);
    if (!isSameTable)
        m_bench.rowsView->fitColumns();
    m_bench.rowsDock->setHeading(rowsText(static_cast<double>(rows->size())) + " " + what);
    m_bench.tableModel->setMarkedRows(marksRows && data.isSameVersion(m_workspace.data()) ? rows : nullptr);
}

} // namespace coppice
