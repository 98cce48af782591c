#pragma once

#include <cmath>

namespace coppice {

/// Long doubles, so that sums of the largest doubles do not overflow.
struct Spread {
    long double weight = 0;
    long double mean = 0;
    long double deviation = 0; ///< Of a sample: divided by the weight less one.
};

/// `forEachValue(visit)` calls `visit(value, weight)` for each value, and is itself called twice.
template <class ForEachValue>
Spread weightedSpread(const ForEachValue &forEachValue)
{
    Spread spread;
    long double sum = 0;
    forEachValue([&](double value, long double weight) {
        spread.weight += weight;
        sum += weight * value;
    });
    if (spread.weight <= 0)
        return spread;
    spread.mean = sum / spread.weight;
    long double squares = 0;
    forEachValue([&](double value, long double weight) {
        squares += weight * (value - spread.mean) * (value - spread.mean);
    });
    spread.deviation = spread.weight > 1 ? std::sqrt(squares / (spread.weight - 1)) : 0;
    return spread;
}

} // namespace coppice
