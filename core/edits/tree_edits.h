#pragma once

#include "core/model/model.h"

namespace coppice {

// Edits to a tree. They leave the counts as they were; `recounted` takes those afresh.

/// Gives a node this split. With `keepsBelow`, each branch keeps the subtree of an old one with the same
/// condition, or failing that of the old one in its place.
Tree withSplit(const Tree &tree, NodeIndex node, Split split, Origin origin, bool keepsBelow);

Tree withLeafAt(Tree tree, NodeIndex node);

/// The subtree at a node takes the place of its parent's.
Tree withBranchRaised(const Tree &tree, NodeIndex node);
Tree withSubtreeAt(const Tree &tree, NodeIndex node, Tree subtree);

/// Where a row with a missing value goes: to a branch by its number, or in one of these two ways.
inline constexpr BranchIndex toEveryBranch = noBranch;
inline constexpr BranchIndex toOwnBranch = noBranch - 1;
BranchIndex missingRouteOf(const Split &split);
Split withMissingRoute(const Split &split, BranchIndex route);

/// The same tests on another version of the table. Columns and labels are matched by name, and failing
/// that by their ids. Labels that are new to a split get a branch together. Throws an Error for a column that
/// is not there.
Tree carriedOver(const Tree &tree, const Schema &from, const Schema &to);

/// The table with an empty column for each that the model tests and that it lacks, and their names.
std::pair<Dataset, std::vector<std::string>> withColumnsOf(const Model &model, const Dataset &table);

} // namespace coppice
