#pragma once

#include "core/io/project.h"
#include "core/learners/model_parts.h"
#include "widgets/tree/tree_scene.h"

#include <QFont>
#include <QString>

#include <memory>
#include <set>

namespace coppice {

/// A run, with what it takes to show it at once.
struct ShownRun : Run {
    std::shared_ptr<const TreeScene> scene;        ///< Null unless the part below is a tree, of either kind.
    std::shared_ptr<const TrainingTable> training; ///< Without any rows that are set aside.
    std::shared_ptr<const RowShares> shares;       ///< Null without handwork.
    ModelPart part; ///< What the views show: the model itself, or one of an ensemble's members.
    std::size_t member = 0;
};

/// Work for a worker.
ShownRun withMemberShown(ShownRun run, std::size_t member, const QFont &font, const Task &task);

/// Work for a worker.
ShownRun prepareToShow(Run run, const QFont &font, const Task &task);

/// ZeroR on the table as it stands, from which a model by hand begins: before it has learned, and after. The
/// second is work for a worker.
Run blankRun(const TableState &table);
ShownRun baselineRun(const TableState &table, const QFont &font, const Task &task);

/// Begins a tree by hand on a run's table, with rows set aside unless the tree has seen them all. Work for a
/// worker.
ShownRun handRun(Run run, const std::function<Tree(const TrainingTable &)> &start, bool sawAllRows,
                 const QFont &font, const Task &task);

/// A run by hand on another version of the table, with its counts taken afresh. Work for a worker.
ShownRun refittedRun(const ShownRun &run, const TableState &table, const QFont &font, const Task &task);

/// With the figures that take a moment. Work for a worker.
std::shared_ptr<const Evaluation> shareToShow(Evaluation evaluation, const Task &task);

/// How the run was tested, in a sentence without its full stop.
std::string testDescription(const Run &run);

/// The run with the user's body in its model, scored on the training rows or those set aside. It takes the
/// place of a run that was edited already, and otherwise has no id yet. Work for a worker.
ShownRun editedRun(ShownRun run, Body body, const std::set<std::string> &seenFiles, const QFont &font,
                   const Task &task);

/// How to read a test file for the run.
inline ReadOptions readingOf(const Run &run)
{
    return run.origin.isExact ? run.origin.reading : ReadOptions();
}

/// Empty for an edited model, which no command repeats. Otherwise, the command that gives the same model and
/// figures. If the table has been edited since it was read, the command reads it from `tableFile`.
QString commandLineOf(const Run &run, const std::string &tableFile);

} // namespace coppice
