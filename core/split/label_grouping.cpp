#include "core/split/label_grouping.h"

#include <algorithm>
#include <bit>
#include <cmath>
#include <set>

namespace coppice {

std::optional<LabelGrouping> bestGrouping(const ContingencyTable &labels, const SearchRules &rules)
{
    constexpr std::size_t mostToTryAll = 10;
    ContingencyTable table;
    table.reset(2, labels.slotCount(), labels.hasNumericClass());
    std::ranges::copy(labels.missing(), table.missing().begin());
    std::vector<std::size_t> present;
    for (std::size_t branch = 0; branch < labels.branchCount(); ++branch) {
        if (labels.weightOf(labels.branch(branch)) > 0) {
            present.push_back(branch);
            std::ranges::transform(labels.branch(branch), table.branch(1), table.branch(1).begin(),
                                   std::plus());
        }
    }
    if (present.size() < 2)
        return std::nullopt;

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
            best = {{first.begin(), first.end()}, table};
        }
    };
    if (present.size() <= mostToTryAll) {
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

} // namespace coppice
