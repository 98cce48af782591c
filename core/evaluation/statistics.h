#pragma once

#include "core/evaluation/evaluation.h"

#include <optional>

namespace coppice {

struct Interval {
    double low = 0;
    double high = 0;
};

/// Wilson's 95 % interval round a share of so many rows.
Interval wilsonInterval(double share, double rows);

/// The 95 % interval round the headline figure. With several folds it is the corrected resampled one (Nadeau
/// and Bengio 2003); with one test set Wilson's, or for a numeric class that of the mean squared error.
std::optional<Interval> intervalOf(const Evaluation &evaluation);

/// The corrected resampled t-test of two learners on the same folds.
struct PairedTest {
    double lead = 0; ///< The mean of the first's figure less the second's.
    double t = 0;
    double chance = 1; ///< Of so large a lead either way, were they equally good.
};
PairedTest testPaired(std::span<const FoldScore> first, std::span<const FoldScore> second);

/// Holm's adjustment for making all of these tests at once, in their own order.
std::vector<double> holmAdjusted(std::span<const double> chances);

inline constexpr double significanceLevel = 0.05;

} // namespace coppice
