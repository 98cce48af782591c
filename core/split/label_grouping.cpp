#include "core/split/label_grouping.h"

#include <algorithm>
#include <bit>
#include <cmath>
#include <set>

namespace coppice {

namespace {

using BranchSets = std::vector<std::size_t>;

std::optional<LabelGrouping> bestTwoGroups(const ContingencyTable &labels, BranchSets present,
                                           const SearchRules &rules)
{
    constexpr std::size_t mostToTryAll = 10;
    ContingencyTable table;
    table.reset(2, labels.slotCount(), labels.hasNumericClass());
    std::ranges::copy(labels.missing(), table.missing().begin());
    for (const std::size_t branch : present)
        std::ranges::transform(labels.branch(branch), table.branch(1), table.branch(1).begin(), std::plus());

    std::optional<LabelGrouping> best;
    double bar = -HUGE_VAL;
    std::set<std::size_t> first;
    const auto toggle = [&](std::size_t branch) {
        const double sign = first.erase(branch) > 0 ? -1 : 1;
        if (sign > 0)
            first.insert(branch);
        for (std::size_t slot = 0; slot < table.slotCount(); ++slot) {
            table.branch(0)[slot] += sign * labels.branch(branch)[slot];
            table.branch(1)[slot] -= sign * labels.branch(branch)[slot];
        }
        if (std::min(table.weightOf(table.branch(0)), table.weightOf(table.branch(1))) <
            rules.leastBranchWeight)
            return;
        if (const double own = score(rules.measure, table, rules.missing); own > bar) {
            bar = own + rules.tolerance;
            best = {{BranchSets(first.begin(), first.end()), {}}, table};
            std::ranges::copy_if(present, std::back_inserter(best->groups.back()),
                                 [&](std::size_t each) { return !first.contains(each); });
        }
    };
    // For a numeric class, the best two groups are the low means and the high (Fisher 1958).
    if (present.size() <= (labels.hasNumericClass() ? 3 : mostToTryAll)) {
        // A Gray code, in which each grouping differs from the last by one label.
        for (unsigned count = 1; count < 1U << (present.size() - 1); ++count)
            toggle(present[static_cast<std::size_t>(std::countr_zero(count))]);
        return best;
    }
    const auto slot =
        labels.hasNumericClass()
            ? ContingencyTable::sumSlot
            : static_cast<std::size_t>(std::ranges::max_element(table.branch(1)) - table.branch(1).begin());
    std::ranges::stable_sort(present, {}, [&](std::size_t branch) {
        return labels.branch(branch)[slot] / labels.weightOf(labels.branch(branch));
    });
    std::for_each(present.begin(), present.end() - 1, toggle);
    return best;
}

LabelGrouping tabulateGroups(const ContingencyTable &labels, std::vector<BranchSets> groups)
{
    LabelGrouping grouping{std::move(groups)};
    grouping.table.reset(0, labels.slotCount(), false);
    std::ranges::copy(labels.missing(), grouping.table.missing().begin());
    for (const BranchSets &group : grouping.groups)
        for (const std::span<double> line = grouping.table.addBranch(); const std::size_t branch : group)
            std::ranges::transform(labels.branch(branch), line, line.begin(), std::plus());
    return grouping;
}

/// Merging takes time by the cube of the groups, so many labels start in a few, each with those most like it.
std::vector<BranchSets> startingGroups(const ContingencyTable &labels, BranchSets present)
{
    constexpr std::size_t mostGroups = 40;
    if (present.size() > mostGroups)
        std::ranges::stable_sort(present, {}, [&](std::size_t branch) {
            const auto commonest = std::ranges::max_element(labels.branch(branch));
            return std::pair(commonest - labels.branch(branch).begin(),
                             *commonest / labels.weightOf(labels.branch(branch)));
        });
    std::vector<BranchSets> groups(std::min(present.size(), mostGroups));
    for (std::size_t place = 0; place < present.size(); ++place)
        groups[place * groups.size() / present.size()].push_back(present[place]);
    return groups;
}

std::pair<std::size_t, std::size_t> cheapestPair(const ContingencyTable &table)
{
    const auto bitsOf = [&](std::span<const double> line) { return table.weightOf(line) * entropy(line); };
    std::vector<double> bits;
    std::vector<double> both(table.slotCount());
    std::pair<std::size_t, std::size_t> cheapest;
    double least = HUGE_VAL;
    for (std::size_t later = 0; later < table.branchCount(); ++later) {
        bits.push_back(bitsOf(table.branch(later)));
        for (std::size_t earlier = 0; earlier < later; ++earlier) {
            std::ranges::transform(table.branch(earlier), table.branch(later), both.begin(), std::plus());
            if (const double loss = bitsOf(both) - bits[earlier] - bits[later]; loss < least - 1e-9) {
                least = loss;
                cheapest = {earlier, later};
            }
        }
    }
    return cheapest;
}

std::optional<LabelGrouping> bestMerging(const ContingencyTable &labels, BranchSets present,
                                         const SearchRules &rules)
{
    std::optional<LabelGrouping> best;
    double bar = -HUGE_VAL;
    std::size_t choices = 1;
    for (std::vector<BranchSets> groups = startingGroups(labels, std::move(present)); groups.size() > 1;) {
        LabelGrouping grouping = tabulateGroups(labels, groups);
        const ContingencyTable &table = grouping.table;
        double weight = table.weightOf(table.missing());
        std::size_t heavy = 0;
        for (std::size_t group = 0; group < groups.size(); ++group) {
            weight += table.weightOf(table.branch(group));
            heavy += table.weightOf(table.branch(group)) >= rules.leastBranchWeight ? 1 : 0;
        }
        grouping.choices = choices;
        grouping.charge = rules.chargeForCut ? std::log2(static_cast<double>(choices)) / weight : 0;
        const double gain = score(numeratorOf(rules.measure), table, rules.missing) - grouping.charge;
        const double own = rules.measure == Measure::GainRatio ? gainRatio(gain, table) : gain;

        choices += groups.size() * (groups.size() - 1) / 2;
        const auto [kept, merged] = cheapestPair(table);
        groups[kept].insert(groups[kept].end(), groups[merged].begin(), groups[merged].end());
        groups.erase(groups.begin() + static_cast<std::ptrdiff_t>(merged));
        if (heavy >= 2 && own > bar) {
            bar = own + rules.tolerance;
            best = std::move(grouping);
        }
    }
    return best;
}

} // namespace

std::optional<LabelGrouping> bestGrouping(const ContingencyTable &labels, const SearchRules &rules)
{
    BranchSets present;
    for (std::size_t branch = 0; branch < labels.branchCount(); ++branch)
        if (labels.weightOf(labels.branch(branch)) > 0)
            present.push_back(branch);
    if (present.size() < 2)
        return std::nullopt;
    return (rules.twoWay ? bestTwoGroups : bestMerging)(labels, std::move(present), rules);
}

} // namespace coppice
