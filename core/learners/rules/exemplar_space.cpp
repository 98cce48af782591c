#include "core/learners/rules/exemplar_space.h"

#include "core/data/spread.h"
#include "core/split/measures.h"
#include "core/split/x_log_x.h"

#include <algorithm>
#include <limits>
#include <numbers>
#include <numeric>

namespace coppice {

ExemplarSpace::ExemplarSpace(const Dataset &data, RowSpan rows, std::size_t bins, const Task &task)
    : m_data(data), m_rows(rows), m_bins(bins), m_classWeights(data.schema().classCount())
{
    std::vector<ColumnIndex> columns = data.schema().predictors();
    const auto labelled = std::ranges::stable_partition(
        columns, [&](ColumnIndex column) { return !data.schema()[column].hasLabels(); });
    m_numeric.assign(columns.begin(), labelled.begin());
    m_values.resize(rows.size() * columns.size());
    m_isKnown.resize(m_values.size());
    for (const ColumnIndex column : columns) {
        task.checkpoint();
        const Attribute &attribute = data.schema()[column];
        const std::size_t values = attribute.hasLabels() ? attribute.labels.size() + 1 : bins;
        Dimension dimension{.column = column,
                            .firstWord = m_words,
                            .joint = std::vector<double>(values * m_classWeights.size()),
                            .ofBin = std::vector<double>(values),
                            .ofClass = m_classWeights};
        m_words += attribute.hasLabels() ? (values + 63) / 64 : 0;
        dimension.endWord = m_words;

        const auto forEachKnown = [&](const auto &visit) {
            for (const WeighedValue &known : weighValues(data, rows, column))
                visit(known.value, known.weight);
        };
        const double forMissing = attribute.hasLabels()
                                      ? static_cast<double>(values - 1)
                                      : static_cast<double>(weightedSpread(forEachKnown).mean);
        const double offset = attribute.hasLabels() ? static_cast<double>(64 * dimension.firstWord) : 0;
        for (std::size_t position = 0; position < rows.size(); ++position) {
            const double cell = data.cell(rows[position].row, column);
            const std::size_t at = position * columns.size() + m_dimensions.size();
            m_values[at] = offset + (isMissing(cell) ? forMissing : cell);
            m_isKnown[at] = isMissing(cell) ? 0 : 1;
        }
        m_dimensions.push_back(std::move(dimension));
    }
    for (const WeightedRow &row : rows)
        m_classes.push_back(static_cast<LabelIndex>(data.classColumn()[row.row]));
}

void ExemplarSpace::count(std::size_t dimension, std::size_t position)
{
    Dimension &own = m_dimensions[dimension];
    const double value = valueAt(position, dimension);
    const auto add = [&, xLogX = XLogX()](double &sum) {
        const double before = xLogX(sum);
        sum += m_rows[position].weight;
        return xLogX(sum) - before;
    };
    const auto countIn = [&](std::size_t bin) {
        own.jointTerms +=
            add(own.joint[bin * m_classWeights.size() + m_classes[position]]) - add(own.ofBin[bin]);
        own.ofClass[m_classes[position]] += m_rows[position].weight;
    };
    if (dimension >= numberCount()) {
        countIn(static_cast<std::size_t>(value) - 64 * own.firstWord);
        return;
    }
    const double place = own.binsRange > 0 ? std::clamp((value - own.binsFrom) / own.binsRange, 0.0, 1.0) *
                                                 static_cast<double>(m_bins)
                                           : 0;
    const std::size_t bin = std::min(static_cast<std::size_t>(place), m_bins - 1);
    countIn(bin);
    if (bin > 0 && place == static_cast<double>(bin))
        countIn(bin - 1);
}

void ExemplarSpace::see(std::size_t position)
{
    m_classWeights[m_classes[position]] += m_rows[position].weight;
    const double total = std::accumulate(m_classWeights.begin(), m_classWeights.end(), 0.0);
    std::vector<double> surprises;
    surprises.reserve(m_classWeights.size());
    for (const double weight : m_classWeights)
        surprises.push_back(weight > 0 ? std::log(total / weight) : 0);
    for (std::size_t dimension = 0; dimension < m_dimensions.size(); ++dimension) {
        Dimension &own = m_dimensions[dimension];
        if (dimension < numberCount()) {
            own.lowest = std::min(own.lowest, valueAt(position, dimension));
            own.highest = std::max(own.highest, valueAt(position, dimension));
            own.scale.range = std::min(own.highest - own.lowest, std::numeric_limits<double>::max());
        }
        // In a sorted column each row widens the range, so the bins are moved only every so often.
        if (own.binsRange != own.scale.range && position >= own.countedAt + own.countedAt / 128) {
            own.binsFrom = own.lowest;
            own.binsRange = own.scale.range;
            own.countedAt = position;
            own.jointTerms = 0;
            for (std::vector<double> *counts : {&own.joint, &own.ofBin, &own.ofClass})
                std::ranges::fill(*counts, 0);
            for (std::size_t earlier = 0; earlier < position; ++earlier)
                count(dimension, earlier);
        }
        count(dimension, position);
        const double nats =
            std::inner_product(surprises.begin(), surprises.end(), own.ofClass.begin(), own.jointTerms);
        own.scale.weight = std::sqrt(std::abs(nats) / (total * std::numbers::ln2));
    }
}

Box ExemplarSpace::boxOf(std::size_t position) const
{
    Box box{std::vector<double>(2 * numberCount()), std::vector<std::uint64_t>(m_words)};
    for (std::size_t bound = 0; bound < box.bounds.size(); ++bound)
        box.bounds[bound] = valueAt(position, bound / 2);
    stretch(box, position);
    return box;
}

void ExemplarSpace::stretch(Box &box, std::size_t position) const
{
    for (std::size_t dimension = 0; dimension < numberCount(); ++dimension) {
        box.bounds[2 * dimension] = std::min(box.bounds[2 * dimension], valueAt(position, dimension));
        box.bounds[2 * dimension + 1] = std::max(box.bounds[2 * dimension + 1], valueAt(position, dimension));
    }
    for (std::size_t dimension = numberCount(); dimension < m_dimensions.size(); ++dimension) {
        const auto bit = static_cast<std::size_t>(valueAt(position, dimension));
        box.labels[bit / 64] |= std::uint64_t{1} << bit % 64;
    }
}

bool ExemplarSpace::overlap(const Box &one, const Box &other) const
{
    // Several columns at a time, since a jump after each could not be predicted.
    constexpr std::size_t boundsAtOnce = 16;
    for (std::size_t first = 0; first < one.bounds.size(); first += boundsAtOnce) {
        double gap = 0;
        for (std::size_t low = first; low < std::min(first + boundsAtOnce, one.bounds.size()); low += 2)
            gap = std::max(
                {one.bounds[low] - other.bounds[low + 1], other.bounds[low] - one.bounds[low + 1], gap});
        if (gap > 0)
            return false;
    }
    return std::ranges::all_of(
        std::span(m_dimensions).subspan(numberCount()), [&](const Dimension &dimension) {
            std::uint64_t common = 0;
            for (std::size_t word = dimension.firstWord; word < dimension.endWord; ++word)
                common |= one.labels[word] & other.labels[word];
            return common != 0;
        });
}

double ExemplarSpace::squaredDistance(const Box &box, std::size_t position) const
{
    double sum = 0;
    for (std::size_t dimension = 0; dimension < m_dimensions.size(); ++dimension) {
        const double value = valueAt(position, dimension);
        const double gap =
            dimension < numberCount()
                ? std::max({box.bounds[2 * dimension] - value, value - box.bounds[2 * dimension + 1], 0.0})
                : static_cast<double>(!hasLabel(box, static_cast<std::size_t>(value)));
        const double distance = m_dimensions[dimension].scale.distanceOf(gap);
        sum += distance * distance * m_isKnown[position * m_dimensions.size() + dimension];
    }
    return sum;
}

Terms ExemplarSpace::termsOf(const Box &box) const
{
    const auto boundAt = [](double value) { return Bound{thresholdAt(value), true}; };
    Terms terms;
    for (std::size_t index = 0; index < m_dimensions.size(); ++index) {
        const Dimension &dimension = m_dimensions[index];
        if (index < numberCount()) {
            terms.push_back({{dimension.column,
                              InRange{boundAt(box.bounds[2 * index]), boundAt(box.bounds[2 * index + 1])}},
                             1});
            continue;
        }
        AmongLabels set;
        const std::size_t labels = m_data.schema()[dimension.column].labels.size();
        for (LabelIndex label = 0; label < labels; ++label)
            if (hasLabel(box, 64 * dimension.firstWord + label))
                set.labels.push_back(label);
        if (set.labels.empty())
            terms.push_back({{dimension.column, IsMissing()}});
        else if (set.labels.size() < labels)
            terms.push_back({{dimension.column, std::move(set)}, 1});
    }
    std::ranges::sort(terms, {}, [](const Term &term) { return term.condition.column; });
    return terms;
}

std::vector<ColumnScale> ExemplarSpace::scales() const
{
    std::vector<ColumnScale> scales(m_data.columnCount());
    for (const Dimension &dimension : m_dimensions)
        scales[dimension.column] = dimension.scale;
    return scales;
}

} // namespace coppice
