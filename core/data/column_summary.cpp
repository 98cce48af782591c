#include "core/data/column_summary.h"

#include "core/support/parallel.h"

namespace coppice {
namespace {

void summariseNumbers(const Column &column, RowSpan rows, ColumnSummary &summary)
{
    const auto forEachKnown = [&](auto visit) {
        // Long doubles, so that sums of the largest doubles do not overflow.
        for (const WeightedRow &row : rows)
            if (const double cell = column[row.row]; !isMissing(cell))
                visit(cell, static_cast<long double>(row.weight));
    };
    long double weight = 0;
    long double sum = 0;
    forEachKnown([&](double cell, long double rowWeight) {
        summary.minimum = std::fmin(summary.minimum, cell);
        summary.maximum = std::fmax(summary.maximum, cell);
        weight += rowWeight;
        sum += rowWeight * cell;
    });
    if (weight <= 0)
        return;
    const long double mean = sum / weight;
    long double squares = 0;
    forEachKnown(
        [&](double cell, long double rowWeight) { squares += rowWeight * (cell - mean) * (cell - mean); });
    summary.mean = static_cast<double>(mean);
    summary.deviation = weight > 1 ? static_cast<double>(std::sqrt(squares / (weight - 1))) : 0;
}

} // namespace

ColumnSummary summarise(const Dataset &data, RowSpan rows, ColumnIndex column)
{
    const Attribute &attribute = data.schema()[column];
    ColumnSummary summary{.labelCounts = std::vector<std::size_t>(attribute.labels.size())};
    for (const WeightedRow &row : rows) {
        const double cell = data.cell(row.row, column);
        if (isMissing(cell))
            ++summary.missing;
        else if (attribute.hasLabels() && summary.labelCounts[static_cast<LabelIndex>(cell)]++ == 0)
            ++summary.distinct;
    }
    if (!attribute.hasLabels())
        summariseNumbers(data.column(column), rows, summary);
    return summary;
}

std::vector<ColumnSummary> summariseColumns(const Dataset &data, const Task &task)
{
    const Selection rows = allRows(data);
    std::vector<ColumnSummary> summaries(data.columnCount());
    forEachInParallel(summaries.size(), task, [&](std::size_t column) {
        summaries[column] = summarise(data, rows, static_cast<ColumnIndex>(column));
    });
    return summaries;
}

} // namespace coppice
