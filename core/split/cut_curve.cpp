#include "core/split/cut_curve.h"

#include "core/split/cut_scorers.h"

#include <algorithm>
#include <numeric>

namespace coppice {

CutCurve curveOfCuts(const NodeRows &node, const Candidate &candidate, const SearchRules &rules)
{
    constexpr std::size_t mostPoints = 400;
    const std::vector<double> &values = node.data().column(candidate.column).ranks().values();
    const ValueOrder order = orderByValue(node, candidate.column);
    std::vector<Code> codes;
    ContingencyTable table;
    table.reset(2, node.slotCount(), node.hasNumericClass());
    for (const Tally &tally : order.missing)
        table.missing()[tally.slot] += tally.amount;
    for (const Tally &tally : order.known) {
        table.branch(1)[tally.slot] += tally.amount;
        if (codes.empty() || codes.back() != tally.code)
            codes.push_back(tally.code);
    }

    const std::size_t reach = codes.size() <= 14 ? codes.size() : 3;
    const auto chosen =
        static_cast<std::size_t>(std::ranges::lower_bound(codes, candidate.below) - codes.begin());
    CutCurve curve{.measure = numeratorOf(rules.measure),
                   .hasLowerValues = chosen >= reach,
                   .hasHigherValues = chosen + reach + 1 < codes.size()};
    TableScorer scorer(table, curve.measure, rules.missing);
    auto tally = order.known.begin();
    for (std::size_t place = 0; place < codes.size(); ++place) {
        const bool isNear = place + reach > chosen && place <= chosen + reach;
        if (isNear)
            curve.nearCut.push_back({values[codes[place]], {}, place == chosen});
        for (; tally != order.known.end() && tally->code == codes[place]; ++tally) {
            scorer.move(*tally);
            if (isNear && !node.hasNumericClass())
                curve.nearCut.back().classes[node.classOfSlot()[tally->slot]] += tally->amount;
        }
        if (place + 1 < codes.size() && (place == chosen || place % (codes.size() / mostPoints + 1) == 0))
            curve.points.push_back(
                {std::midpoint(values[codes[place]], values[codes[place + 1]]), scorer.gain()});
        if (place == chosen && !curve.points.empty())
            curve.chosen = curve.points.back();
    }
    return curve;
}

} // namespace coppice
