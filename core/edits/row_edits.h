#pragma once

#include "core/data/selection.h"

// Edits are pure: each returns a new version, which shares all that it can with the old one.

namespace coppice {

/// `count` rows of missing values, before the row `at`.
Dataset withRowsInserted(const Dataset &data, RowIndex at, RowIndex count);

/// `rows` are ascending.
Dataset withoutRows(const Dataset &data, std::span<const RowIndex> rows);
Dataset withRowWeights(const Dataset &data, std::span<const RowIndex> rows, double weight);

/// Takes each row's weight from a numeric column, which is then ignored. Throws an Error if a cell is no
/// weight.
Dataset withWeightsFrom(const Dataset &data, ColumnIndex column);

/// Stable, with labels in alphabetical order and missing values last.
Dataset sortedBy(const Dataset &data, ColumnIndex column, bool descending, const Task &task = {});

/// A table of just these rows, in this order and with these weights. A row may come more than once.
Dataset tableOfRows(const Dataset &data, RowSpan rows, const Task &task = {});

std::vector<RowIndex> indicesOf(RowSpan rows);

} // namespace coppice
