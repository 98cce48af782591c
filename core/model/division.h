#pragma once

#include "core/data/selection.h"
#include "core/model/split.h"
#include "core/model/tree.h"

#include <functional>
#include <span>
#include <vector>

namespace coppice {

/// Sends rows down the branches of a Split. The rows are rearranged where they lie and must outlive the
/// Division; only the lighter branches of a split that met missing values get copies.
class Division {
public:
    /// What divides a row that takes no branch: the split's own shares, or those of the rows at hand.
    enum class Shares : std::uint8_t { OfSplit, OfRows };

    Division() = default;
    Division(const Dataset &data, const Split &split, std::span<WeightedRow> rows, Shares shares);

    std::span<WeightedRow> branch(BranchIndex branch) const { return m_branches[branch]; }
    const std::vector<double> &shares() const { return m_shares; }

    /// Whether any row took no one branch.
    bool dividedAny() const { return !m_unrouted.empty(); }

    /// Gives the divided rows their whole weights back, after which the branches are no longer valid.
    void restore(const Dataset &data, const Split &split);

private:
    void divideUnrouted(BranchIndex largest, std::span<WeightedRow> unrouted);

    std::vector<std::span<WeightedRow>> m_branches;
    std::vector<double> m_shares;
    std::vector<Selection> m_copies;
    Selection m_unrouted;
    std::span<WeightedRow> m_lent; ///< The largest branch with the unrouted rows after it.
};

/// Sends rows down a tree, and calls `visit` with each node and the rows that arrive there, parents first.
/// With `OfRows`, it also gets the shares that those rows give the node's split.
void sendDown(const Dataset &data, Selection rows, const Tree &tree, NodeIndex from, Division::Shares shares,
              const Task &task,
              const std::function<void(NodeIndex, RowSpan, const std::vector<double> &shares)> &visit);

/// The same tree with its counts and shares taken from these rows, which enter at a node. They must have a
/// class.
Tree recounted(Tree tree, const Dataset &data, Selection rows, const Task &task = {},
               NodeIndex from = Tree::root);

/// The same tree with these rows added to its counts, and to its shares.
Tree backfitted(Tree tree, const Dataset &data, Selection rows, const Task &task = {});

/// The rows, or fractions of rows, that arrive at a node when `rows` enter at the root; in table order.
Selection rowsAtNode(const Dataset &data, Selection rows, const Tree &tree, NodeIndex node,
                     const Task &task = {});

} // namespace coppice
