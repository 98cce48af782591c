#include "core/learners/trees/feature_table.h"

#include <algorithm>
#include <array>
#include <cmath>

namespace coppice {
namespace {

/// With four sums, since each addition has to wait for the one before.
template <class TermAt>
double sumOfTerms(std::size_t count, TermAt termAt)
{
    std::array<double, 4> sums{};
    std::size_t i = 0;
    for (; i + sums.size() <= count; i += sums.size())
        for (std::size_t lane = 0; lane < sums.size(); ++lane)
            sums[lane] += termAt(i + lane);
    for (; i < count; ++i)
        sums[0] += termAt(i);
    return (sums[0] + sums[1]) + (sums[2] + sums[3]);
}

} // namespace

FeatureTable::FeatureTable(const Dataset &data, RowSpan rows, std::span<const Feature> features,
                           const Task &task)
    : m_rowCount(rows.size())
{
    m_cells.reserve(rows.size() * features.size());
    const double weight = totalWeight(rows);
    std::vector<double> ofCode;
    m_features.reserve(features.size());
    m_spreads.reserve(features.size());
    for (const Feature &feature : features) {
        task.checkpoint();
        m_cells.resize((m_features.size() + 1) * m_rowCount);
        double *const cells = m_cells.data() + m_features.size() * m_rowCount;
        const RankedColumn &ranks = data.column(feature.column).ranks();
        double largest = 0;
        // Looking a label up in a group is slow, so it is done once for each.
        const bool isLookedUp = !feature.labels.empty() && ranks.codeCount() < rows.size();
        ofCode.resize(isLookedUp ? ranks.codeCount() : 0);
        for (std::size_t code = 0; code < ofCode.size(); ++code)
            ofCode[code] = feature.of(ranks.values()[code]);
        ranks.withCodes([&, values = ranks.values().data()](const auto *codes) {
            for (std::size_t i = 0; i < rows.size(); ++i) {
                cells[i] = isLookedUp ? ofCode[codes[rows[i].row]] : feature.of(values[codes[rows[i].row]]);
                largest = std::max(largest, std::abs(cells[i]));
            }
        });
        if (!std::isnormal(largest))
            continue;

        // A power of two changes no digit, and keeps the squares from overflowing.
        const double unit = std::ldexp(1.0, -std::ilogb(largest));
        const double origin = cells[0] * unit;
        const double mean = origin + sumOfTerms(rows.size(), [&](std::size_t i) {
                                         return rows[i].weight * (cells[i] * unit - origin);
                                     }) / weight;
        const double deviation = std::sqrt(sumOfTerms(rows.size(),
                                                      [&](std::size_t i) {
                                                          cells[i] = cells[i] * unit - mean;
                                                          return rows[i].weight * cells[i] * cells[i];
                                                      }) /
                                           weight);
        if (!(deviation > 1e-14))
            continue;
        std::transform(cells, cells + m_rowCount, cells,
                       [factor = 1 / deviation](double cell) { return cell * factor; });
        m_features.push_back(feature);
        m_spreads.push_back(
            {weight, static_cast<long double>(mean) / unit, static_cast<long double>(deviation) / unit});
    }
    m_cells.resize(m_features.size() * m_rowCount);
}

LinearSum FeatureTable::inOwnUnits(long double constant, std::span<const double> coefficients,
                                   long double scale) const
{
    LinearSum sum;
    for (std::size_t index = 0; index < coefficients.size(); ++index) {
        if (coefficients[index] == 0)
            continue;
        constant -= coefficients[index] * meanOf(index) / deviationOf(index);
        sum.addends.push_back(
            {m_features[index], static_cast<double>(scale * coefficients[index] / deviationOf(index))});
    }
    sum.constant = static_cast<double>(scale * constant);
    return sum;
}

} // namespace coppice
