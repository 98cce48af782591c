#include "core/data/selection.h"

#include "core/support/radix_sort.h"

#include <bit>

namespace coppice {

Selection allRows(const Dataset &data)
{
    Selection rows(data.rowCount());
    RowIndex row = 0;
    data.parts().weights.forEach([&](double weight) {
        rows[row] = {row, weight};
        ++row;
    });
    return rows;
}

double totalWeight(RowSpan rows)
{
    // Four sums, since each addition has to wait for the one before.
    std::array<double, 4> sums{};
    for (; rows.size() >= sums.size(); rows = rows.subspan(sums.size()))
        for (std::size_t i = 0; i < sums.size(); ++i)
            sums[i] += rows[i].weight;
    for (const WeightedRow &row : rows)
        sums[0] += row.weight;
    return (sums[0] + sums[1]) + (sums[2] + sums[3]);
}

Selection labelledRows(const Dataset &data, RowSpan rows)
{
    Selection labelled;
    labelled.reserve(rows.size());
    const Column &classes = data.classColumn();
    std::ranges::copy_if(rows, std::back_inserter(labelled), [&](const WeightedRow &row) {
        return row.weight > 0 && !isMissing(classes[row.row]);
    });
    return labelled;
}

std::vector<WeighedValue> weighValues(const Dataset &data, RowSpan rows, ColumnIndex column)
{
    const RankedColumn &ranks = data.column(column).ranks();
    std::vector<double> weights(ranks.codeCount());
    ranks.withCodes([&](const auto *codes) {
        for (const WeightedRow &row : rows)
            weights[codes[row.row]] += row.weight;
    });
    std::vector<WeighedValue> values;
    for (Code code = 1; code < ranks.codeCount(); ++code)
        if (weights[code] > 0)
            values.push_back({ranks.values()[code], weights[code]});
    return values;
}

void sortByRow(Selection &rows)
{
    if (std::ranges::is_sorted(rows, {}, &WeightedRow::row))
        return;
    const auto bits = static_cast<int>(std::bit_width(std::ranges::max(rows, {}, &WeightedRow::row).row));
    Selection spare(rows.size());
    if (radixSort<WeightedRow>(rows, spare, bits, [](const WeightedRow &row) { return row.row; }).data() !=
        rows.data())
        rows.swap(spare);
}

} // namespace coppice
