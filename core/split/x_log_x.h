#pragma once

#include <cmath>
#include <cstdint>
#include <vector>

namespace coppice {

/// x·ln x, which is 0 at 0. Entropy is sums of it, and counts are mostly small whole numbers.
class XLogX {
public:
    static constexpr std::int32_t tableSize = 1 << 15;

    XLogX() : m_table(table().data()) {}

    double ofWhole(std::int32_t x) const { return m_table[x]; }

    double operator()(double x) const
    {
        if (x >= 0 && x < tableSize && static_cast<std::int32_t>(x) == x)
            return ofWhole(static_cast<std::int32_t>(x));
        return x > 0 ? x * std::log(x) : 0;
    }

private:
    static const std::vector<double> &table()
    {
        static const std::vector<double> values = [] {
            std::vector<double> filled(tableSize);
            for (std::size_t x = 1; x < filled.size(); ++x)
                filled[x] = static_cast<double>(x) * std::log(static_cast<double>(x));
            return filled;
        }();
        return values;
    }

    const double *m_table;
};

} // namespace coppice
