#pragma once

#include "core/model/tree.h"

namespace coppice {

/// The subtree at a node, as a tree of its own.
Tree subtreeOf(const Tree &tree, NodeIndex node);

/// Puts each scion in the place of the subtree at its node. That node keeps its id and what the user wrote on
/// it, and the scions' other nodes get new ids.
Tree grafted(const Tree &tree, std::span<const std::pair<NodeIndex, Tree>> scions);

/// No node has this id or a higher one.
std::uint32_t nodeIdsUsed(const Tree &tree);

} // namespace coppice
