#pragma once

#include "core/io/file_bytes.h"
#include "core/io/formats/sheet_source.h"

#include <filesystem>

namespace coppice {

/// Picks the format by the file's extension and contents, and reads as far as the first row.
std::unique_ptr<TableSource> openSource(const std::filesystem::path &path, FileBytes bytes,
                                        const ReadOptions &options, const ExpectedSheet &expected,
                                        const Task &task);

} // namespace coppice
