#pragma once

#include "core/data/dataset.h"
#include "core/filters/filter.h"
#include "core/io/read_options.h"

#include <filesystem>

namespace coppice {

struct LoadedTable {
    Dataset data;
    std::vector<Note> notes;
    std::vector<FilterSpec> filters; ///< Of a project. They have not been applied.
};

/// Reads ARFF, separated text, a workbook, C4.5's names and data, or the table of a project. Throws an Error
/// that names the file, the line and the cause; a ReadError may also say how else the file could be read.
LoadedTable readTable(const std::filesystem::path &path, const ReadOptions &options = {},
                      const Task &task = {});

/// The same for contents that are already in memory. The path only lends its name.
LoadedTable parseTable(const std::filesystem::path &path, std::string bytes, const ReadOptions &options = {},
                       const Task &task = {});

/// A first look at a file, which works even where its cells cannot be made sense of.
struct TableGlimpse {
    Dataset firstRows; ///< Every column is text.
    std::vector<std::string> sheets;
    bool declaresColumns = false;
};

TableGlimpse glimpseTable(const std::filesystem::path &path, std::string bytes, const ReadOptions &options,
                          const Task &task = {});

/// The cells of a range copied from a spreadsheet, row by row. Line ends and quotes are as in CSV.
std::vector<std::vector<std::string>> parseCopiedCells(std::string text, const Task &task = {});

} // namespace coppice
