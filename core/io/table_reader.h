#pragma once

#include "core/data/dataset.h"
#include "core/io/read_options.h"

#include <filesystem>

namespace coppice {

struct LoadedTable {
    Dataset data;
    std::vector<Note> notes;
};

/// Reads ARFF or separated text. Throws an Error that names the file, the line and the cause; a ReadError
/// may also say how else the file could be read.
LoadedTable readTable(const std::filesystem::path &path, const ReadOptions &options = {},
                      const Task &task = {});

/// The same for contents that are already in memory. The path only lends its name.
LoadedTable parseTable(const std::filesystem::path &path, std::string bytes, const ReadOptions &options = {},
                       const Task &task = {});

} // namespace coppice
