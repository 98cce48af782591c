#pragma once

#include "core/edits/cell_edits.h"

#include <filesystem>

namespace coppice {

enum class TableFormat : std::uint8_t { Arff, Csv, Tsv };

/// By the extension. Throws a UsageError for one that is not written.
TableFormat tableFormatOf(const std::filesystem::path &path);

/// UTF-8, with every number in full.
std::string tableToText(const Dataset &data, TableFormat format, const Task &task = {});

/// A sentence for each thing that would come back otherwise, were this text of the table opened again.
std::vector<std::string> lossesIn(const std::string &text, const Dataset &data, TableFormat format,
                                  const Task &task = {});

/// Saves atomically, and returns the losses.
std::vector<std::string> saveTable(const Dataset &data, const std::filesystem::path &path,
                                   const Task &task = {});

/// Some cells with tabs between them, as spreadsheets paste them.
std::string copiedCellsText(const Dataset &data, const CellBlock &block, bool withNames,
                            const Task &task = {});

} // namespace coppice
