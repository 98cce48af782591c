#pragma once

#include "core/split/measures.h"
#include "core/split/value_order.h"
#include "core/split/x_log_x.h"

#include <algorithm>
#include <cmath>
#include <limits>
#include <numeric>
#include <utility>

// A scorer follows a cut as it moves up a column. `move` takes a tally from the upper side to the lower and
// returns the weight that moved. `mayExceed` is a quick test that is never wrongly false; `gain` is exact.

namespace coppice {

/// Any measure, worked out afresh from the table at each cut.
class TableScorer {
public:
    /// `table` has two branches, and all the known rows in the second.
    TableScorer(ContingencyTable &table, Measure measure, MissingRows missing)
        : m_table(table), m_measure(measure), m_missing(missing)
    {
    }

    double move(const Tally &tally)
    {
        m_table.branch(0)[tally.slot] += tally.amount;
        m_table.branch(1)[tally.slot] -= tally.amount;
        return m_table.hasNumericClass() && tally.slot != ContingencyTable::weightSlot ? 0 : tally.amount;
    }
    static bool mayExceed(double /*bar*/) { return true; }
    double gain() const { return score(m_measure, m_table, m_missing); }

private:
    ContingencyTable &m_table;
    Measure m_measure;
    MissingRows m_missing;
};

/// Squared deviations saved, in standardised units.
class VarianceScorer {
public:
    explicit VarianceScorer(std::span<const double> totals)
        : m_weight(totals[ContingencyTable::weightSlot]), m_mean(totals[ContingencyTable::sumSlot] / m_weight)
    {
    }

    double move(const Tally &tally)
    {
        const double weight = tally.amount * static_cast<double>(tally.slot == ContingencyTable::weightSlot);
        m_lowerWeight += weight;
        m_lowerSum += tally.amount - weight;
        return weight;
    }
    bool mayExceed(double bar) const { return above() * (1 + 1e-9) >= bar * below(); }
    double gain() const { return below() > 0 ? above() / below() : 0; }

private:
    double above() const
    {
        const double excess = m_lowerSum - m_mean * m_lowerWeight;
        return excess * excess * m_weight;
    }
    double below() const { return m_lowerWeight * (m_weight - m_lowerWeight); }

    double m_weight;
    double m_mean;
    double m_lowerWeight = 0;
    double m_lowerSum = 0;
};

/// The fifth root of the variance saved, times the weight. Powers are slow, and a root is concave, so its
/// chords between the points of a table bound it from below.
class RootScorer {
public:
    explicit RootScorer(std::span<const double> totals)
        : m_totals{totals[0], totals[1], totals[2]},
          m_before(totals[0] * rootOfVariance(totals)),
          m_roots(roots().data())
    {
    }

    double move(const Tally &tally)
    {
        m_lower[tally.slot] += tally.amount;
        return tally.slot == ContingencyTable::weightSlot ? tally.amount : 0;
    }
    bool mayExceed(double bar) const { return m_before - leastCostOf(m_lower) - leastCostOf(upper()) > bar; }
    double gain() const
    {
        return m_before - m_lower[0] * rootOfVariance(m_lower) - upper()[0] * rootOfVariance(upper());
    }

private:
    using Slots = std::array<double, 3>;
    static constexpr int droppedBits = 47;
    static constexpr std::uint64_t firstKey = std::bit_cast<std::uint64_t>(0x1p-30) >> droppedBits;
    static constexpr std::uint64_t lastKey = std::bit_cast<std::uint64_t>(0x1p10) >> droppedBits;

    static const std::vector<double> &roots()
    {
        static const std::vector<double> table = [] {
            std::vector<double> filled;
            for (std::uint64_t key = firstKey; key <= lastKey + 1; ++key)
                filled.push_back(std::pow(std::bit_cast<double>(key << droppedBits), 0.2) * (1 - 1e-7));
            return filled;
        }();
        return table;
    }

    Slots upper() const
    {
        return {m_totals[0] - m_lower[0], m_totals[1] - m_lower[1], m_totals[2] - m_lower[2]};
    }

    double leastCostOf(const Slots &side) const
    {
        const double variance = (side[2] * side[0] - side[1] * side[1]) / (side[0] * side[0]);
        if (!(variance > 0x1p-30))
            return 0;
        const auto bits = std::bit_cast<std::uint64_t>(std::min(variance, 0x1p10));
        const double *root = m_roots + ((bits >> droppedBits) - firstKey);
        const auto along =
            static_cast<double>(static_cast<std::int64_t>(bits & ((std::uint64_t{1} << droppedBits) - 1))) *
            0x1p-47;
        return side[0] * (root[0] + along * (root[1] - root[0]));
    }

    Slots m_totals;
    Slots m_lower{};
    double m_before;
    const double *m_roots;
};

/// Gini impurity saved, times the weight.
class GiniScorer {
public:
    GiniScorer(std::span<const double> totals, double weight)
        : m_totals(totals),
          m_upperWeight(weight),
          m_upperSquares(std::inner_product(totals.begin(), totals.end(), totals.begin(), 0.0)),
          m_before(m_upperSquares / weight)
    {
        thread_local Buffer<double> lower;
        m_lower = lower.room(totals.size());
        std::fill_n(m_lower, totals.size(), 0);
    }

