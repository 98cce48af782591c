#include "core/split/significance.h"

#include <boost/math/special_functions/gamma.hpp>

#include <algorithm>
#include <cmath>

namespace coppice {
namespace {

double logFactorial(double n)
{
    using namespace boost::math::policies;
    const auto compute = [](double x) {
        return boost::math::lgamma(x + 1, make_policy(promote_double<false>()));
    };
    static const std::vector<double> table = [&] {
        std::vector<double> filled(1 << 15);
        for (std::size_t i = 2; i < filled.size(); ++i)
            filled[i] = filled[i - 1] + std::log(static_cast<double>(i));
        return filled;
    }();
    n = std::max(n, 0.0);
    return n < static_cast<double>(table.size()) && n == std::floor(n) ? table[static_cast<std::size_t>(n)]
                                                                       : compute(n);
}

double logChoose(double n, double k)
{
    return logFactorial(n) - logFactorial(k) - logFactorial(n - k);
}

/// The logarithm of a series whose first term is given as one, and whose terms fall in the end. Library
/// distributions underflow on the tails that large tables give.
template <class Ratio>
double logOfSeries(double logFirst, double limit, Ratio ratioAfter)
{
    if (logFirst > limit)
        return std::min(logFirst, 0.0);
    double sum = 1;
    double term = 1;
    for (std::size_t done = 0; term > sum * 1e-16; ++done) {
        term *= std::max(ratioAfter(static_cast<double>(done)), 0.0);
        sum += term;
        // Only a tail that starts far below the mean grows like this, and that is a certainty.
        if (sum > 1e100)
            return 0;
    }
    return std::min(logFirst + std::log(sum), 0.0);
}

} // namespace

double logChanceOfLuck(Coverage rule, Coverage all, Drawing drawing, double limit)
{
    const double p = rule.positive;
    const double n = std::max(rule.negative(), 0.0);
    if (p <= 0 || all.negative() <= 0)
        return 0;
    if (drawing == Drawing::Hypergeometric)
        return logOfSeries(logChoose(all.positive, p) + logChoose(all.negative(), n) -
                               logChoose(all.total, rule.total),
                           limit, [&](double i) {
                               return std::max(all.positive - p - i, 0.0) * (n - i) /
                                      ((p + i + 1) * (all.negative() - n + i + 1));
                           });
    // The series of the incomplete beta function, which also holds for fractions of rows.
    const double q = all.accuracy();
    return logOfSeries(logChoose(rule.total, p) + p * std::log(q) + (n + 1) * std::log1p(-q), limit,
                       [&](double i) { return q * (rule.total + 1 + i) / (p + 1 + i); });
}

} // namespace coppice
