#pragma once

#include "core/data/selection.h"
#include "core/model/split.h"
#include "core/model/tree.h"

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

/// The rows, or fractions of rows, that arrive at a node when `rows` enter at the root; in table order.
Selection rowsAtNode(const Dataset &data, Selection rows, const Tree &tree, NodeIndex node,
                     const Task &task = {});

} // namespace coppice
