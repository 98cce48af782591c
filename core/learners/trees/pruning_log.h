#pragma once

#include "core/steps/step.h"

#include <list>

namespace coppice {

/// The decisions within one subtree. Threads keep these apart, and parents join them in branch order.
using PruningLog = std::list<PruningWeighed>;

void reportPruning(const ScopeOpened &scope, PruningLog log, const StepObserver &observer);

/// Children before their parent, and otherwise from left to right.
std::vector<NodeIndex> innerNodesUpwards(const Tree &tree);

/// From the leaves up, decides for a leaf wherever that costs no more. `costs` are each node's as a leaf.
PruningLog weighByCost(const Tree &tree, std::vector<double> costs,
                       const std::function<double(const Node &)> &costOfTest);

/// Reports the decisions, and makes the leaves.
Tree carryOut(Tree tree, const PruningLog &log, const ScopeOpened &scope, const StepObserver &observer);

} // namespace coppice
