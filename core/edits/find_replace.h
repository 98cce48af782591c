#pragma once

#include "core/edits/cell_edits.h"

namespace coppice {

struct TextSearch {
    std::string text;
    bool matchesCase = false; ///< Otherwise the letters A to Z match in either case.
    bool wholeCell = false;   ///< An empty text or "?" then finds the missing cells.
};

struct CellPlace {
    RowIndex row = 0;
    ColumnIndex column = 0;

    auto operator<=>(const CellPlace &) const = default;
};

struct Found {
    std::size_t count = 0;
    std::optional<CellPlace> next;
};

/// Counts the block's cells that match, and finds the first after `from` by rows, going round at the end.
Found findCells(const Dataset &data, const CellBlock &block, const TextSearch &search, CellPlace from,
                const Task &task = {});

struct Replaced {
    Dataset data;
    std::size_t count = 0;
};

/// A label that loses all its cells goes, and its replacement takes its place. Throws an Error if a number or
/// a date would stop being one.
Replaced withReplacements(const Dataset &data, const CellBlock &block, const TextSearch &search,
                          const std::string &replacement, const Task &task = {});

} // namespace coppice
