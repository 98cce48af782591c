#pragma once

#include "core/data/types.h"
#include "core/support/task.h"

#include <algorithm>
#include <cmath>
#include <span>
#include <vector>

namespace coppice {

/// How far a row lies from a query along one column, from 0 to 1, and what that counts for.
struct Axis {
    double centre = 0;
    double scale = 0;
    double offset = 0;    ///< The gap is this plus the scaled distance from the centre, but at most 1.
    double ifMissing = 1; ///< The gap of a row that has no value.
    double weight = 1;

    double gapOf(double value) const
    {
        return isMissing(value) ? ifMissing : std::min(offset + std::abs(value - centre) * scale, 1.0);
    }
};

struct NearPoint {
    double sum; ///< Over the axes, of the weighted gap to the power.
    std::uint32_t point;
    auto operator<=>(const NearPoint &) const = default;
};

/// Leaves the nearest and their ties, and returns how far they reach.
double keepNearest(std::vector<NearPoint> &found, std::size_t wanted);

/// Finds the nearest of many points exactly. They lie in blocks of close points, each with a box round it, so
/// that most blocks are ruled out by their boxes; boxes and points alike are measured many at a time.
class PointIndex {
public:
    /// `columns` are equally long, and may have missing values. `spans` say how much of each makes a gap
    /// of 1.
    PointIndex(std::size_t count, std::span<const std::vector<double>> columns, std::span<const double> spans,
               const Task &task = {});

    /// The `wanted` nearest, and all others as near as the last of them; nearest first.
    std::vector<NearPoint> nearest(std::span<const Axis> axes, double power, std::size_t wanted) const;

private:
    std::size_t m_count;
    std::vector<std::uint32_t> m_points; ///< Block by block.
    std::vector<double> m_values;        ///< Block by block, and within a block column by column.
    std::vector<double> m_lows;          ///< The boxes, laid out in blocks as the points are.
    std::vector<double> m_highs;
};

} // namespace coppice
