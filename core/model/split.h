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
    explicit Split(std::vector<Condition> conditions);

    static Split byEachLabel(ColumnIndex column, std::size_t labelCount);
    static Split byOneLabel(ColumnIndex column, LabelIndex label) { return bySomeLabels(column, {label}); }
    /// A branch for each of these, which ascend, and a last one for all the others.
    static Split bySomeLabels(ColumnIndex column, std::vector<LabelIndex> labels);
    /// A branch for each group that has a label, in the groups' order.
    static Split byGroups(ColumnIndex column, std::span<const BranchIndex> groupOfLabel);
    static Split byThresholds(ColumnIndex column, std::span<const Threshold> ascending, TiesGo ties);

    /// The same, with a last branch for missing values.
    Split withMissingBranch() const;

    /// The same, with missing values sent whole down one of the branches.
    Split withMissingTo(BranchIndex branch) const;
    BranchIndex missingBranch() const { return m_missingBranch; }

    /// A branch for all that is in the region, and one for the rest.
    static Split byRegion(ColumnIndex xColumn, const InRegion &region)
    {
        return Split({{xColumn, region}, {xColumn, region, true}});
    }
    /// The same for a sum of several columns.
    static Split byPlane(const LinearSum &sum)
    {
        const ColumnIndex first = sum.addends.front().feature.column;
        return Split({{first, BelowPlane{sum}}, {first, BelowPlane{sum}, true}});
    }
    bool spansColumns() const { return branches().front().spansColumns(); }

    ColumnIndex column() const { return m_column; }
    BranchIndex branchCount() const { return static_cast<BranchIndex>(m_shares.size()); }
    const std::vector<Condition> &branches() const { return *m_branches; }

    /// Equal until they are set.
    const std::vector<double> &shares() const { return m_shares; }
    void setShares(std::vector<double> shares) { m_shares = std::move(shares); }

    BranchIndex branchOf(const Dataset &data, RowIndex row) const
    {
        if (m_shape != Shape::Other || !spansColumns())
            return branchOf(data.cell(row, m_column));
        const Truth isInside = branches().front().holdsFor(data, row);
        return isInside == Truth::Unknown ? m_missingBranch
                                          : static_cast<BranchIndex>(isInside == Truth::False);
    }

    /// Not for a split that spans columns.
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

    /// The branch of each of some ascending values, much sooner than by asking for each.
    void findBranches(std::span<const double> ascending, std::span<BranchIndex> found) const;

    /// Whether the known values below some threshold take the first branch and all the others the second.
    bool isOneCut() const { return m_shape == Shape::TwoRanges; }
    double highestOfFirst() const { return m_highestOfFirst; }

    bool operator==(const Split &other) const
    {
        return branches() == other.branches() && m_shares == other.m_shares &&
               m_missingBranch == other.m_missingBranch;
    }

private:
    /// Patterns of conditions whose branch is found without trying each in turn.
    enum class Shape : std::uint8_t { TwoRanges, AscendingRanges, EachLabel, SomeLabels, Other };

    Shape findShape() const;
    BranchIndex searchBranches(double cell) const;

    std::shared_ptr<const std::vector<Condition>> m_branches; ///< Copies share them.
    std::vector<double> m_shares;
    double m_highestOfFirst = 0;
    ColumnIndex m_column = 0;
    BranchIndex m_missingBranch = noBranch;
    BranchIndex m_valueBranches = 0;
    Shape m_shape = Shape::Other;
};

} // namespace coppice
