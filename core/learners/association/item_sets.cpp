#include "core/learners/association/item_sets.h"

#include "core/model/coverage.h"
#include "core/support/parallel.h"
#include "core/support/text.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <numeric>

namespace coppice {
namespace {

constexpr double prunedWeight = -1;
constexpr std::size_t mostCandidatesListed = 300;

} // namespace

std::optional<std::size_t> findSet(const ItemSets &level, std::span<const ItemIndex> set)
{
    std::size_t first = 0;
    for (std::size_t end = level.size(); first < end;) {
        const std::size_t middle = std::midpoint(first, end);
        if (std::ranges::lexicographical_compare(level[middle], set))
            first = middle + 1;
        else
            end = middle;
    }
    return first < level.size() && std::ranges::equal(level[first], set) ? std::optional(first)
                                                                         : std::nullopt;
}

ItemSetMiner::ItemSetMiner(const Dataset &data, RowSpan rows, const Options &options, Task task)
    : m_weights(data, rows), m_task(std::move(task))
{
    std::vector<ColumnIndex> columns = data.schema().predictorsAndClass();
    if (options.classColumn) {
        std::erase(columns, *options.classColumn);
        addItems(data, rows, *options.classColumn, options);
        m_classItems = static_cast<ItemIndex>(m_items.size());
    }
    for (const ColumnIndex column : columns)
        addItems(data, rows, column, options);
}

void ItemSetMiner::addItems(const Dataset &data, RowSpan rows, ColumnIndex column, const Options &options)
{
    constexpr std::size_t mostBits = std::size_t{1} << 34;
    const bool hasLabels = data.schema()[column].hasLabels();
    for (const auto &[value, weight] : weighValues(data, rows, column)) {
        m_task.checkpoint();
        if (weight < options.leastWeightEver || (value == 0 && (options.skipsFirstLabels || !hasLabels)))
            continue;
        if (m_items.size() * data.rowCount() > mostBits)
            throw Error("Apriori stopped: there are too many items to hold in memory at this support. Raise "
                        "the least support (-M).");
        const Bound one{thresholdAt(1), true};
        m_items.push_back(hasLabels ? Condition{column, AmongLabels{{static_cast<LabelIndex>(value)}}}
                                    : Condition{column, InRange{one, one}});
        m_rowsOfItem.push_back(coveredSet(data, m_weights.all(), Terms{{m_items.back()}}));
    }
}

RowSet ItemSetMiner::rowsWith(std::span<const ItemIndex> set) const
{
    RowSet rows = m_rowsOfItem[set.front()];
    for (const ItemIndex item : set.subspan(1))
        rows &= m_rowsOfItem[item];
    return rows;
}

double ItemSetMiner::weightOf(std::span<const ItemIndex> set) const
{
    return m_weights.of(rowsWith(set));
}

void ItemSetMiner::Level::offer(std::span<const ItemIndex> set, double weight, double leastWeight)
{
    frequent.length = set.size();
    step.candidates.length = set.size();
    ++step.joined;
    step.pruned += weight == prunedWeight ? 1 : 0;
    if (step.candidates.size() < mostCandidatesListed)
        step.candidates.add(set, weight);
    if (weight >= leastWeight)
        frequent.add(set, weight);
}

ItemSetMiner::Level ItemSetMiner::firstLevel(double leastWeight) const
{
    Level level;
    for (ItemIndex first = 0; first < m_classItems.value_or(m_items.size()); ++first) {
        if (!m_classItems) {
            level.offer(std::array{first}, m_weights.of(m_rowsOfItem[first]), leastWeight);
            continue;
        }
        m_task.checkpoint();
        for (ItemIndex item = *m_classItems; item < m_items.size(); ++item)
            level.offer(std::array{first, item}, m_weights.ofCommon(m_rowsOfItem[first], m_rowsOfItem[item]),
                        leastWeight);
    }
    return level;
}

/// Joins one set with each later one that differs only in its last item.
ItemSetMiner::Level ItemSetMiner::extend(const ItemSets &shorter, std::size_t set, double leastWeight) const
{
    Level level;
    const std::span<const ItemIndex> own = shorter[set];
    const RowSet rows = rowsWith(own);
    std::vector<ItemIndex> joined(own.begin(), own.end());
    joined.push_back(0);
    std::vector<ItemIndex> subset;
    for (std::size_t other = set + 1;
         other < shorter.size() && std::equal(own.begin(), own.end() - 1, shorter[other].begin()); ++other) {
        joined.back() = shorter[other].back();
        if (m_items[joined.back()].column == m_items[own.back()].column)
            continue;
        bool hasRareSubset = false;
        for (std::size_t left = m_classItems ? 1 : 0; left + 1 < own.size() && !hasRareSubset; ++left) {
            subset = joined;
            subset.erase(subset.begin() + static_cast<std::ptrdiff_t>(left));
            hasRareSubset = !findSet(shorter, subset);
        }
        level.offer(joined,
                    hasRareSubset ? prunedWeight : m_weights.ofCommon(rows, m_rowsOfItem[joined.back()]),
                    leastWeight);
    }
    return level;
}

ItemSetMiner::Level ItemSetMiner::nextLevel(const ItemSets &shorter, double leastWeight,
                                            std::size_t itemsHeld) const
{
    constexpr std::size_t mostItemsHeld = 20'000'000;
    constexpr std::size_t setsAtOnce = 512;
    Level level{{shorter.length + 1}, {.candidates = {shorter.length + 1}}};
    for (std::size_t first = 0; first < shorter.size(); first += setsAtOnce) {
        std::vector<Level> parts(std::min(setsAtOnce, shorter.size() - first));
        forEachInParallel(parts.size(), m_task.silent(),
                          [&](std::size_t i) { parts[i] = extend(shorter, first + i, leastWeight); });
        for (const Level &part : parts) {
            level.step.joined += part.step.joined;
            level.step.pruned += part.step.pruned;
            for (std::size_t set = 0; set < part.frequent.size(); ++set)
                level.frequent.add(part.frequent[set], part.frequent.weights[set]);
            for (std::size_t set = 0;
                 set < part.step.candidates.size() && level.step.candidates.size() < mostCandidatesListed;
                 ++set)
                level.step.candidates.add(part.step.candidates[set], part.step.candidates.weights[set]);
        }
        if (itemsHeld + level.frequent.items.size() > mostItemsHeld)
            throw Error(fmt::format("Apriori stopped: with a support of {}, the frequent item sets would not "
                                    "fit in memory. Raise the least support (-M), "
                                    "ask for fewer rules (-N), or leave out values that most rows have (-Z).",
                                    counted(static_cast<std::size_t>(leastWeight), "row")));
    }
    return level;
}

std::vector<ItemSets> ItemSetMiner::mine(double leastWeight, std::vector<Step> *steps) const
{
    std::vector<ItemSets> levels;
    std::size_t itemsHeld = 0;
    for (Level level = firstLevel(leastWeight); level.step.joined > 0;
         level = nextLevel(levels.back(), leastWeight, itemsHeld)) {
        if (steps) {
            level.step.items = m_items;
            level.step.frequent = level.frequent;
            level.step.leastWeight = leastWeight;
            steps->emplace_back(std::move(level.step));
        }
        if (level.frequent.size() == 0)
            break;
        itemsHeld += level.frequent.items.size();
        levels.push_back(std::move(level.frequent));
    }
    return levels;
}

} // namespace coppice
