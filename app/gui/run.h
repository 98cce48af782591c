#pragma once

#include "core/io/project.h"
#include "widgets/tree/tree_scene.h"

#include <QString>

namespace coppice {

/// A run, with what it takes to show it at once.
struct ShownRun : Run {
    std::shared_ptr<const TreeScene> scene;
    std::shared_ptr<const TrainingTable> training;
};

/// Work for a worker.
ShownRun prepareToShow(Run run, const QFont &font, const Task &task);

/// The command that gives the same model and figures. If the table has been edited since it was read, the
/// command reads it from `tableFile`.
QString commandLineOf(const Run &run, const std::string &tableFile);

} // namespace coppice
