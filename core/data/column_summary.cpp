#include "core/data/column_summary.h"

#include "core/data/spread.h"
#include "core/support/parallel.h"

namespace coppice {
namespace {

void summariseNumbers(const Column &column, RowSpan rows, ColumnSummary &summary)
{
    const Spread spread = weightedSpread([&](auto visit) {
        for (const WeightedRow &row : rows)
            if (const double cell = column[row.row]; !isMissing(cell))
                visit(cell, row.weight);
    });
    if (spread.weight <= 0)
        return;
    summary.mean = static_cast<double>(spread.mean);
    summary.deviation = static_cast<double>(spread.deviation);
}

} // namespace

ColumnSummary summarise(const Dataset &data, RowSpan rows, ColumnIndex column)
{
    const Attribute &attribute = data.schema()[column];
    ColumnSummary summary{.labelCounts = std::vector<std::size_t>(attribute.labels.size())};
    for (const WeightedRow &row : rows) {
        const double cell = data.cell(row.row, column);
        if (isMissing(cell)) {
            ++summary.missing;
        } else if (!attribute.hasLabels()) {
            summary.minimum = std::fmin(summary.minimum, cell);
            summary.maximum = std::fmax(summary.maximum, cell);
        } else if (summary.labelCounts[static_cast<LabelIndex>(cell)]++ == 0) {
            ++summary.distinct;
        }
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
