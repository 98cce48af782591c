#pragma once

#include "app/gui/controllers/classroom_controller.h"
#include "app/gui/controllers/import_controller.h"
#include "app/gui/controllers/project_controller.h"
#include "core/io/lesson_file.h"

#include <QString>

#include <memory>

namespace coppice {

/// Plays a lesson: for each of its parts it opens the table, sets the learner and starts the steps.
class LessonController : public Controller {
    Q_OBJECT

public:
    LessonController(const WindowParts &parts, const ImportController &imports, ProjectController &projects,
                     ClassroomController &classroom);

private:
    void open(const QString &path);
    void startPart(const std::shared_ptr<const Lesson> &lesson, std::size_t part, bool atEnd);

    ProjectController &m_projects;
    ClassroomController &m_classroom;
    std::shared_ptr<const Lesson> m_lesson; ///< Null unless one is being played.
    std::size_t m_part = 0;
};

} // namespace coppice
