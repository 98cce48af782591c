#include "app/gui/controllers/tree_start_controller.h"

#include "core/edits/tree_text.h"
#include "core/learners/growing_on.h"
#include "core/learners/registry.h"
#include "widgets/builder/score_strip.h"
#include "widgets/builder/text_dialogs.h"
#include "widgets/classroom/classroom_page.h"
#include "widgets/models/model_list.h"
#include "widgets/tree/tree_canvas.h"
#include "widgets/tree/tree_page.h"

#include <QApplication>
#include <QMetaObject>
#include <QTabWidget>

#include <optional>

namespace coppice {

TreeStartController::TreeStartController(const WindowParts &parts)
    : Controller(parts),
      buildAction(makeAction(
          this, {"buildByHand", tr("&Build by Hand"), tr("Ctrl+B"), "pen"},
          [this] {
              begin(runOnTable(), [](const TrainingTable &, const Task &) { return Tree({Node()}); }, false);
          })),
      takeOverAction(makeAction(this, {"takeOver", tr("Take &Over from Here"), tr("Ctrl+Shift+B")},
                                &TreeStartController::takeOver)),
      typeAction(makeAction(this, {"typeTree", tr("T&ype or Paste a Tree…")}, [this] { typeTree({}, {}); })),
      relearnAction(makeAction(this, {"relearnOnShare", tr("Relearn on the Training S&hare")},
                               &TreeStartController::relearn))
{
    takeOverAction->setToolTip(tr("Go on by hand from the learned tree, or from this step"));
    takeOverAction->setIconText(tr("Take Over"));
    m_bench.classroomPage->player()->bar()->addAction(takeOverAction);
    m_bench.treePage->canvas()->addAction(takeOverAction);
    m_bench.modelList->addAction(takeOverAction);
    for (const auto signal : {&Workspace::tableChanged, &Workspace::currentRunChanged})
        connect(&m_workspace, signal, this, &TreeStartController::enableActions);
    connect(m_bench.tabs, &QTabWidget::currentChanged, this, &TreeStartController::enableActions);
    connect(m_bench.classroomPage->player(), &StepPlayer::frameNeeded, this,
            &TreeStartController::enableActions);
    enableActions();
}

bool TreeStartController::showsTreeStep() const
{
    const StepPlayer *player = m_bench.classroomPage->player();
    return m_bench.tabs->currentWidget() == m_bench.classroomPage && player->replay() &&
           player->replay()->isAboutTree(player->moment());
}

void TreeStartController::enableActions()
{
    const ShownRun *run = m_workspace.currentRun();
    const bool showsLearnedTree = run != nullptr &&
                                  std::holds_alternative<Tree>(unwrapped(run->model->body())) &&
                                  !run->handwork && m_bench.tabs->currentWidget() != m_bench.classroomPage;
    buildAction->setEnabled(m_workspace.isOpen());
    typeAction->setEnabled(m_workspace.isOpen());
    takeOverAction->setEnabled(showsTreeStep() || showsLearnedTree);
    relearnAction->setEnabled(run != nullptr && run->handwork && run->handwork->sawAllRows);
}

Run TreeStartController::runOnTable() const
{
    finishTyping();
    return blankRun(m_workspace.table());
}

void TreeStartController::takeOver()
{
    if (!showsTreeStep()) {
        const Run &run = *m_workspace.currentRun();
        Run taken = run;
        taken.spec = m_workspace.currentRun()->part.spec;
        taken.spec.setFilters(run.spec.filters());
        begin(
            taken,
            [model = run.model](const TrainingTable &, const Task &) {
                return std::get<Tree>(unwrapped(model->body()));
            },
            true);
        return;
    }
    const StepPlayer *player = m_bench.classroomPage->player();
    player->bar()->presentAction->setChecked(false);
    const Recording &recording = player->replay()->recording();
    const bool isCurrent = recording.source.isSameVersion(m_workspace.data());
    begin(
        {.spec = recording.spec,
         .data = recording.source,
         .origin = isCurrent ? m_workspace.table().origin : TableOrigin()},
        [replay = player->replay(), moment = player->moment()](const TrainingTable &, const Task &task) {
            return replay->treeAt(moment, task).live;
        },
        true);
}

void TreeStartController::typeTree(const QString &before, const QString &fault)
{
    const std::optional<QString> text = askForTreeText(m_bench.window(), before, fault);
    if (!text)
        return;
    begin(
        runOnTable(),
        [typed = text->toStdString()](const TrainingTable &table, const Task &) {
            return parseTree(typed, "The tree", table.data.schema());
        },
        false,
        [this, typed = *text](const std::exception_ptr &failure) {
            if (const QString message = messageOf(failure); !message.isEmpty())
                QMetaObject::invokeMethod(
                    this, [=, this] { typeTree(typed, message); }, Qt::QueuedConnection);
        });
}

void TreeStartController::relearn()
{
    const Run &run = *m_workspace.currentRun();
    begin(
        run,
        [spec = run.spec](const TrainingTable &table, const Task &task) {
            // A rule learner is taken over while it still has a tree, which is J48's.
            const bool makesTree = spec.learner().planGrowth == nullptr || growsOneTree(spec.learner());
            return growOn(Tree({Node()}), Tree::root, makesTree ? spec : LearnerSpec::parse("J48 -U"), table,
                          task);
        },
        false);
}

void TreeStartController::begin(const Run &run, const Start &start, bool sawAllRows,
                                const std::function<void(std::exception_ptr)> &onFailure)
{
    m_errors.setNotices({});
    m_jobs.run(
        {"start a tree", tr("Starting a tree by hand"), onFailure},
        [=, font = QApplication::font(), seen = m_workspace.seenFiles()](const Task &task) {
            ShownRun begun = handRun(
                run, [&](const TrainingTable &table) { return start(table, task.silent()); }, sawAllRows,
                font, task);
            begun.seenFiles = seen;
            return begun;
        },
        [this](ShownRun begun) {
            m_bench.tabs->setCurrentWidget(m_bench.treePage);
            m_workspace.commitRun(tr("Start a Tree"), std::move(begun));
            m_bench.treePage->setFocus();
        });
}

} // namespace coppice
