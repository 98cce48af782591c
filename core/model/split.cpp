#include "core/model/split.h"

#include <algorithm>
#include <stdexcept>

namespace coppice {
namespace {

bool isEachLabel(std::span<const Condition> branches)
{
    LabelIndex expected = 0;
    return std::ranges::all_of(branches, [&](const Condition &branch) {
        const auto *set = std::get_if<AmongLabels>(&branch.test);
        return set && !branch.negated && set->labels.size() == 1 && set->labels.front() == expected++;
    });
}

/// Ranges that cover every number once, each starting where the last one ends.
bool isAscendingRanges(std::span<const Condition> branches)
{
    std::optional<Bound> expected;
    for (const Condition &branch : branches) {
        const auto *range = std::get_if<InRange>(&branch.test);
        const bool isLast = &branch == &branches.back();
        if (!range || branch.negated || range->lower != expected || range->upper.has_value() == isLast)
            return false;
        if (range->upper) {
            if (expected && expected->threshold.value >= range->upper->threshold.value)
                return false;
            expected = Bound{range->upper->threshold, !range->upper->inclusive};
        }
    }
    return true;
}

} // namespace

Split::Split(std::vector<Condition> branches) : m_branches(std::move(branches))
{
    if (m_branches.empty() ||
        std::ranges::any_of(m_branches, [this](const auto &b) { return b.column != column(); }))
        throw std::invalid_argument("A split needs branches, all on one column.");
    m_shares.assign(m_branches.size(), 1.0 / branchCount());
    const auto missing = std::ranges::find_if(
        m_branches, [](const Condition &branch) { return branch.holdsFor(missingValue) == Truth::True; });
    if (missing != m_branches.end())
        m_missingBranch = static_cast<BranchIndex>(missing - m_branches.begin());
    m_valueBranches = m_missingBranch == branchCount() - 1 ? m_missingBranch : branchCount();
    m_shape = findShape();
    if (m_shape == Shape::TwoRanges) {
        const Bound cut = std::get<InRange>(m_branches.front().test).upper.value_or(Bound());
        m_highestOfFirst =
            cut.inclusive ? cut.threshold.value : std::nextafter(cut.threshold.value, -HUGE_VAL);
    }
}

Split Split::byEachLabel(ColumnIndex column, std::size_t labelCount)
{
    std::vector<Condition> branches;
    branches.reserve(labelCount);
    for (LabelIndex label = 0; label < labelCount; ++label)
        branches.push_back({column, AmongLabels{{label}}});
    return Split(std::move(branches));
}

Split Split::byOneLabel(ColumnIndex column, LabelIndex label)
{
    return Split({{column, AmongLabels{{label}}}, {column, AmongLabels{{label}}, true}});
}

Split Split::byThresholds(ColumnIndex column, std::span<const Threshold> ascending, TiesGo ties)
{
    std::vector<Condition> branches;
    branches.reserve(ascending.size() + 1);
    std::optional<Bound> lower;
    for (const Threshold &threshold : ascending) {
        branches.push_back({column, InRange{lower, Bound{threshold, ties == TiesGo::Below}}});
        lower = Bound{threshold, ties == TiesGo::Above};
    }
    branches.push_back({column, InRange{lower, std::nullopt}});
    return Split(std::move(branches));
}

Split Split::withMissingBranch() const
{
    std::vector<Condition> branches = m_branches;
    branches.push_back({column(), IsMissing()});
    return Split(std::move(branches));
}

Split::Shape Split::findShape() const
{
    const auto valueBranches = std::span(m_branches).first(m_valueBranches);
    if (isEachLabel(valueBranches))
        return Shape::EachLabel;
    if (isAscendingRanges(valueBranches))
        return m_valueBranches == 2 ? Shape::TwoRanges : Shape::AscendingRanges;
    return Shape::Other;
}

BranchIndex Split::searchBranches(double cell) const
{
    const auto branches = std::span(m_branches).first(m_valueBranches);
    const auto isPassed = [cell](const Condition &branch) {
        return std::get<InRange>(branch.test).isAbove(cell);
    };
    const auto holds = [cell](const Condition &branch) { return branch.holdsFor(cell) == Truth::True; };
    const auto found = m_shape == Shape::AscendingRanges ? std::ranges::partition_point(branches, isPassed)
                                                         : std::ranges::find_if(branches, holds);
    return found == branches.end() ? noBranch : static_cast<BranchIndex>(found - branches.begin());
}

} // namespace coppice
