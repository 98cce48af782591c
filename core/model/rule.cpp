#include "core/model/rule.h"

#include <set>
#include <stdexcept>

namespace coppice {

void dropImpliedTerms(Terms &terms)
{
    std::multimap<ColumnIndex, std::size_t> kept;
    std::vector<bool> isDropped(terms.size());
    const auto absorbs = [&](std::size_t tighter, std::size_t looser) {
        if (!terms[tighter].condition.implies(terms[looser].condition))
            return false;
        terms[tighter].unknownShare *= terms[looser].unknownShare;
        isDropped[looser] = true;
        return true;
    };
    for (std::size_t term = 0; term < terms.size(); ++term) {
        auto [earlier, end] = kept.equal_range(terms[term].condition.column);
        while (earlier != end && !isDropped[term]) {
            if (absorbs(term, earlier->second))
                earlier = kept.erase(earlier);
            else if (!absorbs(earlier->second, term))
                ++earlier;
        }
        if (!isDropped[term])
            kept.emplace(terms[term].condition.column, term);
    }
    Terms needed;
    for (std::size_t term = 0; term < terms.size(); ++term)
        if (!isDropped[term])
            needed.push_back(std::move(terms[term]));
    terms = std::move(needed);
}

void Rule::fit(const Dataset &data, RowSpan rows)
{
    predictor = fitPredictor(data, rows);
    weight = totalWeight(rows);
}

double Rule::shareOf(const Dataset &data, RowIndex row) const
{
    double share = 1;
    for (auto term = terms.begin(); term != terms.end() && share > 0; ++term)
        share *= term->shareOf(data, row);
    return share;
}

double Rule::errors() const
{
    const auto *counts = std::get_if<ClassCounts>(&predictor);
    return counts != nullptr && weight > 0 ? counts->errorsOf(conclusion) : 0;
}

std::vector<ColumnIndex> columnsTestedBy(std::span<const Rule> rules)
{
    std::set<ColumnIndex> columns;
    for (const Rule &rule : rules)
        for (const Term &term : rule.terms)
            std::ranges::copy(term.condition.columns(), std::inserter(columns, columns.end()));
    return {columns.begin(), columns.end()};
}

std::vector<RuleIndex> parentsOf(std::span<const Rule> rules)
{
    std::vector<RuleIndex> parents;
    std::vector<RuleIndex> open;
    for (const Rule &rule : rules) {
        if (rule.depth > open.size())
            throw std::invalid_argument("An exception needs a rule before it.");
        open.resize(rule.depth);
        parents.push_back(open.empty() ? noRule : open.back());
        open.push_back(static_cast<RuleIndex>(parents.size() - 1));
    }
    return parents;
}

RuleIndex endOfExceptions(std::span<const Rule> rules, RuleIndex rule)
{
    RuleIndex end = rule + 1;
    while (end < rules.size() && rules[end].depth > rules[rule].depth)
        ++end;
    return end;
}

} // namespace coppice
