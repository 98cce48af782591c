#pragma once

#include "core/evaluation/evaluation.h"

namespace coppice {

/// How a tree's nodes fare on other rows than it was learned from.
struct NodeTests {
    Tree counted{{Node()}}; ///< The same nodes, with those rows' counts.
    std::vector<double>
        errors; ///< Of each subtree: the weight that it gets wrong, or the root mean squared error.
    /// The leaves that are wrong on most of their rows, or miss by more than the class's deviation.
    /// Ascending.
    std::vector<NodeIndex> failing;
};

NodeTests testNodes(const Tree &tree, const Dataset &data, RowSpan rows, const Task &task = {});

/// For each node with a split: the share of trees, learned from rows drawn at random, that come the same way
/// to the same attribute. Thresholds may differ. The table is as the filters leave it.
std::vector<double> survivalOfSplits(const Tree &tree, const LearnerSpec &spec, const TrainingTable &table,
                                     const Task &task = {});

} // namespace coppice
