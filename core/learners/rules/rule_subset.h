#pragma once

#include "core/data/row_set.h"

namespace coppice {

/// One of a class's rules: what it costs to write down, and the rows that it covers.
struct PricedRule {
    double bits = 0;
    std::vector<RowIndex> rows;
};

/// The rules, ascending, that together describe the positive rows in the fewest bits. Every subset of up to
/// ten rules is tried; with more, it climbs from several random subsets.
std::vector<std::size_t> cheapestSubset(std::span<const PricedRule> rules, const RowWeights &weights,
                                        const RowSet &positives, const Task &task);

} // namespace coppice
