#include "core/model/point_index.h"

#include "core/support/vectors.h"

#include <array>
#include <limits>
#include <numeric>

namespace coppice {
namespace {

constexpr std::size_t lanes = 32;
using Sums = std::array<double, lanes>;

constexpr std::size_t blocksFor(std::size_t count)
{
    return (count + lanes - 1) / lanes;
}

/// Points are boxes of no size. Every step rises with the gap, so a box never comes out farther than a point
/// in it.
template <bool AreBoxes, class Raise>
[[gnu::always_inline]] inline Sums measureWith(std::span<const Axis> axes, const double *lows,
                                               const double *highs, Raise raise)
{
    Sums sums{};
    for (const Axis axis : axes) {
        for (std::size_t lane = 0; lane < lanes; ++lane) {
            double gap = 0;
            if constexpr (AreBoxes) {
                const double outside = std::max(lows[lane] - axis.centre, axis.centre - highs[lane]);
                const double beyond = std::max(outside, 0.0);
                gap = std::min(axis.offset + beyond * axis.scale, axis.ifMissing);
            } else {
                gap = axis.gapOf(lows[lane]);
            }
            sums[lane] += raise(gap * axis.weight);
        }
        lows += lanes;
        highs += lanes;
    }
    return sums;
}

/// Without `highs`, they are points.
COPPICE_VECTORISED Sums measureBlock(std::span<const Axis> axes, double power, const double *lows,
                                     const double *highs)
{
    const auto square = [](double gap) { return gap * gap; };
    const auto raise = [power](double gap) { return std::pow(gap, power); };
    if (power == 2)
        return highs ? measureWith<true>(axes, lows, highs, square)
                     : measureWith<false>(axes, lows, lows, square);
    if (power == 1)
        return highs ? measureWith<true>(axes, lows, highs, std::identity())
                     : measureWith<false>(axes, lows, lows, std::identity());
    return highs ? measureWith<true>(axes, lows, highs, raise) : measureWith<false>(axes, lows, lows, raise);
}

/// Judged on a sample, since it only decides how soon the search ends.
std::size_t widestColumn(std::span<const std::uint32_t> points, std::span<const std::vector<double>> columns,
                         std::span<const double> spans)
{
    const std::size_t stride = points.size() / lanes + 1;
    std::pair<double, std::size_t> widest{-1, 0};
    for (std::size_t column = 0; column < columns.size(); ++column) {
        double spread = 0;
        for (std::size_t i = stride; i < points.size(); i += stride) {
            const double gap =
                std::abs(columns[column][points[i]] - columns[column][points[i - stride]]) / spans[column];
            spread += isMissing(gap) ? 0 : std::min(gap * gap, 1.0);
        }
        widest = std::max(widest, {spread, column});
    }
    return widest.second;
}

std::vector<std::uint32_t> orderInBlocks(std::size_t count, std::span<const std::vector<double>> columns,
                                         std::span<const double> spans, const Task &task)
{
    std::vector<std::uint32_t> points(count);
    std::iota(points.begin(), points.end(), 0);
    std::vector<NearPoint> keyed;
    for (std::vector<std::span<std::uint32_t>> parts{points}; !parts.empty() && !columns.empty();) {
        const std::span<std::uint32_t> part = parts.back();
        parts.pop_back();
        if (part.size() <= lanes)
            continue;
        task.checkpoint();
        const std::vector<double> &column = columns[widestColumn(part, columns, spans)];
        keyed.clear();
        for (const std::uint32_t point : part)
            keyed.push_back({isMissing(column[point]) ? HUGE_VAL : column[point], point});
        const std::size_t half = blocksFor(part.size()) / 2 * lanes;
        std::ranges::nth_element(keyed, keyed.begin() + static_cast<std::ptrdiff_t>(half), {},
                                 &NearPoint::sum);
        std::ranges::transform(keyed, part.begin(), &NearPoint::point);
        parts.insert(parts.end(), {part.first(half), part.subspan(half)});
    }
    return points;
}

} // namespace

double keepNearest(std::vector<NearPoint> &found, std::size_t wanted)
{
    if (found.size() < wanted)
        return HUGE_VAL;
    std::ranges::nth_element(found, found.begin() + static_cast<std::ptrdiff_t>(wanted - 1));
    const double reach = found[wanted - 1].sum;
    std::erase_if(found, [reach](const NearPoint &near) { return near.sum > reach; });
    return reach;
}

PointIndex::PointIndex(std::size_t count, std::span<const std::vector<double>> columns,
                       std::span<const double> spans, const Task &task)
    : m_count(count),
      m_points(orderInBlocks(count, columns, spans, task)),
      m_lows(blocksFor(blocksFor(count)) * lanes * columns.size()),
      m_highs(m_lows.size())
{
    const auto placeOf = [&](std::size_t item, std::size_t column) {
        return (item / lanes * columns.size() + column) * lanes + item % lanes;
    };
    m_values.reserve(blocksFor(count) * lanes * columns.size());
    for (std::size_t block = 0; block < blocksFor(count); ++block) {
        task.checkpoint();
        m_values.resize((block + 1) * lanes * columns.size());
        for (std::size_t column = 0; column < columns.size(); ++column) {
            double low = std::numeric_limits<double>::max();
            double high = -low;
            for (std::size_t item = block * lanes; item < std::min(count, (block + 1) * lanes); ++item) {
                const double value = m_values[placeOf(item, column)] = columns[column][m_points[item]];
                low = std::min(low, value);
                high = std::max(high, value);
            }
            m_lows[placeOf(block, column)] = low;
            m_highs[placeOf(block, column)] = high;
        }
    }
}

std::vector<NearPoint> PointIndex::nearest(std::span<const Axis> axes, double power, std::size_t wanted) const
{
    const std::size_t blockSize = lanes * axes.size();
    thread_local std::vector<double> bounds;
    bounds.clear();
    for (std::size_t group = 0; group < blocksFor(blocksFor(m_count)); ++group) {
        const Sums sums =
            measureBlock(axes, power, m_lows.data() + group * blockSize, m_highs.data() + group * blockSize);
        bounds.insert(bounds.end(), sums.begin(), sums.end());
    }
    bounds.resize(blocksFor(m_count));

    std::vector<NearPoint> found;
    double reach = HUGE_VAL;
    const auto search = [&](std::size_t block) {
        const Sums sums = measureBlock(axes, power, m_values.data() + block * blockSize, nullptr);
        bool isNearer = false;
        for (std::size_t lane = 0; lane < std::min(lanes, m_count - block * lanes); ++lane) {
            if (sums[lane] <= reach) {
                found.push_back({sums[lane], m_points[block * lanes + lane]});
                isNearer = isNearer || sums[lane] < reach;
            }
        }
        if (isNearer)
            reach = keepNearest(found, wanted);
        bounds[block] = missingValue;
    };
    if (bounds.empty())
        return found;
    // The nearer blocks come first, so that the reach has shrunk by the time that the others are asked.
    search(static_cast<std::size_t>(std::ranges::min_element(bounds) - bounds.begin()));
    for (const double share : {0.25, 1.0})
        for (std::size_t block = 0; block < bounds.size(); ++block)
            if (bounds[block] <= share * reach)
                search(block);
    std::ranges::sort(found);
    return found;
}

} // namespace coppice
