#pragma once

#include "core/io/file_bytes.h"
#include "core/io/table_source.h"

#include <filesystem>
#include <memory>

namespace coppice {

/// Opens C4.5's pair of files, given the .names, the .data or the .test and its contents.
/// Returns null if the path is not one of a pair.
std::unique_ptr<TableSource> openNamesAndData(const std::filesystem::path &path, const FileBytes &bytes,
                                              const ReadOptions &options, const Task &task);

} // namespace coppice
