#include "core/export/text_table.h"

#include <fmt/format.h>

#include <algorithm>

namespace coppice {

std::string alignedTable(const std::vector<TextRow> &rows, std::string_view alignment)
{
    const auto startsCharacter = [](char byte) {
        return (static_cast<unsigned char>(byte) & 0xC0U) != 0x80U;
    };
    std::vector<std::ptrdiff_t> widths;
    for (const TextRow &row : rows) {
        widths.resize(std::max(widths.size(), row.size()));
        for (std::size_t column = 0; column < row.size(); ++column)
            widths[column] = std::max(widths[column], std::ranges::count_if(row[column], startsCharacter));
    }
    std::string text;
    for (const TextRow &row : rows) {
        std::string line;
        for (std::size_t column = 0; column < row.size(); ++column) {
            const bool isLeft = alignment[std::min(column, alignment.size() - 1)] == 'l';
            line += isLeft ? fmt::format("{:<{}}  ", row[column], widths[column])
                           : fmt::format("{:>{}}  ", row[column], widths[column]);
        }
        text += line.erase(line.find_last_not_of(' ') + 1) + "\n";
    }
    return text;
}

} // namespace coppice
