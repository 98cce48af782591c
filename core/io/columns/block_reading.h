#pragma once

#include "core/data/dataset.h"
#include "core/io/columns/column_plan.h"
#include "core/io/columns/column_profile.h"

namespace coppice {

struct ReadBlocks {
    Dataset::Parts parts;                ///< A column for each plan.
    std::vector<CellTally> unseenLabels; ///< For each plan, those that were read as missing.
};

/// Turns the records of the blocks [first, end) into columns, on all cores.
ReadBlocks readBlocks(const TableSource &source, std::span<const ColumnPlan> plans,
                      const ReadOptions &options, std::size_t first, std::size_t end, const Task &task);

} // namespace coppice
