#pragma once

#include "core/io/formats/sheet_source.h"

#include <filesystem>

namespace coppice {

/// Picks the format by the file's extension and contents, and reads as far as the first row.
std::unique_ptr<TableSource> openSource(const std::filesystem::path &path, std::string bytes,
                                        const ReadOptions &options, const ExpectedSheet &expected,
                                        const Task &task);

} // namespace coppice
