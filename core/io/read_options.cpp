#include "core/io/read_options.h"

#include "core/support/text.h"

#include <fmt/format.h>

#include <array>

namespace coppice {

Remedy remedyOfType(const std::string &column, ColumnType type)
{
    constexpr std::array<std::string_view, 4> contents{"numbers", "labels", "dates", "text"};
    return {fmt::format("Read {} as {}", inQuotes(column), contents.at(static_cast<std::size_t>(type))),
            [column, type](ReadOptions &options) { options.types[column] = type; }};
}

Remedy remedyOfMissingMark(const std::string &mark)
{
    return {fmt::format("Treat {} as missing", inQuotes(mark)),
            [mark](ReadOptions &options) { options.missingMarks.push_back(mark); }};
}

Remedy remedyOfKeepingRows()
{
    return {"Keep every row", [](ReadOptions &options) { options.keepAllRows = true; }};
}

} // namespace coppice
