#pragma once

#include <string>
#include <string_view>

namespace coppice {

/// Appends a text as one cell, in quotes if it would otherwise be cut or trimmed when read.
void appendCsvCell(std::string &line, std::string_view text);

/// Whether a spreadsheet might run this text, unless it is saved with an apostrophe before it.
inline bool needsFormulaGuard(std::string_view text)
{
    const std::size_t first = text.find_first_not_of('\'');
    return first != std::string_view::npos &&
           std::string_view("=+@-").find(text[first]) != std::string_view::npos;
}

inline std::string_view withoutFormulaGuard(std::string_view text)
{
    return text.starts_with('\'') && needsFormulaGuard(text) ? text.substr(1) : text;
}

} // namespace coppice
