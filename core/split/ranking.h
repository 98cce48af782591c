#pragma once

#include "core/split/cut_curve.h"
#include "core/split/split_policy.h"

#include <optional>

namespace coppice {

struct RankedSplit {
    Candidate candidate;
    std::optional<Split> split; ///< None if the column offers no split here.
    ContingencyTable table;
    CutCurve curve; ///< Empty unless it was asked for, and the column is numeric.
};

/// Every column's best split at one node: the chosen one, and then the others by score.
struct SplitRanking {
    SearchRules rules;
    std::vector<LabelIndex> classOfSlot;
    Constant spread; ///< Of a numeric class, to turn the tables' standardised sums back into means.
    std::vector<RankedSplit> splits;
};

/// Runs the same search and choice that growth runs. Every row must have a class.
SplitRanking rankSplits(const Dataset &data, RowSpan rows, const SplitPolicy &policy, const Task &task = {},
                        bool withCurves = false);

} // namespace coppice
