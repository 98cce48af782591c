#pragma once

#include "core/learners/learner.h"

namespace coppice {

/// Grows a tree from the top down, as the plan's policy decides. Each node's id is its place in preorder.
/// A branch that gets no rows becomes a leaf that asks its parent.
Tree growTree(const Dataset &table, const GrowthPlan &plan, const Task &task, const StepObserver &observer);

} // namespace coppice
