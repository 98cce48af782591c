#pragma once

#include "core/io/table_reader.h"
#include "core/model/model.h"

namespace coppice {

// New rows for a model. Columns are matched by name and labels by text, and each column is read as the
// type that the model knows it by. A column that the model uses must be there. An unseen label is missing.

/// A table with the model's schema, to test the model on. It must have the class column.
LoadedTable readTestTable(const std::filesystem::path &path, const Model &model,
                          const ReadOptions &options = {}, const Task &task = {});

/// The names of the file's columns, which must include those that the model uses.
std::vector<std::string> columnsOfRowsToPredict(const std::filesystem::path &path, const Model &model,
                                                const ReadOptions &options, const Task &task);

/// Hands over the file's rows in batches, in order, and returns the notes. A batch has the model's columns,
/// and after them the `kept` ones as text.
std::vector<Note> readRowsToPredict(const std::filesystem::path &path, const Model &model,
                                    std::span<const std::string> kept, const ReadOptions &options,
                                    const Task &task, const std::function<void(const Dataset &)> &useBatch);

} // namespace coppice
