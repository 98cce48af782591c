#pragma once

#include "core/io/table_source.h"

#include <filesystem>
#include <memory>

namespace coppice {

/// Opens C4.5's pair of files, given the .names, the .data or the .test and its contents, which it takes.
/// Returns null, and leaves the contents, if the path is not one of a pair.
std::unique_ptr<TableSource> openNamesAndData(const std::filesystem::path &path, std::string &bytes,
                                              const ReadOptions &options, const Task &task);

} // namespace coppice
