#pragma once

#include "core/classroom/narration.h"

namespace coppice {

/// What a phase of pruning goes by, in a sentence or two.
std::string describePruning(const ScopeOpened &scope);

/// Fills in the text, the table and the working of one decision. The tree is as it stood before.
void narratePruning(Narration &told, const PruningWeighed &step, const ScopeOpened &scope, const Tree &tree,
                    NodeIndex node, const Schema &schema);

} // namespace coppice
