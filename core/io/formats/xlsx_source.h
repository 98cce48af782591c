#pragma once

#include "core/io/formats/sheet_source.h"
#include "core/io/zip.h"

namespace coppice {

/// Reads the sheet that the options name, or else the first visible one with a table in it.
std::unique_ptr<TableSource> openWorkbook(const ZipReader &zip, const ReadOptions &options,
                                          const ExpectedSheet &expected, const Task &task);

} // namespace coppice
