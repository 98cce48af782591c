#pragma once

#include "core/split/split_search.h"

#include <optional>

namespace coppice {

struct LabelGrouping {
    std::vector<std::size_t> first; ///< The branches in the first group.
    ContingencyTable table;
};

/// The best way to part a table's branches in two, if the rules allow any. Every way is tried for up to ten
/// that have rows. More are sorted by their mean, or their share of the commonest class, and cut once; for
/// two classes and the usual measures that loses nothing (Breiman and others 1984).
std::optional<LabelGrouping> bestGrouping(const ContingencyTable &labels, const SearchRules &rules);

} // namespace coppice
