#pragma once

#include "core/data/row_set.h"

namespace coppice {

/// Picks few columns of a matrix of 0 and 1, so that each row with a 1 has one in a picked column. A column
/// is given as the set of its rows. This is CLIP4's heuristic: of the uncovered rows with the fewest 1s, the
/// column that has most; then the one with most uncovered rows, and then the one with fewest covered rows.
std::vector<std::size_t> coverRows(std::span<const RowSet> columns);

} // namespace coppice
