#include "core/model/split.h"

#include <algorithm>
#include <cmath>
#include <map>
#include <memory>
#include <optional>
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

/// Single labels that ascend, and then all but those.
bool isSomeLabels(std::span<const Condition> branches)
{
    const auto *rest = branches.empty() || !branches.back().negated
                           ? nullptr
                           : std::get_if<AmongLabels>(&branches.back().test);
    return rest != nullptr && std::ranges::equal(branches.first(branches.size() - 1), rest->labels,
                                                 [](const Condition &branch, LabelIndex label) {
                                                     const auto *set = std::get_if<AmongLabels>(&branch.test);
                                                     return set != nullptr && !branch.negated &&
                                                            set->labels.size() == 1 &&
                                                            set->labels.front() == label;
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

Split::Split(std::vector<Condition> conditions)
    : m_branches(std::make_shared<const std::vector<Condition>>(std::move(conditions)))
{
    const auto isOnOtherColumn = [this](const Condition &branch) {
        return branch.column != branches().front().column;
    };
    if (branches().empty() || std::ranges::any_of(branches(), isOnOtherColumn))
        throw std::invalid_argument("A split needs branches, all on one column.");
    if (spansColumns() && branches().size() != 2)
        throw std::invalid_argument("A test of several columns makes two branches.");
    m_column = branches().front().column;
    m_shares.assign(branches().size(), 1 / static_cast<double>(branches().size()));
    const auto missing = std::ranges::find_if(
        branches(), [](const Condition &branch) { return branch.holdsFor(missingValue) == Truth::True; });
    if (missing != branches().end())
        m_missingBranch = static_cast<BranchIndex>(missing - branches().begin());
    m_valueBranches = m_missingBranch == branchCount() - 1 ? m_missingBranch : branchCount();
    m_shape = findShape();
    if (m_shape == Shape::TwoRanges) {
        const Bound cut = std::get<InRange>(branches().front().test).upper.value_or(Bound());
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

Split Split::bySomeLabels(ColumnIndex column, std::vector<LabelIndex> labels)
{
    std::vector<Condition> branches;
    branches.reserve(labels.size() + 1);
    for (const LabelIndex label : labels)
        branches.push_back({column, AmongLabels{{label}}});
    branches.push_back({column, AmongLabels{std::move(labels)}, true});
    return Split(std::move(branches));
}

Split Split::byGroups(ColumnIndex column, std::span<const BranchIndex> groupOfLabel)
{
    std::map<BranchIndex, AmongLabels> groups;
    for (LabelIndex label = 0; label < groupOfLabel.size(); ++label)
        groups[groupOfLabel[label]].labels.push_back(label);
    std::vector<Condition> branches;
    branches.reserve(groups.size());
    for (auto &[group, set] : groups)
        branches.push_back({column, std::move(set)});
    return Split(std::move(branches));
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
    std::vector<Condition> conditions = branches();
    conditions.push_back({column(), IsMissing()});
    return Split(std::move(conditions));
}

Split Split::withMissingTo(BranchIndex branch) const
{
    if (branch >= branchCount())
        throw std::invalid_argument("There is no such branch.");
    Split routed = *this;
    routed.m_missingBranch = branch;
    return routed;
}

void Split::findBranches(std::span<const double> ascending, std::span<BranchIndex> found) const
{
    if (m_shape != Shape::AscendingRanges) {
        std::ranges::transform(ascending, found.begin(), [this](double cell) { return branchOf(cell); });
        return;
    }
    BranchIndex branch = 0;
    std::ranges::transform(ascending, found.begin(), [&](double cell) {
        while (std::get<InRange>(branches()[branch].test).isAbove(cell))
            ++branch;
        return isMissing(cell) ? m_missingBranch : branch;
    });
}

Split::Shape Split::findShape() const
{
    const auto valueBranches = std::span(branches()).first(m_valueBranches);
    if (isEachLabel(valueBranches))
        return Shape::EachLabel;
    if (isSomeLabels(valueBranches))
        return Shape::SomeLabels;
    if (isAscendingRanges(valueBranches))
        return m_valueBranches == 2 ? Shape::TwoRanges : Shape::AscendingRanges;
    return Shape::Other;
}

BranchIndex Split::searchBranches(double cell) const
{
    const auto branches = std::span(*m_branches).first(m_valueBranches);
    if (m_shape == Shape::SomeLabels) {
        const std::vector<LabelIndex> &labels = std::get<AmongLabels>(branches.back().test).labels;
        const auto found = std::ranges::lower_bound(labels, static_cast<LabelIndex>(cell));
        return static_cast<BranchIndex>((found != labels.end() && *found == cell ? found : labels.end()) -
                                        labels.begin());
    }
    const auto isPassed = [cell](const Condition &branch) {
        return std::get<InRange>(branch.test).isAbove(cell);
    };
    const auto holds = [cell](const Condition &branch) { return branch.holdsFor(cell) == Truth::True; };
    const auto found = m_shape == Shape::AscendingRanges ? std::ranges::partition_point(branches, isPassed)
                                                         : std::ranges::find_if(branches, holds);
    return found == branches.end() ? noBranch : static_cast<BranchIndex>(found - branches.begin());
}

} // namespace coppice
