#include "core/learners/rules/ripper_costs.h"

#include "core/model/coverage.h"
#include "core/split/rule_measures.h"

#include <numeric>

namespace coppice {

RipperCosts::RipperCosts(const Dataset &data, RowSpan pool, LabelIndex label, double possibleTests,
                         double classShare, bool checksErrors)
    : m_data(data),
      m_pool(data, pool),
      m_positives(m_pool.withClass(data, label)),
      m_uncovered{.uncovered = m_pool.of(m_pool.all()), .falseNegatives = m_pool.of(m_positives)},
      m_possibleTests(possibleTests),
      m_classShare(classShare),
      m_checksErrors(checksErrors)
{
}

CoveringRule RipperCosts::coverOf(const Terms &terms) const
{
    return {terms.size(), coveredSet(m_data, m_pool.all(), terms)};
}

std::vector<Coverage> RipperCosts::ownRows(const CoveringRules &rules) const
{
    std::vector<Coverage> own;
    RowSet left = m_pool.all();
    RowSet positivesLeft = m_positives;
    for (const CoveringRule *rule : rules) {
        own.push_back({m_pool.ofCommon(rule->rows, positivesLeft), m_pool.ofCommon(rule->rows, left)});
        left -= rule->rows;
        positivesLeft -= rule->rows;
    }
    return own;
}

double RipperCosts::ofRule(std::size_t length) const
{
    if (length == 0)
        return 0;
    const auto tests = static_cast<double>(length);
    const double lengthBits = length > 1 ? lg(tests) + 2 * lg(lg(tests)) : 0;
    // Halved, since many tests say much the same.
    return 0.5 * (lengthBits + subsetBits(m_possibleTests, tests, tests / m_possibleTests));
}

ListTotals RipperCosts::totalsOf(std::span<const Coverage> own) const
{
    return std::accumulate(own.begin(), own.end(), m_uncovered,
                           [](const ListTotals &totals, Coverage rule) { return totals.with(rule); });
}

std::optional<double> RipperCosts::tryDeleting(ListTotals &totals, Coverage own, std::size_t length) const
{
    const ListTotals without = totals.without(own);
    const double saving =
        exceptionBits(totals, m_classShare) + ofRule(length) - exceptionBits(without, m_classShare);
    const bool errsTooOften =
        m_checksErrors && own.total > 0 && own.negative() / own.total > 0.5 - weightTolerance;
    if (saving <= -weightTolerance && !errsTooOften)
        return std::nullopt;
    totals = without;
    return saving;
}

double RipperCosts::outlook(const CoveringRules &rules, std::size_t from) const
{
    const std::vector<Coverage> own = ownRows(rules);
    ListTotals totals = totalsOf(own);
    double savings = 0;
    for (std::size_t rule = from; rule < rules.size(); ++rule)
        savings += tryDeleting(totals, own[rule], rules[rule]->length).value_or(0);
    // This counts part of each saving twice, as Weka does; its rules depend on it.
    return exceptionBits(totals, m_classShare) - savings;
}

double RipperCosts::relativeLength(CoveringRules rules, std::size_t position) const
{
    const double with = outlook(rules, position + 1) + ofRule(rules[position]->length);
    rules.erase(rules.begin() + static_cast<std::ptrdiff_t>(position));
    return with - outlook(rules, position);
}

std::vector<std::pair<std::size_t, double>> RipperCosts::deletable(const CoveringRules &rules) const
{
    const std::vector<Coverage> own = ownRows(rules);
    ListTotals totals = totalsOf(own);
    std::vector<std::pair<std::size_t, double>> found;
    for (std::size_t rule = rules.size(); rule-- > 0;)
        if (const auto saving = tryDeleting(totals, own[rule], rules[rule]->length))
            found.emplace_back(rule, *saving);
    return found;
}

double countPossibleTests(const Dataset &data, RowSpan rows)
{
    std::size_t tests = 0;
    for (const ColumnIndex column : data.schema().predictors())
        tests += data.schema()[column].hasLabels() ? data.schema()[column].labels.size()
                                                   : 2 * weighValues(data, rows, column).size();
    return static_cast<double>(tests);
}

} // namespace coppice
