#pragma once

#include "core/split/split_policy.h"

#include <cmath>
#include <limits>

namespace coppice {

/// Also stops at a node of a numeric class whose rows lie close together, beside all the growing rows.
class SpreadPolicy : public SplitPolicy {
public:
    struct Limits {
        double leastVarianceShare = 0;
        double leastWeight = 0;
        std::size_t depth = std::numeric_limits<std::size_t>::max();
    };

    SpreadPolicy(const SearchRules &searchRules, const Limits &limits, const Dataset &data, RowSpan rows)
        : SplitPolicy(searchRules, 1e-6, limits.depth),
          m_leastWeight(limits.leastWeight - weightTolerance),
          m_leastDeviation(data.schema().hasNominalClass()
                               ? 0
                               : std::sqrt(limits.leastVarianceShare) *
                                     std::get<Constant>(fitPredictor(data, rows)).deviation)
    {
    }

    LeafReason reasonToStop(const Node &node, std::size_t depth) const override
    {
        if (const LeafReason usual = SplitPolicy::reasonToStop(node, depth); usual != LeafReason::None)
            return usual;
        if (node.weight < m_leastWeight)
            return LeafReason::TooFewRows;
        const auto *constant = std::get_if<Constant>(&node.predictor);
        return constant != nullptr && constant->deviation < m_leastDeviation ? LeafReason::LittleSpread
                                                                             : LeafReason::None;
    }

private:
    double m_leastWeight;
    double m_leastDeviation;
};

} // namespace coppice
