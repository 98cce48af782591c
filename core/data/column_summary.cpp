#include "core/data/column_summary.h"

#include "core/support/parallel.h"

namespace coppice {
namespace {

void summariseNumbers(const Dataset &data, const Column &column, ColumnSummary &summary)
{
    const auto forEachKnown = [&](auto visit) {
        RowIndex row = 0;
        column.forEach([&](double cell) {
            // Long doubles, so that sums of the largest doubles do not overflow.
            if (!isMissing(cell))
                visit(cell, static_cast<long double>(data.weight(row)));
            ++row;
        });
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

ColumnSummary summarise(const Dataset &data, ColumnIndex column)
{
    const Attribute &attribute = data.schema()[column];
    ColumnSummary summary;
    data.column(column).forEach([&](double cell) { summary.missing += isMissing(cell) ? 1 : 0; });
    if (attribute.hasLabels()) {
        summary.labelCounts = data.column(column).countLabels(attribute.labels.size());
        summary.distinct =
            attribute.labels.size() - static_cast<std::size_t>(std::ranges::count(summary.labelCounts, 0));
    } else {
        summariseNumbers(data, data.column(column), summary);
    }
    return summary;
}

std::vector<ColumnSummary> summariseColumns(const Dataset &data, const Task &task)
{
    std::vector<ColumnSummary> summaries(data.columnCount());
    forEachInParallel(summaries.size(), task, [&](std::size_t column) {
        summaries[column] = summarise(data, static_cast<ColumnIndex>(column));
    });
    return summaries;
}

} // namespace coppice
