#pragma once

#include "core/learners/learner.h"

#include <optional>

namespace coppice {

/// Finds the frequent sets of items, level by level. Each set's items ascend, and so do each level's sets.
class ItemSetMiner {
public:
    struct Options {
        bool skipsFirstLabels = false;
        /// If given, every set begins with one of its labels, and they are the first items.
        std::optional<ColumnIndex> classColumn;
        double leastWeightEver = 0; ///< Lighter items are not even listed.
    };

    ItemSetMiner(const Dataset &data, RowSpan rows, const Options &options, Task task);

    const std::vector<Condition> &items() const { return m_items; }
    double weightOf(std::span<const ItemIndex> set) const;

    /// Throws an Error if the sets would not fit in memory. With `steps`, it adds one for each level.
    std::vector<ItemSets> mine(double leastWeight, std::vector<Step> *steps) const;

private:
    struct Level {
        ItemSets frequent;
        ItemSetsCounted step;

        void offer(std::span<const ItemIndex> set, double weight, double leastWeight);
    };

    void addItems(const Dataset &data, RowSpan rows, ColumnIndex column, const Options &options);
    RowSet rowsWith(std::span<const ItemIndex> set) const;
    Level firstLevel(double leastWeight) const;
    Level extend(const ItemSets &shorter, std::size_t set, double leastWeight) const;
    Level nextLevel(const ItemSets &shorter, double leastWeight, std::size_t itemsHeld) const;

    RowWeights m_weights;
    Task m_task;
    std::vector<Condition> m_items;
    std::vector<RowSet> m_rowsOfItem;
    std::optional<ItemIndex> m_classItems;
};

/// The position of a set in its level, if it is there.
std::optional<std::size_t> findSet(const ItemSets &level, std::span<const ItemIndex> set);

} // namespace coppice
