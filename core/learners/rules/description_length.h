#pragma once

#include "core/split/significance.h"

namespace coppice {

/// How a list of rules for one class divides the weight of some rows.
struct ListTotals {
    double covered = 0;
    double uncovered = 0;
    double falsePositives = 0;
    double falseNegatives = 0;

    /// With one more rule, which is the first to cover these rows.
    ListTotals with(Coverage rule) const
    {
        return {covered + rule.total, uncovered - rule.total, falsePositives + rule.negative(),
                falseNegatives - rule.positive};
    }
    ListTotals without(Coverage rule) const { return with({-rule.positive, -rule.total}); }
};

/// The bits that say which `chosen` of `all` things are meant, if each is with this probability.
double subsetBits(double all, double chosen, double probability);

/// The bits that name the list's errors (Quinlan 1995), of which `falsePositiveShare` are expected to be
/// false positives.
double exceptionBits(const ListTotals &totals, double falsePositiveShare);

} // namespace coppice
