#include "core/model/rule_sieve.h"

#include "core/support/overloaded.h"

#include <cmath>
#include <map>

namespace coppice {
namespace {

/// The values after which the condition's truth may change.
void addTurningPoints(const Condition &condition, std::vector<double> &points)
{
    const auto before = [](double value) { return std::nextafter(value, -HUGE_VAL); };
    if (const auto *set = std::get_if<AmongLabels>(&condition.test))
        for (const LabelIndex label : set->labels)
            points.insert(points.end(), {label - 1.0, label + 0.0});
    const auto *range = std::get_if<InRange>(&condition.test);
    if (range && range->lower)
        points.push_back(range->lower->inclusive ? before(range->lower->threshold.value)
                                                 : range->lower->threshold.value);
    if (range && range->upper)
        points.push_back(range->upper->inclusive ? range->upper->threshold.value
                                                 : before(range->upper->threshold.value));
}

} // namespace

RuleSieve::RuleSieve(std::span<const Rule> rules)
    : m_enabled((rules.size() + rulesInBlock - 1) / rulesInBlock)
{
    constexpr std::size_t testsWorthSifting = 8;
    std::map<ColumnIndex, Tests> testsOf;
    for (RuleIndex rule = 0; rule < rules.size(); ++rule) {
        m_enabled[rule / rulesInBlock][rule % rulesInBlock / 64] |= std::uint64_t{rules[rule].enabled}
                                                                    << rule % 64;
        for (const Term &term : rules[rule].terms)
            testsOf[term.condition.column].emplace_back(rule, &term);
    }
    std::vector<std::pair<ColumnIndex, Tests>> columns(testsOf.begin(), testsOf.end());
    std::ranges::stable_sort(columns, std::greater(),
                             [](const auto &column) { return column.second.size(); });
    for (const auto &[column, tests] : columns)
        if (tests.size() >= testsWorthSifting && m_columns.size() < mostColumns)
            m_columns.push_back(sort(column, tests));
}

RuleSieve::Buckets RuleSieve::sort(ColumnIndex column, const Tests &tests) const
{
    constexpr std::size_t mostTops = 48;
    std::vector<double> points;
    for (const auto &[rule, term] : tests)
        addTurningPoints(term->condition, points);
    std::ranges::sort(points);
    points.erase(std::ranges::unique(points).begin(), points.end());

    Buckets buckets{column};
    const std::size_t tops = std::min(points.size(), mostTops);
    for (std::size_t top = 0; top < tops; ++top)
        buckets.tops.push_back(points[top * points.size() / tops]);
    for (std::size_t bucket = 0; bucket < tops + 2; ++bucket) {
        buckets.blocks.insert(buckets.blocks.end(), m_enabled.begin(), m_enabled.end());
        Block *const line = &buckets.blocks[bucket * m_enabled.size()];
        for (const auto &[rule, term] : tests)
            line[rule / rulesInBlock][rule % rulesInBlock / 64] &=
                ~(std::uint64_t{!buckets.mayPass(*term, bucket)} << rule % 64);
    }
    return buckets;
}

bool RuleSieve::Buckets::mayPass(const Term &term, std::size_t bucket) const
{
    if (bucket > tops.size())
        return term.shareOf(missingValue) > 0;
    const double under = bucket == 0 ? -HUGE_VAL : tops[bucket - 1];
    const double top = bucket == tops.size() ? HUGE_VAL : tops[bucket];
    const bool negated = term.condition.negated;
    return std::visit(
        Overloaded{[&](const InRange &range) {
                       const double lowest = under == -HUGE_VAL ? under : std::nextafter(under, HUGE_VAL);
                       return negated ? range.isBelow(lowest) || range.isAbove(top)
                                      : !range.isAbove(lowest) && !range.isBelow(top);
                   },
                   [&](const AmongLabels &set) {
                       const auto after = [&](double value) {
                           return std::ranges::partition_point(
                               set.labels, [=](LabelIndex label) { return label <= value; });
                       };
                       const auto listed = static_cast<double>(after(top) - after(under));
                       return negated ? listed < top - under : listed > 0;
                   },
                   [&](const IsMissing &) { return negated; }, [](const auto &) { return true; }},
        term.condition.test);
}

} // namespace coppice
