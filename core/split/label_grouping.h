#pragma once

#include "core/split/split_search.h"

#include <optional>

namespace coppice {

struct LabelGrouping {
    std::vector<std::vector<std::size_t>> groups; ///< Of the branches that have rows.
    ContingencyTable table;
    std::size_t choices = 0; ///< If the rules charge for a cut: the groupings that were weighed,
    double charge = 0;       ///< and what it costs to name one.
};

/// The best way to group a table's branches, if the rules allow any.
///
/// For two groups, every way is tried for up to ten that have rows. More are sorted by their mean, or their
/// share of the commonest class, and cut once; for two classes and the usual measures that loses nothing
/// (Breiman and others 1984). For any number of groups, the two whose union loses least are merged again and
/// again, and the best grouping on the way is kept (Quinlan 1993).
std::optional<LabelGrouping> bestGrouping(const ContingencyTable &labels, const SearchRules &rules);

} // namespace coppice
