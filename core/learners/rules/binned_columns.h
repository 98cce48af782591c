#pragma once

#include "core/model/rule.h"

namespace coppice {

/// A predictor as a few values, for the learners that know only labels. Numbers are cut into ranges by the
/// training rows alone.
struct BinnedColumn {
    ColumnIndex column = 0;
    std::vector<Condition> bins;
    std::vector<std::uint32_t> binOfRow; ///< For each row of the table.

    std::uint32_t missingBin() const { return static_cast<std::uint32_t>(bins.size()); }

    /// Also for the missing bin.
    Term termFor(std::uint32_t bin) const
    {
        return {bin == missingBin() ? Condition{column, IsMissing()} : bins[bin]};
    }

    /// Terms that rule out the marked bins, and that a missing value passes.
    Terms termsExcluding(const std::vector<bool> &isExcluded) const;
};

/// By description length for a nominal class, and in ten equal widths for a numeric one.
std::vector<BinnedColumn> binColumns(const Dataset &data, RowSpan rows, std::span<const ColumnIndex> columns,
                                     const Task &task);

} // namespace coppice
