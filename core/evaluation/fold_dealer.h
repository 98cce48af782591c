#pragma once

#include "core/data/sampling.h"
#include "core/evaluation/test_plan.h"

#include <functional>

namespace coppice {

/// Deals the folds of a plan one after another; without groups, as Weka does for the same seed. A plan that
/// tests the model of the whole table has none.
class FoldDealer {
public:
    /// Throws an Error if the table does not suit the plan.
    FoldDealer(const Dataset &data, const TestPlan &plan);

    /// Over all the repeats.
    std::size_t foldCount() const { return m_repeats * m_foldsInRound; }
    std::size_t foldsInRound() const { return m_foldsInRound; }

    Fold next();

    /// Gives the folds of one repeat, which must be asked for in order.
    using Round = std::function<Fold(std::size_t fold)>;

private:
    std::function<Round(JavaRandom)> m_startRound;
    Round m_round;
    std::int64_t m_seed = 0;
    std::size_t m_repeats = 1;
    std::size_t m_foldsInRound = 0;
    std::size_t m_dealt = 0;
};

} // namespace coppice
