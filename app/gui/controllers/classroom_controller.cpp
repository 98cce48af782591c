#include "app/gui/controllers/classroom_controller.h"

#include "core/classroom/fold_steps.h"
#include "core/io/files.h"
#include "widgets/classroom/classroom_page.h"
#include "widgets/classroom/handout.h"
#include "widgets/common/labels.h"
#include "widgets/learner/learner_panel.h"
#include "widgets/learner/test_panel.h"

#include <QApplication>
#include <QByteArray>
#include <QFileInfo>
#include <QString>
#include <QTabWidget>

#include <limits>
#include <memory>

namespace coppice {
namespace {

constexpr const char *recordingLane = "record";
constexpr const char *frameLane = "frame";

} // namespace

ClassroomController::ClassroomController(const WindowParts &parts)
    : Controller(parts),
      stepAction(makeAction(this, {"stepThrough", tr("&Step Through"), Qt::Key_F7, "steps"},
                            [this] {
                                emit startedByUser();
                                start({});
                            })),
      foldsAction(makeAction(this, {"stepThroughFolds", tr("Step Through the &Folds")},
                             &ClassroomController::stepThroughFolds)),
      curveAction(makeAction(this, {"overfittingCurve", tr("The &Overfitting Curve")},
                             &ClassroomController::showCurve)),
      handoutAction(makeAction(this, {"saveHandout", tr("Save a H&andout…")}, [this] { saveHandout(true); })),
      worksheetAction(makeAction(this, {"saveWorksheet", tr("Save a Handout &Without the Answers…")},
                                 [this] { saveHandout(false); }))
{
    ClassroomPage *page = m_bench.classroomPage;
    page->offerStarts({stepAction, foldsAction, curveAction});
    const auto reset = [this, page] {
        m_jobs.cancel(recordingLane);
        m_jobs.cancel(frameLane);
        m_script.reset();
        if (!page->player()->bar()->presentAction->isChecked())
            page->showHint(
                tr("Watch the chosen learner at work, one step at a time and with its arithmetic."));
        enableActions();
    };
    reset();
    connect(&m_workspace, &Workspace::opened, this, reset);
    connect(page->player(), &StepPlayer::frameNeeded, this, &ClassroomController::makeFrame);

    m_settling.setSingleShot(true);
    connect(&m_settling, &QTimer::timeout, this, &ClassroomController::followChanges);
    const auto noteChange = [this] {
        enableActions();
        m_settling.start();
    };
    connect(&m_workspace, &Workspace::tableChanged, this, noteChange);
    connect(m_bench.learnerPanel, &LearnerPanel::changed, this, noteChange);
    connect(m_bench.tabs, &QTabWidget::currentChanged, this, noteChange);
}

LearnerSpec ClassroomController::currentSpec() const
{
    LearnerSpec spec = m_bench.learnerPanel->spec();
    spec.setFilters(m_workspace.table().filters);
    return spec;
}

void ClassroomController::enableActions()
{
    const bool canLearn = m_workspace.isOpen() && m_bench.learnerPanel->canLearn();
    const bool hasClasses = canLearn && m_workspace.data().schema().hasNominalClass();
    const Learner &learner = m_bench.learnerPanel->spec().learner();
    stepAction->setEnabled(canLearn);
    foldsAction->setEnabled(hasClasses && learner.abilities.predicts);
    curveAction->setEnabled(hasClasses && learner.planGrowth != nullptr);
    for (QAction *action : {handoutAction, worksheetAction})
        action->setEnabled(m_bench.classroomPage->player()->replay() != nullptr);
}

void ClassroomController::stepThroughFolds()
{
    const TestPlan plan = m_bench.testPanel->plan();
    const auto *chosen = std::get_if<CrossValidation>(&plan);
    emit startedByUser();
    start({.folds = chosen ? CrossValidation{chosen->folds, {chosen->dealing.seed}} : CrossValidation()});
}

void ClassroomController::start(Script script)
{
    finishTyping();
    m_script = std::move(script);
    record();
    m_bench.tabs->setCurrentWidget(m_bench.classroomPage);
}

void ClassroomController::record()
{
    if (!m_script)
        return;
    m_recordedSpec = currentSpec();
    m_recordedData = m_workspace.data();
    m_errors.setNotices({});
    m_jobs.run(
        {recordingLane, tr("Recording the steps")},
        [spec = currentSpec(), data = m_recordedData, folds = m_script->folds](const Task &task) {
            return std::make_shared<const Replay>(folds ? recordFolds(spec, data, *folds, task)
                                                        : coppice::record(spec, data, task),
                                                  task.silent());
        },
        [this, script = *m_script](std::shared_ptr<const Replay> replay) {
            // A change of an option must leave the focus in its field.
            if (!script.framing.modelBefore)
                m_bench.classroomPage->showPlayer();
            m_bench.classroomPage->player()->setReplay(std::move(replay), script.firstMoment);
            enableActions();
        });
}

void ClassroomController::followChanges()
{
    const ClassroomPage *page = m_bench.classroomPage;
    const std::shared_ptr<const Replay> shown = page->player()->replay();
    if (!m_script || !shown || !m_recordedSpec || !page->isVisible() || !page->showsPlayer() ||
        !m_bench.learnerPanel->canLearn())
        return;
    const LearnerSpec spec = currentSpec();
    if (m_recordedData.isSameVersion(m_workspace.data()) && spec.settings() == m_recordedSpec->settings() &&
        spec.filters() == m_recordedSpec->filters())
        return;
    m_script = {
        {.modelBefore = shown->recording().model}, m_script->folds, std::numeric_limits<std::size_t>::max()};
    record();
}

void ClassroomController::makeFrame()
{
    StepPlayer *player = m_bench.classroomPage->player();
    m_jobs.run(
        {frameLane},
        [replay = player->replay(), moment = player->moment(), options = player->options(),
         framing = m_script.value_or(Script()).framing, font = QApplication::font()](const Task &task) {
            return std::make_shared<const StepFrame>(*replay, moment, options, framing, font, task);
        },
        [player](std::shared_ptr<const StepFrame> frame) { player->showFrame(std::move(frame)); });
}

void ClassroomController::showCurve()
{
    finishTyping();
    m_errors.setNotices({});
    OverfittingPage *curve = m_bench.classroomPage->curve();
    disconnect(curve, nullptr, this, nullptr);
    connect(curve, &OverfittingPage::treeNeeded, this, [this, curve] {
        m_jobs.run(
            {frameLane},
            [sequence = curve->sequence(), point = curve->point(),
             font = QApplication::font()](const Task &task) {
                return std::make_shared<const TreeScene>(sequence->full, font, task,
                                                         sequence->looksAt(point));
            },
            [curve](std::shared_ptr<const TreeScene> scene) { curve->showTree(std::move(scene)); });
    });
    m_jobs.run(
        {recordingLane, tr("Growing the tree")},
        [spec = currentSpec(), data = m_workspace.data()](const Task &task) {
            return std::make_shared<const PruningSequence>(pruningSequenceOf(spec, data, task));
        },
        [this, curve](std::shared_ptr<const PruningSequence> sequence) {
            m_bench.tabs->setCurrentWidget(m_bench.classroomPage);
            m_bench.classroomPage->showCurve();
            curve->setSequence(std::move(sequence));
        });
}

void ClassroomController::saveHandout(bool hasAnswers)
{
    const std::shared_ptr<const Replay> replay = m_bench.classroomPage->player()->replay();
    const QString name = QFileInfo(toQt(replay->data().name())).completeBaseName() + "-" +
                         toQt(replay->recording().spec.learner().name()) +
                         (hasAnswers ? "-steps" : "-questions");
    const QString path =
        askFileToSave(tr("Save a Handout"), name, tr("PDF document (*.pdf);;Web page (*.html)"));
    saveInBackground(
        path, tr("Writing the handout"),
        [=, framing = m_script.value_or(Script()).framing, font = QApplication::font()](const Task &task) {
            return Handout(*replay, framing, hasAnswers, font, task)
                .fileContents(QFileInfo(path).suffix().toLower())
                .toStdString();
        });
}

} // namespace coppice
