#include "core/learners/rules/rule_simplifier.h"

#include "core/model/coverage.h"

#include <algorithm>
#include <cmath>
#include <ranges>

namespace coppice {
namespace {

/// The coverage without each term, and last that of the whole rule. `failing` has the rows that fail each
/// term.
std::vector<Coverage> coverageWithoutEach(std::span<const RowSet> failing, const RowWeights &weights,
                                          const RowSet &positives)
{
    RowSet failedOnce = weights.all() - weights.all();
    RowSet near = weights.all(); // The rows that fail at most one term.
    for (const RowSet &failed : failing) {
        const std::span<RowSet::Word> once = failedOnce.words();
        for (std::size_t word = 0; word < once.size(); ++word) {
            near.words()[word] &= ~(once[word] & failed.words()[word]);
            once[word] |= failed.words()[word];
        }
    }
    const RowSet covered = near - failedOnce;
    const RowSet nearPositives = near & positives;
    const Coverage whole{weights.ofCommon(covered, positives), weights.of(covered)};
    std::vector<Coverage> coverages;
    for (const RowSet &failed : failing)
        coverages.push_back({whole.positive + weights.ofCommon(failed, nearPositives),
                             whole.total + weights.ofCommon(failed, near)});
    coverages.push_back(whole);
    return coverages;
}

} // namespace

double RuleSimplifier::errorRateOf(Coverage coverage) const
{
    if (coverage.total < weightTolerance)
        return 1;
    const double errors = std::max(coverage.negative(), 0.0);
    return (errors + m_estimate.extraErrors(coverage.total, errors)) / coverage.total;
}

bool RuleSimplifier::isDispensable(Coverage with, Coverage without) const
{
    constexpr double rounding = 1e-12;
    return errorRateOf(without) <= errorRateOf(with) + rounding ||
           without.accuracy() >= with.accuracy() - rounding ||
           (m_fisherLevel &&
            logChanceOfLuck(with, without, Drawing::Hypergeometric) > std::log(*m_fisherLevel));
}

SimplifiedRule RuleSimplifier::operator()(Terms terms, const RowSet &positives) const
{
    std::vector<RowSet> failing;
    for (Term &term : terms) {
        term.unknownShare = 0;
        failing.push_back(m_weights.all() - coveredSet(m_data, m_weights.all(), {&term, 1}));
    }
    for (;;) {
        std::vector<Coverage> without = coverageWithoutEach(failing, m_weights, positives);
        const Coverage whole = without.back();
        without.pop_back();
        if (std::ranges::none_of(without, [&](Coverage other) { return isDispensable(whole, other); }))
            return {std::move(terms), whole, errorRateOf(whole)};
        const auto fromEnd = std::views::reverse(without);
        const std::ptrdiff_t dropped =
            fromEnd.end() -
            std::ranges::min_element(fromEnd, {}, [this](Coverage other) { return errorRateOf(other); }) - 1;
        terms.erase(terms.begin() + dropped);
        failing.erase(failing.begin() + dropped);
    }
}

} // namespace coppice
