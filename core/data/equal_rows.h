#pragma once

#include "core/data/selection.h"

namespace coppice {

/// For each of the rows, the position among them of the first one that has the same cells in these columns.
std::vector<std::uint32_t> firstEqualRows(const Dataset &data, RowSpan rows,
                                          std::span<const ColumnIndex> columns, const Task &task = {});

} // namespace coppice
