#pragma once

#include "core/split/measures.h"
#include "core/split/value_order.h"
#include "core/split/x_log_x.h"

#include <limits>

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
        return m_table.hasNumericClass() && tally.slot == ContingencyTable::sumSlot ? 0 : tally.amount;
    }
    static bool mayExceed(double /*bar*/) { return true; }
    double gain() const { return score(m_measure, m_table, m_missing); }

private:
    ContingencyTable &m_table;
    Measure m_measure;
    MissingRows m_missing;
};

/// Entropy saved, in nats, for whole weights whose total is within the table of x·ln x.
class WholeEntropyScorer {
public:
    explicit WholeEntropyScorer(std::span<const double> totals)
    {
        thread_local Buffer<Sides> classes;
        m_classes = classes.room(totals.size());
        for (std::size_t slot = 0; slot < totals.size(); ++slot) {
            m_classes[slot] = {0, static_cast<std::int32_t>(totals[slot])};
            m_all.upper += m_classes[slot].upper;
        }
        m_classTerms = termOf(m_all);
    }

    double move(const Tally &tally)
    {
        const auto moved = static_cast<std::int32_t>(tally.amount);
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
        std::int32_t lower = 0;
        std::int32_t upper = 0;
    };

    double termOf(Sides sides) const { return m_xLogX.ofWhole(sides.lower) + m_xLogX.ofWhole(sides.upper); }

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
