#pragma once

#include <cstdint>

namespace coppice {

/// The weight of the rows that a rule covers, and of those among them that have its class: t and p.
struct Coverage {
    double positive = 0;
    double total = 0;

    double negative() const { return total - positive; }
    double accuracy() const { return total > 0 ? positive / total : 0; }
    double laplace() const { return (positive + 1) / (total + 2); }

    bool operator==(const Coverage &) const = default;
};

/// Whether rows picked by chance are put back.
enum class Drawing : std::uint8_t { Hypergeometric, Binomial };

/// The natural logarithm of the chance that as many rows as the rule covers, picked at random from `all`,
/// hold at least as many positives. If that is sure to be above `limit`, it may stop at any value that is.
double logChanceOfLuck(Coverage rule, Coverage all, Drawing drawing, double limit = 0);

} // namespace coppice
