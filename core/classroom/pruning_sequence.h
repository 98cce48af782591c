#pragma once

#include "core/learners/learner.h"
#include "core/model/node_look.h"

#include <memory>

namespace coppice {

/// Trees from a single leaf up to the learner's unpruned tree, each with one more split than the last, and
/// how well they do on the rows that they grew from and on a third of the rows that was held out.
struct PruningSequence {
    struct Point {
        std::size_t nodes = 1;
        double training = 0; ///< Accuracies. A row that is divided counts in each of its leaves, in part.
        double test = 0;
        double price = HUGE_VAL; ///< Its last split is worth having until a leaf costs this many errors.
    };

    std::shared_ptr<const Model> full;
    std::vector<NodeIndex> splits; ///< Cost-complexity pruning takes them away from the last on.
    std::vector<Point> points;     ///< With none of those, with one, and so on.

    /// How the full tree's nodes show when it has this many of its splits.
    std::vector<NodeLook> looksAt(std::size_t point) const;
};

/// Throws an Error unless the learner grows a tree for a nominal class.
PruningSequence pruningSequenceOf(const LearnerSpec &spec, const Dataset &data, const Task &task = {});

} // namespace coppice
