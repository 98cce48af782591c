#pragma once

#include "core/data/row_set.h"
#include "core/learners/trees/pessimistic_error.h"
#include "core/model/rule.h"
#include "core/split/significance.h"

#include <optional>

namespace coppice {

struct SimplifiedRule {
    Terms terms;
    Coverage coverage;
    double errorRate = 1; ///< The pessimistic one.
};

/// Drops the terms of a rule that it does as well without, as C4.5rules does.
class RuleSimplifier {
public:
    /// With a `fisherLevel`, a term must also pass Fisher's exact test at that level.
    RuleSimplifier(const Dataset &data, const RowWeights &weights, double confidence,
                   std::optional<double> fisherLevel)
        : m_data(data), m_weights(weights), m_estimate(confidence), m_fisherLevel(fisherLevel)
    {
    }

    SimplifiedRule operator()(Terms terms, const RowSet &positives) const;

private:
    double errorRateOf(Coverage coverage) const;
    bool isDispensable(Coverage with, Coverage without) const;

    const Dataset &m_data;
    const RowWeights &m_weights;
    PessimisticError m_estimate;
    std::optional<double> m_fisherLevel;
};

} // namespace coppice
