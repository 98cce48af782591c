#include "core/split/test_search.h"

#include "core/split/value_order.h"
#include "core/support/parallel.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <numeric>

namespace coppice {
namespace {

using Form = RankedTest::Form;

class Leaderboard {
public:
    Leaderboard(std::size_t places, double bar) : m_places(places), m_last{bar, HUGE_VAL} {}

    double bar() const { return m_last.score; }
    bool admits(Merit merit) const
    {
        return merit.score > m_last.score || (merit.score == m_last.score && merit.tie > m_last.tie);
    }

    void add(const RankedTest &test)
    {
        m_tests.insert(std::ranges::upper_bound(m_tests, test.merit, std::greater(), &RankedTest::merit),
                       test);
        if (m_tests.size() > m_places)
            m_tests.pop_back();
        if (m_tests.size() == m_places)
            m_last = m_tests.back().merit;
    }

    const std::vector<RankedTest> &tests() const { return m_tests; }

private:
    std::size_t m_places;
    Merit m_last;
    std::vector<RankedTest> m_tests;
};

/// Offers a column's tests to a leaderboard. `Amounts` is an array where there are two slots, for speed.
template <class Amounts>
class ColumnSweep {
public:
    ColumnSweep(const NodeRows &node, const TestRules &rules, const RuleScorer &scorer, Leaderboard &board,
                const Amounts &zeros)
        : m_node(node),
          m_rules(rules),
          m_scorer(scorer),
          m_board(board),
          m_known(zeros),
          m_inside(zeros),
          m_outside(zeros),
          m_mostCovered(rules.keepsIdleTests ? HUGE_VAL : node.weight() * (1 - 1e-12)),
          m_leastCovered(std::max(rules.leastCovered, node.weight() * 1e-12))
    {
    }

    void run(ColumnIndex column)
    {
        const ValueOrder order = orderByValue(m_node, column);
        if (order.known.empty())
            return;
        m_column = column;
        std::ranges::copy(m_node.totals(), m_known.begin());
        for (const Tally &tally : order.missing)
            m_known[tally.slot] -= tally.amount;
        if (m_node.data().schema()[column].hasLabels())
            offerLabels(order.known);
        else
            offerCuts(order.known);
    }

private:
    double weightOf(const Amounts &amounts) const
    {
        return m_node.hasNumericClass() ? amounts[ContingencyTable::weightSlot]
                                        : std::accumulate(amounts.begin() + 1, amounts.end(), amounts[0]);
    }

    void offer(const Amounts &amounts, double total, Form form, Code below, Code above)
    {
        const Merit merit = m_scorer(amounts, total, m_board.bar());
        if (m_board.admits(merit) && total >= m_leastCovered && total <= m_mostCovered) [[unlikely]]
            admit(amounts, {m_column, form, below, above, merit, {0, total}});
    }

    [[gnu::noinline]] void admit(const Amounts &amounts, RankedTest test)
    {
        if (!m_node.hasNumericClass()) {
            const std::size_t slot = m_scorer.positiveSlot(amounts);
            test.coverage.positive = amounts[slot];
            test.label = m_node.classOfSlot()[slot];
        }
        m_board.add(test);
    }

    template <class Visit>
    void forEachLabel(std::span<const Tally> tallies, Visit visit)
    {
        for (auto tally = tallies.begin(); tally != tallies.end();) {
            const Code code = tally->code;
            std::ranges::fill(m_inside, 0);
            for (; tally != tallies.end() && tally->code == code; ++tally)
                m_inside[tally->slot] += tally->amount;
            if (const double weight = weightOf(m_inside); weight >= m_rules.leastSide)
                visit(code, weight);
        }
    }

    void offerLabels(std::span<const Tally> tallies)
    {
        if (m_rules.leastSide > 0) {
            std::size_t heavy = 0;
            forEachLabel(tallies, [&](Code, double) { ++heavy; });
            if (heavy < 2)
                return;
        }
        forEachLabel(tallies,
                     [&](Code code, double weight) { offer(m_inside, weight, Form::Equal, code, code); });
        if (!m_rules.offersUnequal)
            return;
        forEachLabel(tallies, [&](Code code, double) {
            std::ranges::transform(m_known, m_inside, m_outside.begin(), std::minus());
            offer(m_outside, weightOf(m_outside), Form::Unequal, code, code);
        });
    }

    void offerCuts(std::span<const Tally> tallies)
    {
        constexpr double sideCap = 25;
        const double known = weightOf(m_known);
        const double leastSide =
            std::max(m_rules.leastSide, std::min(m_rules.leastSideShare * known, sideCap));
        if (m_rules.liesOnValues)
            offer(m_known, known, Form::Above, missingCode, tallies.front().code);
        std::ranges::fill(m_inside, 0);
        for (std::size_t next = 1; next < tallies.size(); ++next) {
            const Tally &tally = tallies[next - 1];
            m_inside[tally.slot] += tally.amount;
            if (tally.code == tallies[next].code)
                continue;
            std::transform(m_known.begin(), m_known.end(), m_inside.begin(), m_outside.begin(), std::minus());
            const double lower = weightOf(m_inside);
            const double upper = weightOf(m_outside);
            if (std::min(lower, upper) < leastSide)
                continue;
            offer(m_inside, lower, Form::Below, tally.code, tallies[next].code);
            offer(m_outside, upper, Form::Above, tally.code, tallies[next].code);
        }
    }

