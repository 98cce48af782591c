#include "core/model/sparse_points.h"

#include <algorithm>
#include <cmath>

namespace coppice {

void SparsePoints::addColumn(std::span<const double> cells, double unit)
{
    std::vector<Entry> &entries = m_columns.emplace_back();
    for (std::uint32_t point = 0; point < cells.size(); ++point)
        if (cells[point] != 0)
            entries.push_back({point, cells[point] * unit});
}

std::vector<NearPoint> SparsePoints::nearest(std::span<const Axis> axes, double power,
                                             std::size_t wanted) const
{
    std::vector<double> sums(m_count);
    for (std::size_t column = 0; column < axes.size(); ++column) {
        const auto termOf = [power, axis = axes[column]](double value) {
            const double gap = axis.gapOf(value) * axis.weight;
            if (power == 2)
                return gap * gap;
            return power == 1 ? gap : std::pow(gap, power);
        };
        const double ofZero = termOf(0);
        auto next = sums.begin();
        const auto passZeros = [&](auto end) {
            if (ofZero != 0)
                std::transform(next, end, next, [ofZero](double sum) { return sum + ofZero; });
        };
        for (const auto &[point, value] : m_columns[column]) {
            passZeros(sums.begin() + point);
            sums[point] += termOf(value);
            next = sums.begin() + point + 1;
        }
        passZeros(sums.end());
    }
    std::vector<NearPoint> found;
    double reach = HUGE_VAL;
    for (std::uint32_t point = 0; point < m_count; ++point) {
        if (sums[point] <= reach)
            found.push_back({sums[point], point});
        if (sums[point] < reach)
            reach = keepNearest(found, wanted);
    }
    std::ranges::sort(found);
    return found;
}

} // namespace coppice
