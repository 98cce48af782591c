#pragma once

#include "core/data/dataset.h"

#include <span>
#include <vector>

namespace coppice {

/// A row, or the fraction of it that a missing value sent this way.
struct WeightedRow {
    RowIndex row;
    double weight;

    bool operator==(const WeightedRow &) const = default;
};

/// A fold, a node's rows or what the user picked: row numbers, never copies of the rows.
using Selection = std::vector<WeightedRow>;
using RowSpan = std::span<const WeightedRow>;

Selection allRows(const Dataset &data);
double totalWeight(RowSpan rows);

/// In the same order, without the rows that teach nothing: those with no class or no weight.
Selection labelledRows(const Dataset &data, RowSpan rows);

struct WeighedValue {
    double value;
    double weight;
};

/// The different values that these rows have in a column, ascending.
std::vector<WeighedValue> weighValues(const Dataset &data, RowSpan rows, ColumnIndex column);

/// Into the table's order, in which columns are read fastest.
void sortByRow(Selection &rows);

} // namespace coppice
