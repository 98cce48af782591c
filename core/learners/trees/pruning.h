#pragma once

#include "core/learners/learner.h"
#include "core/learners/trees/pessimistic_error.h"

namespace coppice {

// Nodes that stay keep their ids. Only the held-out rows can prune a tree with a numeric class.

/// From the root down, makes a leaf of each subtree that saves no training errors.
Tree collapse(Tree tree, const StepObserver &observer);

/// From the leaves up, makes a leaf of each subtree that makes no fewer errors on the held-out rows. A
/// number's error is its squared miss, in deviations of the root's rows.
Tree pruneOnHeldOutRows(Tree tree, const Dataset &data, Selection heldOut, const Task &task,
                        const StepObserver &observer);

struct PessimisticPruning {
    PessimisticError estimate;
    bool raisesSubtrees = true;
};

/// From the leaves up, puts a leaf or its heaviest branch in place of each subtree whose estimated errors are
/// not clearly lower. `rows` are those that the tree was grown on.
Tree prunePessimistically(Tree tree, const Dataset &data, Selection rows, const PessimisticPruning &pruning,
                          const Task &task, const StepObserver &observer);

} // namespace coppice
