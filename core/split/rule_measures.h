#pragma once

#include "core/split/node_rows.h"
#include "core/split/significance.h"

#include <algorithm>
#include <cmath>
#include <numbers>
#include <optional>
#include <span>

namespace coppice {

/// How good a rule would be with one more test; higher is better. P and T are the rule's p and t before it.
enum class RuleMeasure : std::uint8_t {
    Accuracy,     ///< p/t
    Gain,         ///< p·(lg(p/t) − lg(P/T))
    SmoothedGain, ///< The same with 1 added above and below each line, as in RIPPER.
    Entropy,      ///< Minus that of the classes covered.
    Laplace,      ///< (p + 1)/(t + classes)
    MEstimate,    ///< (p + m·prior)/(t + m)
    Significance, ///< Minus the logarithm of the chance of doing as well by luck.
    Partition, ///< The information gain, or the share of the variance, of the covered rows against the rest.
};

/// In lower case, as it would stand in a sentence.
std::string_view nameOf(RuleMeasure measure);

/// Which tests a rule learner allows, and how it scores them.
struct TestRules {
    RuleMeasure measure = RuleMeasure::Accuracy;
    /// The class of the positive rows. Without one, it is the commonest among the covered rows.
    std::optional<LabelIndex> target;
    bool targetsOthers = false; ///< The positives are instead all the rows that lack that class.

    std::vector<double> priors; ///< Each class's share of the training rows, for the two that follow.
    double m = 2;
    double leastLikelihoodRatio = 0;
    Drawing drawing = Drawing::Hypergeometric;

    double leastCovered = 0;
    /// Both sides of a cut, or two labels, need this weight. A cut also needs this share, up to 25 rows.
    double leastSide = 0;
    double leastSideShare = 0;

    bool offersUnequal = false;
    bool liesOnValues = false;   ///< Tests are ≤ and ≥ a value that occurs, instead of ≤ and > a midpoint.
    bool keepsIdleTests = false; ///< A test may pass all the rows.

    bool isPositive(double label) const { return (label == target) != targetsOthers; }
    bool operator==(const TestRules &) const = default;
};

/// The logarithm to base 2, rounded as RIPPER's results depend on.
inline double lg(double x)
{
    return std::log(x) / std::numbers::ln2;
}

/// A test's score, and what settles a tie.
struct Merit {
    double score = -HUGE_VAL;
    double tie = 0;

    auto operator<=>(const Merit &) const = default;
};

/// Scores some of a node's rows as those that a rule would cover. Amounts are by the node's slots.
class RuleScorer {
public:
    /// `start` is the predictor of the rows that the rule began on, which weigh `startWeight`.
    RuleScorer(const TestRules &rules, const NodeRows &node, const Predictor &start, double startWeight);

    /// Whether the node should have just the target's slot and one for the rest.
    static bool needsTwoSlots(const TestRules &rules);

    std::size_t positiveSlot(std::span<const double> amounts) const
    {
        return m_targetSlot ? *m_targetSlot
                            : static_cast<std::size_t>(std::ranges::max_element(amounts) - amounts.begin());
    }

    /// A test that is sure to score below the bar may get the lowest merit instead of its own.
    Merit operator()(std::span<const double> amounts, double total, double bar) const
    {
        if (m_rules.measure != RuleMeasure::Gain && m_rules.measure != RuleMeasure::SmoothedGain)
            return meritOf(amounts, total, bar);
        // Most tests fail this bound, from ln x ≤ x − 1, and need no logarithm.
        const double p = amounts[positiveSlot(amounts)];
        const double t = total + m_smoothing;
        if (p * ((p + m_smoothing) * m_inverseAccuracy - t) * (1 + 1e-9) < bar * t * std::numbers::ln2 ||
            p <= 0)
            return {};
        return {p * (lg((p + m_smoothing) / t) - m_lgAccuracy)};
    }

    /// What a test must beat to make the rule any better.
    double scoreToBeat() const;

private:
    Merit meritOf(std::span<const double> amounts, double total, double bar) const;
    Merit partitionMerit(std::span<const double> amounts, double total, double bar) const;
    double likelihoodRatio(std::span<const double> amounts, double total) const;

    const TestRules &m_rules;
    const NodeRows &m_node;
    const Predictor &m_start;
    Coverage m_atStart;
    std::optional<std::size_t> m_targetSlot;
    double m_smoothing = 0;
    double m_inverseAccuracy = 0;
    double m_lgAccuracy = 0;
};

} // namespace coppice
