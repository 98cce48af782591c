#pragma once

#include "core/data/dataset.h"
#include "core/io/table_source.h"

namespace coppice {

/// Makes the decisions about a table without declarations that need its values and not just their looks: a
/// row of sums, a column of row numbers, names that are text, a class of few whole numbers, stray capitals.
Dataset reviewTable(Dataset table, const TableSource &source, const ReadOptions &options,
                    std::vector<Note> &notes);

} // namespace coppice
