#pragma once

#include "core/steps/step.h"

namespace coppice {

// Ways to prune that need nothing but a tree's own counts. They are for a nominal class.

/// The upper end of the normal interval round a share `f` of errors among `weight` rows.
double pessimisticRate(double f, double weight, double z);

/// The chance that a split's branches would differ so much by luck, and its χ².
struct ChiSquaredTest {
    double statistic = 0;
    double freedom = 0;
    double chance = 1;
};
ChiSquaredTest testChiSquared(const ContingencyTable &table);

/// The class counts of a node's children.
ContingencyTable tableOfChildren(const Tree &tree, NodeIndex node);

/// The bits that say that a node is a leaf, its class, and which of its rows have which other class.
double bitsOfLeaf(const ClassCounts &counts);

/// From the leaves up, each makes a leaf of a subtree: if its estimated errors are no lower; if its branches
/// are all leaves and do not differ at the level; or if it takes no fewer bits.
Tree pruneByTextbook(Tree tree, double z, const StepObserver &observer);
Tree pruneBySignificance(Tree tree, double level, const StepObserver &observer);
Tree pruneByLength(Tree tree, const Schema &schema, const StepObserver &observer);

/// Prunes below a node of a tree that the user has had a hand in, and keeps all that is protected. It goes by
/// C4.5's estimate, or for a numeric class by the squared error times (n + 2)/(n − 1).
Tree pruneBelow(Tree tree, NodeIndex node);

} // namespace coppice