    const NodeRows &m_node;
    const TestRules &m_rules;
    const RuleScorer m_scorer;
    Leaderboard &m_board;
    Amounts m_known;
    Amounts m_inside;
    Amounts m_outside;
    double m_mostCovered;
    double m_leastCovered;
    ColumnIndex m_column = 0;
};

void sweepColumns(const NodeRows &node, const TestRules &rules, const RuleScorer &scorer,
                  std::span<const ColumnIndex> columns, Leaderboard &board, const Task &task)
{
    const auto sweepAll = [&](const auto &zeros) {
        ColumnSweep sweep(node, rules, scorer, board, zeros);
        for (const ColumnIndex column : columns) {
            task.checkpoint();
            sweep.run(column);
        }
    };
    if (node.slotCount() == 2)
        sweepAll(std::array<double, 2>());
    else
        sweepAll(std::vector<double>(node.slotCount()));
}

} // namespace

TestSearch::TestSearch(const Dataset &data, const TestRules &rules, RowSpan rows)
    : m_data(data), m_rules(rules), m_columns(data.schema().predictors())
{
    if (rules.target && RuleScorer::needsTwoSlots(rules)) {
        // Only the target's weight is asked for, and the node has it.
        moveTo(rows);
        std::vector<double> weights(data.schema().classCount());
        weights[*rules.target] = m_node.totals().front();
        m_start = ClassCounts(std::move(weights));
    } else {
        m_start = fitPredictor(data, rows);
        m_node.assign(data, rows, m_start);
    }
    m_startWeight = m_node.weight();
}

void TestSearch::moveTo(RowSpan rows)
{
    if (m_rules.target && RuleScorer::needsTwoSlots(m_rules))
        m_node.assignAgainstRest(m_data, rows, *m_rules.target);
    else
        m_node.assign(m_data, rows, fitPredictor(m_data, rows));
}

Coverage TestSearch::coverage() const
{
    if (m_node.size() == 0 || m_node.hasNumericClass())
        return {0, m_node.weight()};
    const std::size_t slot = scorer().positiveSlot(m_node.totals());
    const bool isPresent = !m_rules.target || m_rules.isPositive(m_node.classOfSlot()[slot]);
    return {isPresent ? m_node.totals()[slot] : 0, m_node.weight()};
}

bool TestSearch::isSettled() const
{
    if (m_node.hasNumericClass())
        return m_node.spread().deviation == 0;
    return coverage().positive == 0 ||
           std::ranges::count_if(m_node.totals(), [](double weight) { return weight > 0; }) < 2;
}

std::vector<ColumnIndex> TestSearch::openColumns(std::span<const Term> terms) const
{
    std::vector<ColumnIndex> columns = m_columns;
    for (const Term &term : terms)
        if (std::holds_alternative<AmongLabels>(term.condition.test) && !term.condition.negated)
            std::erase(columns, term.condition.column);
    return columns;
}

std::vector<RankedTest> TestSearch::best(std::span<const Term> terms, std::size_t count, double bar,
                                         const Task &task) const
{
    constexpr std::size_t cellsWorthSharing = 6000;
    constexpr std::size_t mostParts = 8;
    const std::vector<ColumnIndex> columns = openColumns(terms);
    const RuleScorer scoring = scorer();
    Leaderboard board(count, bar);
    const std::size_t parts =
        std::min({m_node.size() * columns.size() / cellsWorthSharing + 1, columns.size(), mostParts});
    if (parts <= 1) {
        sweepColumns(m_node, m_rules, scoring, columns, board, task);
        return board.tests();
    }
    std::vector<Leaderboard> boards(parts, board);
    forEachInParallel(parts, task.silent(), [&](std::size_t part) {
        const std::size_t first = part * columns.size() / parts;
        Leaderboard own(count, bar);
        sweepColumns(m_node, m_rules, scoring,
                     std::span(columns).subspan(first, (part + 1) * columns.size() / parts - first), own,
                     task);
        boards[part] = std::move(own);
    });
    for (const Leaderboard &part : boards)
        for (const RankedTest &test : part.tests())
            board.add(test);
    return board.tests();
}

std::vector<RankedTest> TestSearch::bestOn(ColumnIndex column, std::size_t count) const
{
    Leaderboard board(count, -HUGE_VAL);
    sweepColumns(m_node, m_rules, scorer(), {&column, 1}, board, {});
    return board.tests();
}

Term TestSearch::termOf(const RankedTest &test) const
{
    if (test.form == Form::Equal || test.form == Form::Unequal)
        return {{test.column, AmongLabels{{test.below - 1}}, test.form == Form::Unequal}};
    const std::vector<double> &values = m_data.column(test.column).ranks().values();
    const double above = values[test.above];
    const double below = test.below == missingCode ? above : values[test.below];
    const bool isBelow = test.form == Form::Below;
    const Bound bound = m_rules.liesOnValues ? Bound{{isBelow ? below : above, below, above}, true}
                                             : Bound{thresholdBetween(below, above, TiesGo::Below), isBelow};
    return {{test.column, isBelow ? InRange{std::nullopt, bound} : InRange{bound, std::nullopt}}};
}

} // namespace coppice
