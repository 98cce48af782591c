#pragma once

#include "core/data/selection.h"

namespace coppice {

/// Counts are of rows; the mean and the deviation are weighted.
struct ColumnSummary {
    std::size_t missing = 0;
    // Labels and text only.
    std::vector<std::size_t> labelCounts;
    std::size_t distinct = 0;

    // Numbers and dates only; missing if the column has no value.
    double minimum = missingValue;
    double maximum = missingValue;
    double mean = missingValue;
    double deviation = missingValue; ///< Of a sample: divided by the weight less one.
};

ColumnSummary summarise(const Dataset &data, RowSpan rows, ColumnIndex column);
std::vector<ColumnSummary> summariseColumns(const Dataset &data, const Task &task = {});

} // namespace coppice
