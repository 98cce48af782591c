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
    double total = 0;
    for (const WeightedRow &row : rows)
        total += row.weight;
    return total;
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
