#include "core/edits/row_edits.h"

#include "core/support/errors.h"
#include "core/support/parallel.h"
#include "core/support/radix_sort.h"
#include "core/support/text.h"

#include <fmt/format.h>

#include <numeric>

namespace coppice {
namespace {

/// Applies one rearrangement to every array that has an item for each row.
template <class Rearrange>
Dataset::Parts rearranged(const Dataset &data, Rearrange rearrange, const Task &task)
{
    Dataset::Parts parts = data.parts();
    forEachInParallel(parts.columns.size(), task,
                      [&](std::size_t i) { parts.columns[i] = parts.columns[i].rearranged(rearrange); });
    parts.weights = rearrange(parts.weights);
    parts.rowIds = rearrange(parts.rowIds);
    return parts;
}

bool isWeight(double weight)
{
    return weight >= 0 && weight <= largestRowWeight;
}

/// Each code's place in the sorted order.
std::vector<Code> placesOfCodes(const Attribute &attribute, Code codeCount, bool descending)
{
    std::vector<Code> order(codeCount - 1);
    std::iota(order.begin(), order.end(), 1);
    if (attribute.hasLabels()) {
        std::vector<std::string> folded = textsOf(attribute.labels);
        std::ranges::transform(folded, folded.begin(), lowerCase);
        std::ranges::stable_sort(order, {},
                                 [&](Code code) -> const std::string & { return folded[code - 1]; });
    }
    if (descending)
        std::ranges::reverse(order);
    order.push_back(missingCode);
    std::vector<Code> places(codeCount);
    for (Code place = 0; place < codeCount; ++place)
        places[order[place]] = place;
    return places;
}

} // namespace

Dataset withRowsInserted(const Dataset &data, RowIndex at, RowIndex count)
{
    Dataset::Parts parts = data.parts();
    const std::vector<double> blanks(count, missingValue);
    for (Column &column : parts.columns)
        column = column.spliced(at, 0, blanks);
    std::vector<RowId> ids(count);
    std::ranges::generate(ids, [&] { return static_cast<RowId>(parts.rowIdsUsed++); });
    parts.rowIds = parts.rowIds.spliced(at, 0, ids);
    parts.weights = parts.weights.spliced(at, 0, std::vector<double>(count, 1));
    return Dataset(std::move(parts));
}

Dataset withoutRows(const Dataset &data, std::span<const RowIndex> rows)
{
    return Dataset(rearranged(data, [rows](const auto &array) { return array.without(rows); }, {}));
}

Dataset withRowWeights(const Dataset &data, std::span<const RowIndex> rows, double weight)
{
    if (!isWeight(weight))
        throw Error(fmt::format("A weight is a number from 0 to {}.", largestRowWeight));
    Dataset::Parts parts = data.parts();
    parts.weights = parts.weights.updated(rows, [weight](std::size_t) { return weight; });
    return Dataset(std::move(parts));
}

Dataset withWeightsFrom(const Dataset &data, ColumnIndex column)
{
    Dataset::Parts parts = data.parts();
    Attribute &attribute = parts.schema.attributes[column];
    if (attribute.type != ColumnType::Numeric || column == parts.schema.classColumn)
        throw Error("Weights can be taken only from a numeric column other than the class.");
    std::vector<double> weights;
    data.column(column).forEach([&](double cell) {
        weights.push_back(cell);
        if (!isWeight(cell))
            throw Error(fmt::format("Row {} of {} is {}, which cannot be a weight.", weights.size(),
                                    inQuotes(attribute.name), isMissing(cell) ? "missing" : exactText(cell)));
    });
    parts.weights = ChunkedArray<double>(std::move(weights));
    attribute.ignored = true;
    return Dataset(std::move(parts));
}

Dataset sortedBy(const Dataset &data, ColumnIndex column, bool descending, const Task &task)
{
    const RankedColumn &ranks = data.column(column).ranks();
    const std::vector<Code> places = placesOfCodes(data.schema()[column], ranks.codeCount(), descending);
    std::vector<RowIndex> rows(data.rowCount());
    std::iota(rows.begin(), rows.end(), 0);
    std::vector<RowIndex> spare(rows.size());
    const std::span<const RowIndex> order = ranks.withCodes([&](const auto *codes) {
        return radixSort<RowIndex>(rows, spare, static_cast<int>(std::bit_width(ranks.codeCount())),
                                   [&](RowIndex row) { return places[codes[row]]; });
    });
    if (std::ranges::is_sorted(order))
        return data;
    return Dataset(rearranged(data, [order](const auto &array) { return array.gathered(order); }, task));
}

Dataset tableOfRows(const Dataset &data, RowSpan rows, const Task &task)
{
    const std::vector<RowIndex> order = indicesOf(rows);
    Dataset::Parts parts =
        rearranged(data, [&](const auto &array) { return array.gathered(std::span(order)); }, task);
    std::vector<double> weights(rows.size());
    std::ranges::transform(rows, weights.begin(), &WeightedRow::weight);
    parts.weights = ChunkedArray<double>(std::move(weights));
    parts.rowIds = {};
    return Dataset(std::move(parts));
}

std::vector<RowIndex> indicesOf(RowSpan rows)
{
    std::vector<RowIndex> indices(rows.size());
    std::ranges::transform(rows, indices.begin(), &WeightedRow::row);
    return indices;
}

} // namespace coppice
