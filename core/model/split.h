#pragma once

#include "core/model/condition.h"

#include <limits>
#include <span>
#include <vector>

namespace coppice {

using BranchIndex = std::uint32_t;
inline constexpr BranchIndex noBranch = std::numeric_limits<BranchIndex>::max();

/// A Condition on one column for each branch. A row takes the first branch whose condition is true.
/// One that takes none, as a missing value does unless it has a branch of its own, is divided by the shares.
class Split {
public:
    explicit Split(std::vector<Condition> branches);

    static Split byEachLabel(ColumnIndex column, std::size_t labelCount);
    static Split byOneLabel(ColumnIndex column, LabelIndex label);
    static Split byThresholds(ColumnIndex column, std::span<const Threshold> ascending, TiesGo ties);

    /// The same, with a last branch for missing values.
    Split withMissingBranch() const;

    ColumnIndex column() const { return m_branches.front().column; }
    BranchIndex branchCount() const { return static_cast<BranchIndex>(m_branches.size()); }
    const std::vector<Condition> &branches() const { return m_branches; }

    /// Equal until they are set.
    const std::vector<double> &shares() const { return m_shares; }
    void setShares(std::vector<double> shares) { m_shares = std::move(shares); }

    BranchIndex branchOf(double cell) const
    {
        if (isMissing(cell))
            return m_missingBranch;
        if (m_shape == Shape::TwoRanges)
            return cell > m_highestOfFirst ? 1 : 0;
        if (m_shape == Shape::EachLabel)
            return cell < m_valueBranches ? static_cast<BranchIndex>(cell) : noBranch;
        return searchBranches(cell);
    }

    bool operator==(const Split &) const = default;

private:
    /// Patterns of conditions whose branch is found without trying each in turn.
    enum class Shape : std::uint8_t { TwoRanges, AscendingRanges, EachLabel, Other };

    Shape findShape() const;
    BranchIndex searchBranches(double cell) const;

    std::vector<Condition> m_branches;
    std::vector<double> m_shares;
    double m_highestOfFirst = 0;
    BranchIndex m_missingBranch = noBranch;
    BranchIndex m_valueBranches = 0;
    Shape m_shape = Shape::Other;
};

} // namespace coppice
