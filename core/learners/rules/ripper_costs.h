#pragma once

#include "core/data/row_set.h"
#include "core/learners/rules/description_length.h"
#include "core/model/rule.h"

#include <optional>

namespace coppice {

/// One of a class's rules, with all the rows of the pool that it covers.
struct CoveringRule {
    std::size_t length = 0;
    RowSet rows;
};
using CoveringRules = std::vector<const CoveringRule *>;

/// The description lengths, in bits, by which RIPPER judges one class's rules on that class's pool of rows.
class RipperCosts {
public:
    /// `possibleTests` and `classShare` come from all the training rows.
    RipperCosts(const Dataset &data, RowSpan pool, LabelIndex label, double possibleTests, double classShare,
                bool checksErrors);

    CoveringRule coverOf(const Terms &terms) const;

    /// For each rule, the rows that it is the first to cover.
    std::vector<Coverage> ownRows(const CoveringRules &rules) const;

    double ofEmptyList() const { return exceptionBits(m_uncovered, m_classShare); }

    /// What the rule at this position adds to the list's length, if the rules after it that no longer pay
    /// are deleted.
    double relativeLength(CoveringRules rules, std::size_t position) const;

    /// From the last to the first, the rules that do not pay for themselves, with the bits that each wastes.
    std::vector<std::pair<std::size_t, double>> deletable(const CoveringRules &rules) const;

private:
    double ofRule(std::size_t length) const;
    ListTotals totalsOf(std::span<const Coverage> own) const;
    std::optional<double> tryDeleting(ListTotals &totals, Coverage own, std::size_t length) const;
    double outlook(const CoveringRules &rules, std::size_t from) const;

    const Dataset &m_data;
    RowWeights m_pool;
    RowSet m_positives;
    ListTotals m_uncovered;
    double m_possibleTests;
    double m_classShare;
    bool m_checksErrors;
};

/// The number of different tests that rules could have on these rows.
double countPossibleTests(const Dataset &data, RowSpan rows);

} // namespace coppice
