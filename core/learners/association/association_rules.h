#pragma once

#include "core/learners/association/item_sets.h"

namespace coppice {

enum class RuleMetric : std::uint8_t { Confidence, Lift, Leverage, Conviction };

struct RuleDemands {
    RuleMetric metric = RuleMetric::Confidence;
    double leastMetric = 0;
    double mostWeight = 0;
    double leastChiSquared = 0;
    std::size_t count = 0;
    double total = 0;           ///< The weight of all the rows.
    bool predictsClass = false; ///< Each set begins with a class, which is the only consequent.
};

/// The best rules that the frequent sets give: by the metric, then by support, then in Weka's order.
std::vector<AssociationRule> bestRules(const ItemSetMiner &miner, std::span<const ItemSets> levels,
                                       const RuleDemands &demands, const Task &task);

} // namespace coppice
