#include "app/gui/controllers/lesson_controller.h"

#include "app/common/samples.h"
#include "widgets/classroom/classroom_page.h"
#include "widgets/learner/learner_panel.h"

#include <QFileInfo>

#include <limits>

namespace coppice {

LessonController::LessonController(const WindowParts &parts, const ImportController &imports,
                                   ProjectController &projects, ClassroomController &classroom)
    : Controller(parts), m_projects(projects), m_classroom(classroom)
{
    connect(&imports, &ImportController::lessonChosen, this, &LessonController::open);
    connect(&m_workspace, &Workspace::opened, this, [this] { m_lesson.reset(); });
    connect(&classroom, &ClassroomController::startedByUser, this, [this] { m_lesson.reset(); });
    connect(m_bench.classroomPage->player(), &StepPlayer::ranOut, this, [this](bool forwards) {
        if (const std::size_t part = forwards ? m_part + 1 : m_part - 1;
            m_lesson && part < m_lesson->parts.size())
            startPart(m_lesson, part, !forwards);
    });
}

void LessonController::open(const QString &path)
{
    m_jobs.run(
        {"open", tr("Reading %1").arg(QFileInfo(path).fileName())},
        [path](const Task &) { return std::make_shared<const Lesson>(loadLesson(path.toStdString())); },
        [this](const std::shared_ptr<const Lesson> &lesson) { startPart(lesson, 0, false); });
}

void LessonController::startPart(const std::shared_ptr<const Lesson> &lesson, std::size_t part, bool atEnd)
{
    const LessonPart &played = lesson->parts[part];
    ClassroomController::Script script{{lesson->title, played.introduction, played.conclusion}};
    if (lesson->parts.size() > 1)
        script.framing.lessonTitle +=
            tr(", part %1 of %2").arg(part + 1).arg(lesson->parts.size()).toStdString();
    if (played.folds > 0)
        script.folds = CrossValidation{played.folds};
    script.firstMoment = atEnd ? std::numeric_limits<std::size_t>::max() : 0;
    m_jobs.run(
        {"open", tr("Reading the lesson's table")},
        [played](const Task &task) { return readTable(locate(played.data), played.reading, task).data; },
        [=, this, kept = lesson](const Dataset &data) {
            m_projects.whenWorkIsSafe([=, this] {
                m_projects.show({{data, {played.data, played.reading, true}, played.spec.filters()}}, {},
                                true);
                m_bench.learnerPanel->setSpec(played.spec);
                m_lesson = kept;
                m_part = part;
                m_classroom.start(script);
            });
        });
}

} // namespace coppice
