#pragma once

#include "core/io/formats/sheet_source.h"

namespace coppice {

/// Where the table lies among the rows of a sheet that may also have a title, units, totals and footnotes.
struct SheetLayout {
    std::size_t width = 0;
    std::vector<std::string> header;                                   ///< Empty if there is none.
    std::size_t firstPosition = 0;                                     ///< The data rows lie from here,
    std::size_t endPosition = std::numeric_limits<std::size_t>::max(); ///< up to but not including here.
    std::vector<Note> notes;
};

/// Judges by the first rows and the last. A row that holds expected names is sure to be the header.
SheetLayout findLayout(const RecordSource &records, const std::string &fileName, const ReadOptions &options,
                       const ExpectedSheet &expected);

} // namespace coppice
