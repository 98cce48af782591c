#pragma once

#include "core/data/spread.h"
#include "core/model/linear_sum.h"
#include "core/split/working.h"
#include "core/support/task.h"

namespace coppice {

/// Some rows' features, each with a mean of 0 and a deviation of 1 by the rows' weights. A constant one is
/// left out.
class FeatureTable {
public:
    FeatureTable(const Dataset &data, RowSpan rows, std::span<const Feature> features, const Task &task = {});

    std::size_t rowCount() const { return m_rowCount; }
    std::size_t featureCount() const { return m_features.size(); }
    const Feature &feature(std::size_t index) const { return m_features[index]; }
    /// Feature by feature.
    const std::vector<double> &cells() const { return m_cells; }
    std::span<const double> operator[](std::size_t index) const
    {
        return std::span(m_cells).subspan(index * m_rowCount, m_rowCount);
    }

    long double meanOf(std::size_t index) const { return m_spreads[index].mean; }
    long double deviationOf(std::size_t index) const { return m_spreads[index].deviation; }

    /// A sum of the standardised features, times `scale`, as one of the features themselves. Zeros are left
    /// out.
    LinearSum inOwnUnits(long double constant, std::span<const double> coefficients,
                         long double scale = 1) const;

private:
    std::size_t m_rowCount;
    std::vector<Feature> m_features;
    std::vector<Spread> m_spreads;
    std::vector<double> m_cells;
};

} // namespace coppice
