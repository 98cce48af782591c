#pragma once

#include "core/model/rule.h"

namespace coppice {

using ItemIndex = std::uint32_t;

/// Sets of equally many items, each with the weight of the rows that have them all.
struct ItemSets {
    std::size_t length = 0;
    std::vector<ItemIndex> items; ///< Set by set.
    std::vector<double> weights;

    std::size_t size() const { return weights.size(); }
    std::span<const ItemIndex> operator[](std::size_t set) const
    {
        return {items.data() + set * length, length};
    }
    void add(std::span<const ItemIndex> set, double weight)
    {
        items.insert(items.end(), set.begin(), set.end());
        weights.push_back(weight);
    }
    bool operator==(const ItemSets &) const = default;
};

/// The weights of the rows that have a rule's premise, its consequent and both, and of all the rows.
struct Cooccurrence {
    double premise = 0;
    double consequent = 0;
    double both = 0;
    double total = 0;

    double support() const { return both / total; }
    double confidence() const { return both / premise; }
    double lift() const { return confidence() / (consequent / total); }
    double leverage() const { return both / total - (premise / total) * (consequent / total); }

    /// With one row added to those that break the rule, so that it is never infinite.
    double conviction() const { return (premise * (total - consequent) / total) / (premise - both + 1); }

    bool operator==(const Cooccurrence &) const = default;
};

struct AssociationRule {
    std::vector<ItemIndex> premise;
    std::vector<ItemIndex> consequent;
    Cooccurrence rows;

    bool operator==(const AssociationRule &) const = default;
};

/// What tends to occur together in a table. Unlike a RuleSet, it predicts nothing.
struct Associations {
    std::vector<Condition> items;
    std::vector<ItemSets> levels;       ///< The frequent sets, shortest first.
    std::vector<AssociationRule> rules; ///< Best first.
    double total = 0;                   ///< The weight of all the rows.
    double support = 0;                 ///< The share of it that the search came down to,
    double leastWeight = 0;             ///< and the weight that a set therefore needed.
    std::uint32_t cycles = 0;

    /// The items as the terms of a rule.
    Terms termsOf(std::span<const ItemIndex> set) const
    {
        Terms terms;
        for (const ItemIndex item : set)
            terms.push_back({items[item]});
        return terms;
    }
    bool operator==(const Associations &) const = default;
};

} // namespace coppice
