#include "core/model/rule_set.h"

#include <algorithm>
#include <cmath>

namespace coppice {
namespace {

constexpr double negligibleShare = 1e-6;

/// Gives up once the sum is beyond the limit.
double squaredDistance(const Rule &rule, const RulePolicy &policy, std::span<const double> cells,
                       double limit)
{
    double sum = 0;
    for (auto term = rule.terms.begin(); term != rule.terms.end() && sum <= limit; ++term) {
        const Condition &condition = term->condition;
        const double cell = cells[condition.column];
        if (isMissing(cell) || condition.holdsFor(cell) == Truth::True)
            continue;
        const ColumnScale scale = policy.scales.empty() ? ColumnScale() : policy.scales[condition.column];
        double distance = scale.weight;
        if (const auto *range = std::get_if<InRange>(&condition.test);
            range && !condition.negated && scale.range > 0)
            distance = scale.distanceOf(
                cell -
                (range->isBelow(cell) ? range->lower : range->upper).value_or(Bound()).threshold.value);
        sum += distance * distance;
    }
    return sum;
}

void findNearest(const RuleList &list, const Dataset &data, RowIndex row, std::vector<Firing> &nearest)
{
    thread_local std::vector<double> cells;
    cells.resize(data.columnCount());
    for (ColumnIndex column = 0; column < cells.size(); ++column)
        cells[column] = data.cell(row, column);
    double least = HUGE_VAL;
    for (RuleIndex rule = 0; rule < list.rules.size(); ++rule) {
        if (list.rules[rule].depth > 0 || !list.rules[rule].enabled)
            continue;
        const double distance = squaredDistance(list.rules[rule], list.policy, cells, least);
        if (distance < least)
            nearest.clear();
        if (distance <= least)
            nearest.push_back({rule, 1});
        least = std::min(least, distance);
    }
}

void normalise(std::vector<Firing> &firings)
{
    double total = 0;
    for (const Firing &firing : firings)
        total += firing.share;
    for (Firing &firing : firings)
        firing.share = total > 0 ? firing.share / total : 1 / static_cast<double>(firings.size());
}

/// Each rule takes its share of what the earlier ones have left.
void decideInOrder(const RuleList &list, std::vector<Firing> &firings)
{
    double left = 1;
    for (Firing &firing : firings) {
        firing.share = left > negligibleShare && firing.share > negligibleShare ? left * firing.share : 0;
        left -= firing.share;
    }
    std::erase_if(firings, [](const Firing &firing) { return firing.share == 0; });
    if (left > negligibleShare && list.hasDefault())
        firings.push_back({list.otherwiseIndex(), left});
    else if (left > negligibleShare)
        normalise(firings);
}

double accuracyOf(const Rule &rule)
{
    if (rule.weight <= 0)
        return -HUGE_VAL;
    const auto *constant = std::get_if<Constant>(&rule.predictor);
    return constant ? -constant->deviation : 1 - rule.errors() / rule.weight;
}

void decideAmong(const RuleList &list, std::vector<Firing> &firings)
{

    const auto weightOf = [&](const Firing &firing) { return firing.share * list[firing.rule].weight; };
    const auto differs = [&](const Firing &firing) {
        return list[firing.rule].prediction() != list[firings.front().rule].prediction();
    };
    switch (list.policy.conflict) {
    case Conflict::First:
        decideInOrder(list, firings);
        return;
    case Conflict::Widest:
    case Conflict::MostAccurate:
        firings = {
            std::ranges::max(firings, {}, [&](const Firing &firing) { return meritOf(list, firing); })};
        break;
    case Conflict::Vote:
        for (Firing &firing : firings)
            firing.share = weightOf(firing);
        break;
    case Conflict::NoAnswer:
        if (std::ranges::any_of(firings, differs))
            firings.clear();
        break;
    case Conflict::Average:
        break;
    }
    normalise(firings);
}

} // namespace

std::array<double, 3> meritOf(const RuleList &list, const Firing &firing)
{
    const Rule &rule = list[firing.rule];
    if (list.policy.conflict == Conflict::MostAccurate)
        return {firing.share, accuracyOf(rule), rule.weight};
    return {list.policy.conflict == Conflict::Widest ? firing.share * (rule.weight - rule.errors()) : 0};
}

void Ruling::offer(Firing firing, RuleIndex parent)
{
    if (parent == noRule ? firing.share > 0
                         : firing.share == 1 && std::ranges::binary_search(fired, parent, {}, &Firing::rule))
        fired.push_back(firing);
}

void Ruling::settle(const RuleList &list, const Dataset &data, RowIndex row)
{
    claiming.clear();
    for (std::size_t next = 0; next < fired.size();) {
        // The first exception that fires comes straight after its rule.
        Firing claim = fired[next++];
        for (; next < fired.size() && list[fired[next].rule].depth > list[claim.rule].depth; ++next)
            claim.rule = fired[next].rule;
        claiming.push_back(claim);
        while (next < fired.size() && list[fired[next].rule].depth > 0)
            ++next;
    }
    deciding = claiming;
    if (deciding.empty() && list.policy.unmatched == Unmatched::Nearest)
        findNearest(list, data, row, deciding);
    if (!deciding.empty())
        decideAmong(list, deciding);
    else if (list.policy.unmatched != Unmatched::NoAnswer)
        deciding.push_back({list.otherwiseIndex(), 1});
}

void Ruling::answer(const RuleList &list, const Dataset &data, RowIndex row, std::span<double> answer) const
{
    const bool isNumeric = std::holds_alternative<Constant>(list.otherwise.predictor);
    std::ranges::fill(answer, isNumeric && deciding.empty() ? missingValue : 0);
    for (const auto &[index, share] : deciding) {
        if (const Rule &rule = list[index]; rule.formula && !rule.conclusion)
            addAnswer(*rule.formula, data, row, share, answer);
        else
            addAnswer(rule.predictor, rule.conclusion, list.policy.estimate, share, answer);
    }
}

RuleSet::RuleSet(RuleList parts)
{
    m_shared->parents = parentsOf(parts.rules);
    m_shared->parts = std::move(parts);
}

void RuleSet::judge(const Dataset &data, RowIndex row, Ruling &ruling) const
{
    judge(data, row, ruling, false);
}

void RuleSet::judge(const Dataset &data, RowIndex row, Ruling &ruling, bool stopsAtFirst) const
{
    std::call_once(m_shared->sifted, [this] { m_shared->sieve.emplace(rules()); });
    ruling.fired.clear();
    bool isTaken = false;
    // NOLINTNEXTLINE(bugprone-unchecked-optional-access): made just above.
    m_shared->sieve->forEachCandidate(data, row, [&](RuleIndex rule) {
        const RuleIndex parent = m_shared->parents[rule];
        if (isTaken && parent == noRule)
            return false;
        const double share = rules()[rule].shareOf(data, row);
        ruling.offer({rule, share}, parent);
        isTaken = isTaken || (stopsAtFirst && share == 1 && parent == noRule);
        return true;
    });
    ruling.settle(parts(), data, row);
}

void RuleSet::predict(const Dataset &data, RowIndex row, std::span<double> answer) const
{
    thread_local Ruling ruling;
    judge(data, row, ruling, policy().conflict == Conflict::First);
    ruling.answer(parts(), data, row, answer);
}

} // namespace coppice
