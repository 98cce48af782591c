#pragma once

#include <string>
#include <string_view>

namespace coppice {

/// Appends a text as one cell, in quotes if it would otherwise be cut or trimmed when read.
void appendCsvCell(std::string &line, std::string_view text);

} // namespace coppice
