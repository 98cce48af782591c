#pragma once

#include "core/model/point_index.h"

namespace coppice {

/// Finds the nearest of points that are mostly 0, such as counts of words, where boxes rule nothing out. The
/// sums are a PointIndex's to the last digit, since they leave out only terms of 0.
class SparsePoints {
public:
    explicit SparsePoints(std::size_t count = 0) : m_count(count) {}

    /// Each cell is multiplied by the unit.
    void addColumn(std::span<const double> cells, double unit);

    std::vector<NearPoint> nearest(std::span<const Axis> axes, double power, std::size_t wanted) const;

private:
    struct Entry {
        std::uint32_t point;
        double value;
    };

    std::size_t m_count;
    std::vector<std::vector<Entry>> m_columns; ///< What is not 0.
};

} // namespace coppice
