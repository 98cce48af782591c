#pragma once

#include "core/learners/learner.h"
#include "core/split/ranking.h"

namespace coppice {

/// What lies behind one node of a learned tree.
struct NodeReport {
    Selection rows;       ///< The training rows that arrive there, with those held out for pruning.
    SplitRanking ranking; ///< On the rows that the node was grown from.

    /// The node's test is not the learner's first choice for these rows: pruning raised it from below.
    bool wasRaised = false;
};

/// For a tree that `spec` learned from its training table. The splits are ranked as the learner ranked them,
/// or, given a measure, by that measure alone.
NodeReport reportOnNode(const TrainingTable &table, const LearnerSpec &spec, const Tree &tree, NodeIndex node,
                        std::optional<Measure> measure = {}, const Task &task = {}, bool withCurves = false);

/// Why the node is a leaf, and which of the learner's options would let it grow.
std::string whyLeaf(LeafReason reason, const Learner &learner);

/// The first of those, in a sentence; empty for None.
std::string_view explanationOf(LeafReason reason);

} // namespace coppice
