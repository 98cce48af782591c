#pragma once

#include "core/learners/learner.h"

#include <optional>

namespace coppice {

/// Lets a tree learner grow on from each leaf below a node, but for those that are protected, and counts the
/// whole tree afresh. The spec's own filters and start are not used. Every row must have a class.
Tree growOn(Tree tree, NodeIndex node, const LearnerSpec &spec, const TrainingTable &table,
            const Task &task = {});

/// The split that the learner would make first on these rows, if any.
std::optional<Split> firstSplitOf(const LearnerSpec &spec, const Dataset &data, RowSpan rows,
                                  const Task &task = {});

} // namespace coppice
