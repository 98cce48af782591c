#pragma once

#include "core/data/sampling.h"
#include "core/steps/step.h"

#include <functional>

namespace coppice {

// Cost-complexity pruning (Breiman and others 1984): a tree is charged its errors, and a price for each leaf.

/// For each node, the weight of these rows that it would get wrong as a leaf. The class must be nominal.
std::vector<double> errorsByNode(const Tree &tree, const Dataset &data, Selection rows, const Task &task);

/// The same for the rows that it was grown on, if it goes by their counts.
std::vector<double> errorsByCounts(const Tree &tree);

/// For each node, the price of a leaf from which on it has no split. It never rises on the way down.
std::vector<double> pruningPrices(const Tree &tree, std::span<const double> errors);

struct CostPruning {
    std::vector<Fold> folds;
    bool takesSimplest = false; ///< Of the trees within one standard error of the best.
};

/// Gives a tree, and each node's errors on the rows.
using TreeGrower =
    std::function<std::pair<Tree, std::vector<double>>(RowSpan rows, const Task &, const StepObserver &)>;

/// Grows a tree on the rows and one on each fold, and prunes the first at the price that does best in the
/// others.
Tree growAndPruneByCost(const Dataset &data, RowSpan rows, const TreeGrower &grow, const CostPruning &pruning,
                        const Task &task, const StepObserver &observer);

} // namespace coppice
