#pragma once

#include "core/model/rule_set.h"

namespace coppice {

/// Which ways of widening rules to try. Each is kept only if the whole set makes no more training errors.
struct Generalising {
    bool climbsHierarchies =
        true; ///< Rules that differ only in labels of one group become one rule on the group.
    bool needsWholeGroup = false; ///< Only if they name every label of it.
    bool mergesValues =
        true; ///< Rules that differ only in one column's labels, or touching ranges, become one.
    bool dropsConditions = true;
    double tolerance = 0; ///< The errors that may be added, in all.
};

struct Generalised {
    RuleList list;
    std::size_t climbed = 0;
    std::size_t merged = 0;
    std::size_t droppedConditions = 0;
    std::size_t subsumed = 0; ///< Rules removed at the end, because a wider one says the same.
};

/// Throws an Error for a numeric class. Every row must have a class.
Generalised generalise(RuleList list, const Dataset &data, RowSpan rows, const Generalising &options,
                       const Task &task = {});

} // namespace coppice
