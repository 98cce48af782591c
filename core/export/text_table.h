#pragma once

#include <string>
#include <vector>

namespace coppice {

using TextRow = std::vector<std::string>;

/// Lines up cells in columns. `alignment` has an 'l' or an 'r' for each; the last serves any further columns.
std::string alignedTable(const std::vector<TextRow> &rows, std::string_view alignment);

} // namespace coppice
