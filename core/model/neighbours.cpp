#include "core/model/neighbours.h"

#include <array>
#include <cmath>
#include <limits>

namespace coppice {

Neighbours::Neighbours(KeptRows parts)
{
    m_shared->parts = std::move(parts);
}

void Neighbours::prepare(const Task &task) const
{
    if (m_shared->isIndexed)
        return;
    const std::scoped_lock lock(m_shared->indexing);
    if (!m_shared->isIndexed)
        buildIndex(task);
    m_shared->isIndexed = true;
}

void Neighbours::buildIndex(const Task &task) const
{
    m_shared->ranges.clear();
    std::vector<std::vector<double>> columns;
    std::vector<double> spans;
    std::size_t zeros = 0;
    for (const KeptRows::Dimension &dimension : parts().dimensions)
        zeros += std::ranges::count(dimension.cells, 0.0);
    const bool isSparse = zeros > parts().rows.size() * parts().dimensions.size() / 10 * 9;
    SparsePoints sparse(parts().rows.size());
    for (const KeptRows::Dimension &dimension : parts().dimensions) {
        task.checkpoint();
        Range range{1, HUGE_VAL, -HUGE_VAL};
        for (const double cell : dimension.cells) {
            range.low = std::min(range.low, cell);
            range.high = std::max(range.high, cell);
        }
        if (range.low > range.high)
            range = {};
        if (const double largest = std::max(-range.low, range.high);
            !dimension.isNominal && std::isnormal(largest))
            range.unit = std::ldexp(1.0, -std::ilogb(largest));
        m_shared->ranges.push_back({range.unit, range.low * range.unit, range.high * range.unit});
        if (isSparse) {
            sparse.addColumn(dimension.cells, range.unit);
            continue;
        }
        for (double &cell : columns.emplace_back(dimension.cells))
            cell *= range.unit;
        const double span =
            parts().normalises ? m_shared->ranges.back().high - m_shared->ranges.back().low : range.unit;
        spans.push_back((dimension.isNominal || span == 0 ? 1 : span) / dimension.weight);
    }
    if (isSparse)
        m_shared->index = std::move(sparse);
    else
        m_shared->index.emplace<PointIndex>(parts().rows.size(), columns, spans, task);
}

Axis Neighbours::axisFor(std::size_t dimension, double cell) const
{
    constexpr double farthest = 1e100;
    const KeptRows::Dimension &own = parts().dimensions[dimension];
    if (own.isNominal)
        return isMissing(cell) ? Axis{.offset = 1, .weight = own.weight}
                               : Axis{.centre = cell, .scale = 1, .weight = own.weight};

    // The training rows' range is widened by this row alone, so that no other test row has any say.
    const Range &range = m_shared->ranges[dimension];
    const double value = std::clamp(cell * range.unit, -farthest, farthest);
    const double low = std::min(range.low, value);
    const double span = std::max(range.high, value) - low;
    const double scale = std::isnormal(span) ? 1 / span : 0;
    const double weight =
        parts().normalises ? own.weight : std::min(own.weight * span / range.unit, farthest);
    if (isMissing(cell))
        return {.centre = low + span / 2, .scale = scale, .offset = scale > 0 ? 0.5 : 1, .weight = weight};
    const double place = (value - low) * scale;
    return {.centre = value, .scale = scale, .ifMissing = std::max(place, 1 - place), .weight = weight};
}

std::vector<Neighbour> Neighbours::nearestTo(const Dataset &data, RowIndex row, std::size_t wanted) const
{
    prepare({});
    const KeptRows &kept = parts();
    thread_local std::vector<Axis> axes;
    axes.clear();
    double longest = 0;
    for (std::size_t dimension = 0; dimension < kept.dimensions.size(); ++dimension) {
        axes.push_back(axisFor(dimension, data.cell(row, kept.dimensions[dimension].column)));
        longest += kept.closeness == Closeness::Equal ? 0 : std::pow(axes.back().weight, kept.power);
    }
    std::vector<Neighbour> found;
    const auto search = [&](const auto &index) { return index.nearest(axes, kept.power, wanted); };
    for (const auto &[sum, point] : std::visit(search, m_shared->index)) {
        const double share =
            sum < longest ? std::pow(sum / longest, 1 / kept.power) : static_cast<double>(sum > 0);
        const std::array votes{1.0, 1 / (share + 0.001), 1 - share};
        found.push_back({point, std::pow(sum, 1 / kept.power),
                         kept.rows[point].weight * votes.at(static_cast<std::size_t>(kept.closeness))});
    }
    return found;
}

void Neighbours::vote(std::span<const Neighbour> voters, bool hasNominalClass, std::span<double> answer) const
{
    const KeptRows &kept = parts();
    double total = 0;
    for (const Neighbour &voter : voters)
        total += voter.vote;
    if (!hasNominalClass) {
        long double mean = 0;
        for (const Neighbour &voter : voters)
            mean += static_cast<long double>(kept.classes[voter.kept]) *
                    (total > 0 ? voter.vote / total : 1 / static_cast<double>(voters.size()));
        constexpr long double largest = std::numeric_limits<double>::max();
        answer.front() = static_cast<double>(std::clamp(mean, -largest, largest));
        return;
    }
    // Each class starts with a sliver of a vote, so that none is impossible.
    const double start = 1 / static_cast<double>(kept.rows.size());
    std::ranges::fill(answer, start);
    for (const Neighbour &voter : voters)
        answer[static_cast<std::size_t>(kept.classes[voter.kept])] += voter.vote;
    for (double &probability : answer)
        probability /= total + start * static_cast<double>(answer.size());
}

} // namespace coppice