    double move(const Tally &tally)
    {
        const double lower = std::exchange(m_lower[tally.slot], m_lower[tally.slot] + tally.amount);
        m_lowerSquares += tally.amount * (2 * lower + tally.amount);
        m_upperSquares -= tally.amount * (2 * (m_totals[tally.slot] - lower) - tally.amount);
        m_lowerWeight += tally.amount;
        m_upperWeight -= tally.amount;
        return tally.amount;
    }
    static bool mayExceed(double /*bar*/) { return true; }
    double gain() const
    {
        // A side that is only rounding noise has no impurity to speak of.
        const bool hasTwoSides = m_lowerWeight > 0 && m_upperWeight > 1e-7 * m_lowerWeight;
        return hasTwoSides ? m_lowerSquares / m_lowerWeight + m_upperSquares / m_upperWeight - m_before : 0;
    }

private:
    std::span<const double> m_totals;
    double *m_lower;
    double m_lowerWeight = 0;
    double m_upperWeight;
    double m_lowerSquares = 0;
    double m_upperSquares;
    double m_before;
};

/// Entropy saved, in nats. A negative amount moves back up. With integers for `Weight`, the weights must be
/// whole and their total within the table of x·ln x.
template <class Weight>
class EntropyScorer {
public:
    explicit EntropyScorer(std::span<const double> totals)
    {
        thread_local Buffer<Sides> classes;
        m_classes = classes.room(totals.size());
        for (std::size_t slot = 0; slot < totals.size(); ++slot) {
            m_classes[slot] = {0, static_cast<Weight>(totals[slot])};
            m_all.upper += m_classes[slot].upper;
        }
        m_classTerms = termOf(m_all);
    }

    double move(const Tally &tally)
    {
        const auto moved = static_cast<Weight>(tally.amount);
        const Sides before = m_classes[tally.slot];
        const Sides after{before.lower + moved, before.upper - moved};
        m_classes[tally.slot] = after;
        m_classTerms += termOf(after) - termOf(before);
        m_all = {m_all.lower + moved, m_all.upper - moved};
        return tally.amount;
    }
    bool mayExceed(double bar) const { return gain() > bar; }
    double gain() const { return m_classTerms - termOf(m_all); }

private:
    struct Sides {
        Weight lower = 0;
        Weight upper = 0;
    };

    double termOf(Sides sides) const
    {
        if constexpr (std::integral<Weight>)
            return m_xLogX.ofWhole(sides.lower) + m_xLogX.ofWhole(sides.upper);
        else
            return m_xLogX(sides.lower) + m_xLogX(sides.upper);
    }

    XLogX m_xLogX;
    Sides *m_classes;
    Sides m_all;
    double m_classTerms; ///< Offset so that the gain starts at zero.
};

/// Entropy saved, in nats, for any weights. Logarithms are slow, so between exact evaluations it keeps an
/// upper bound, from f(x + d) ≤ f(x) + d·f'(x) + d²/x for f(x) = x·ln x. Most cuts never need more.
class BoundedEntropyScorer {
public:
    explicit BoundedEntropyScorer(std::span<const double> totals)
    {
        thread_local Buffer<Anchor> classes;
        thread_local Buffer<std::uint32_t> movedSlots;
        m_classes = classes.room(totals.size());
        m_movedSlots = movedSlots.room(totals.size() + 1);
        for (std::size_t slot = 0; slot < totals.size(); ++slot) {
            m_classes[slot] = {.upper = totals[slot], .term = m_xLogX(totals[slot])};
            m_all.upper += totals[slot];
        }
        m_classTerms = m_xLogX(m_all.upper);
    }

    double move(const Tally &tally)
    {
        Anchor &anchor = m_classes[tally.slot];
        m_movedSlots[m_movedCount] = tally.slot;
        m_movedCount += anchor.moved == 0 && tally.amount > 0 ? 1 : 0;
        m_bound +=
            tally.amount * (anchor.slope - m_all.slope + anchor.curve * (2 * anchor.moved + tally.amount));
        anchor.moved += tally.amount;
        return tally.amount;
    }
    bool mayExceed(double bar) const { return !(m_bound <= bar); }

    double gain()
    {
        for (; m_movedCount > 0; --m_movedCount) {
            Anchor &anchor = m_classes[m_movedSlots[m_movedCount - 1]];
            m_all.moved += anchor.moved;
            const double before = anchor.term;
            anchor.catchUp();
            m_classTerms += anchor.term - before;
        }
        m_all.catchUp();
        m_bound = m_classTerms - m_all.term;
        return m_bound;
    }

private:
    /// The two sides as they were at the last exact evaluation, and the weight moved since.
    struct Anchor {
        double lower = 0;
        double upper = 0;
        double term = 0;
        double moved = 0;
        double slope = 0;
        double curve = std::numeric_limits<double>::infinity();

        void catchUp()
        {
            constexpr double least = std::numeric_limits<double>::min();
            lower = std::max(lower + moved, least);
            upper = std::max(upper - moved, least);
            moved = 0;
            const double lowerLog = std::log(lower);
            const double upperLog = std::log(upper);
            term = lower * lowerLog + upper * upperLog;
            slope = lowerLog - upperLog;
            curve = 1 / lower + 1 / upper;
        }
    };

    XLogX m_xLogX;
    Anchor *m_classes;
    std::uint32_t *m_movedSlots;
    std::size_t m_movedCount = 0;
    Anchor m_all;
    double m_classTerms;
    double m_bound = 0;
};

} // namespace coppice
