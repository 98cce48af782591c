#pragma once

#include "core/learners/learner.h"
#include "core/split/ranking.h"

#include <optional>

namespace coppice {

/// What the user is offered at one node. It is worked out from the training share alone.
struct Suggestions {
    Selection rows;
    SplitRanking ranking;
};
Suggestions suggestionsAt(const TrainingTable &table, const Tree &tree, NodeIndex node, Measure measure,
                          const Task &task = {});

/// What it takes to shape a split on one column by hand.
struct ColumnAtNode {
    CutCurve curve;                                  ///< Of a numeric column that can be cut here.
    std::optional<Split> bestPair;                   ///< Of a nominal one: its labels in the best two groups.
    std::vector<std::vector<double>> classesOfLabel; ///< Or for a numeric class, the rows of each label.
};
ColumnAtNode columnAtNode(const Dataset &data, RowSpan rows, ColumnIndex column, Measure measure);

} // namespace coppice
