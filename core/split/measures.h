#pragma once

#include "core/split/contingency_table.h"

#include <array>
#include <cstdint>
#include <string_view>

namespace coppice {

/// How good a split is; higher is better. Variance is for a numeric class and the rest for a nominal one.
enum class Measure : std::uint8_t {
    InformationGain,
    GainRatio,
    Gini,
    Misclassification,
    ChiSquared,
    GStatistic,
    Marshall, ///< Information gain times Marshall's factor.
    Variance, ///< The share of the node's variance that the split removes.
    // These each belong to one learner.
    RootOfVariance,   ///< The share of the variance's fifth root that the split removes, as in M5'.
    BoostingGain,     ///< Σ (√(W₊ + 1) − √(W₋ + 1))² over the branches, by which ADTree's Z falls.
    BayesErrorsSaved, ///< The share of naive Bayes's cross-validated errors. No table gives it.
};

/// The measures that suit a kind of class, the most usual first.
std::span<const Measure> measuresFor(bool nominalClass);

/// In lower case, as it would stand in a sentence.
std::string_view nameOf(Measure measure);

/// Rows with a missing value either tell nothing, so that a gain shrinks by their share, or form a branch.
enum class MissingRows : std::uint8_t { TellNothing, FormBranch };

double score(Measure measure, const ContingencyTable &table, MissingRows missing = MissingRows::TellNothing);

/// The fifth root of the variance of a line that has squares.
double rootOfVariance(std::span<const double> slots);

/// In bits.
double entropy(std::span<const double> weights);
double giniImpurity(std::span<const double> weights);
double errorRate(std::span<const double> weights);

/// The entropy of the branches' weights, the missing rows counting as one more branch.
double splitInformation(const ContingencyTable &table);

/// A gain over the split information, or 0 if there is none.
double gainRatio(double gain, const ContingencyTable &table);

/// The product, over the k branches that have rows, of k times the branch's share: 1 if they are even.
double marshallFactor(const ContingencyTable &table);

} // namespace coppice
