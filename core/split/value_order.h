#pragma once

#include "core/split/node_rows.h"

namespace coppice {

/// An amount that rows with this code add to one slot of a ContingencyTable.
struct Tally {
    Code code;
    std::uint32_t slot;
    double amount;
};

/// A node's rows in the order of one column. A code and slot may have several tallies, in any order
/// among those of that code.
struct ValueOrder {
    std::span<const Tally> missing;
    std::span<const Tally> known;
};

/// Counts into a table if the node is large for the column's number of values, and sorts if not.
/// The result is valid until the next call on this thread.
ValueOrder orderByValue(const NodeRows &node, ColumnIndex index);

/// Fills a table with a branch for each label, at least for those in the node, and says which label each has.
void tabulateLabels(const NodeRows &node, ColumnIndex index, ContingencyTable &table,
                    std::vector<Code> &codeOfBranch);

} // namespace coppice
