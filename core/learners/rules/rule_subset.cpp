#include "core/learners/rules/rule_subset.h"

#include "core/data/java_random.h"
#include "core/learners/rules/description_length.h"
#include "core/split/rule_measures.h"

#include <algorithm>
#include <bit>
#include <optional>

namespace coppice {
namespace {

/// A subset that knows at all times what adding or removing each rule would do.
class Subset {
public:
    Subset(std::span<const PricedRule> rules, const RowWeights &weights, const RowSet &positives)
        : m_rules(rules),
          m_weights(weights),
          m_positives(positives),
          m_isIn(rules.size()),
          m_atStake(rules.size()),
          m_coverers(positives.words().size() * RowSet::wordBits),
          m_timesCovered(m_coverers.size()),
          m_totals{.uncovered = weights.of(weights.all()), .falseNegatives = weights.of(positives)}
    {
        for (std::uint32_t rule = 0; rule < rules.size(); ++rule) {
            for (const RowIndex row : rules[rule].rows) {
                m_coverers[row].push_back(rule);
                stake(rule, row, 1);
            }
        }
    }

    const std::vector<bool> &members() const { return m_isIn; }
    double bits() const { return bitsOf(m_totals, m_ruleBits); }
    double bitsIfToggled(std::size_t rule) const
    {
        return bitsOf(totalsIfToggled(rule), ruleBitsIfToggled(rule));
    }

    void toggle(std::size_t rule)
    {
        m_totals = totalsIfToggled(rule);
        m_ruleBits = ruleBitsIfToggled(rule);
        const bool adds = !m_isIn[rule];
        m_size += adds ? 1 : -1;
        for (const RowIndex row : m_rules[rule].rows) {
            const std::uint32_t others = adds ? m_timesCovered[row]++ : --m_timesCovered[row];
            if (others > 1)
                continue;
            // A row is at stake for every rule while none covers it, and for the one rule that does.
            for (const std::uint32_t other : m_coverers[row])
                if (other != rule && (others == 0 || m_isIn[other]))
                    stake(other, row, adds ? -1 : 1);
        }
        m_isIn[rule] = adds;
    }

private:
    void stake(std::size_t rule, RowIndex row, double sign)
    {
        const double weight = sign * m_weights.ofRow(row);
        m_atStake[rule].total += weight;
        m_atStake[rule].positive += m_positives.contains(row) ? weight : 0;
    }

    ListTotals totalsIfToggled(std::size_t rule) const
    {
        return m_isIn[rule] ? m_totals.without(m_atStake[rule]) : m_totals.with(m_atStake[rule]);
    }

    /// The order of the rules need not be sent, which saves lg j! bits for j of them.
    double ruleBitsIfToggled(std::size_t rule) const
    {
        return m_isIn[rule] ? m_ruleBits - m_rules[rule].bits + lg(m_size)
                            : m_ruleBits + m_rules[rule].bits - lg(m_size + 1);
    }

    static double bitsOf(const ListTotals &totals, double ruleBits)
    {
        return 0.5 * ruleBits + exceptionBits(totals, 0.5);
    }

    std::span<const PricedRule> m_rules;
    const RowWeights &m_weights;
    const RowSet &m_positives;
    std::vector<bool> m_isIn;
    std::vector<Coverage> m_atStake;
    std::vector<std::vector<std::uint32_t>> m_coverers;
    std::vector<std::uint32_t> m_timesCovered;
    ListTotals m_totals;
    double m_ruleBits = 0;
    double m_size = 0;
};

void climb(Subset &subset, const Task &task)
{
    for (;;) {
        task.checkpoint();
        double least = subset.bits() - weightTolerance;
        std::optional<std::size_t> best;
        for (std::size_t rule = 0; rule < subset.members().size(); ++rule) {
            if (const double bits = subset.bitsIfToggled(rule); bits < least) {
                least = bits - weightTolerance;
                best = rule;
            }
        }
        if (!best)
            return;
        subset.toggle(*best);
    }
}

} // namespace

std::vector<std::size_t> cheapestSubset(std::span<const PricedRule> rules, const RowWeights &weights,
                                        const RowSet &positives, const Task &task)
{
    constexpr std::size_t mostToTryAll = 10;
    constexpr int starts = 11;
    Subset subset(rules, weights, positives);
    std::vector<bool> best = subset.members();
    double least = subset.bits();
    const auto consider = [&] {
        if (subset.bits() < least - weightTolerance) {
            least = subset.bits();
            best = subset.members();
        }
    };
    if (rules.size() <= mostToTryAll) {
        // A Gray code, in which each subset differs from the last by one rule.
        for (unsigned count = 1; count < 1U << rules.size(); ++count) {
            subset.toggle(static_cast<std::size_t>(std::countr_zero(count)));
            consider();
        }
    } else {
        JavaRandom random(1);
        for (int start = 0; start < starts; ++start) {
            for (std::size_t rule = 0; rule < rules.size(); ++rule)
                if ((random.nextDouble() < start / (starts - 1.0)) != subset.members()[rule])
                    subset.toggle(rule);
            climb(subset, task);
            consider();
        }
    }
    std::vector<std::size_t> chosen;
    for (std::size_t rule = 0; rule < best.size(); ++rule)
        if (best[rule])
            chosen.push_back(rule);
    return chosen;
}

} // namespace coppice
