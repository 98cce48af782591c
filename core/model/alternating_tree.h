#pragma once

#include "core/model/rule.h"
#include "core/model/tree.h"

namespace coppice {

/// An alternating decision tree, for two classes. Any number of tests hang under a prediction node, and each
/// has two more below it. A row adds up the values of all that it reaches; a positive sum means the second
/// class.
struct AlternatingTree {
    struct Prediction {
        double value = 0;
        ClassCounts counts{{0, 0}}; ///< Of the training rows that reach it.
        bool operator==(const Prediction &) const = default;
    };

    /// A row that passes goes to prediction node 2·i + 1, one that fails to the next, and one with a missing
    /// value to neither.
    struct Test {
        std::uint32_t parent = 0;
        Condition condition;
        bool operator==(const Test &) const = default;
    };

    std::vector<Prediction> predictions; ///< The root first.
    std::vector<Test> tests;             ///< In the order in which they were added.

    /// The prediction nodes that a row reaches, ascending.
    std::vector<std::uint32_t> reachedBy(const Dataset &data, RowIndex row) const;
    /// The conditions on the way to a prediction node.
    Terms termsTo(std::uint32_t prediction) const;
    void predict(const Dataset &data, RowIndex row, std::span<double> answer) const;

    /// For drawing: prediction nodes at the even depths, with their numbers as ids, and tests at the odd
    /// ones. Only the tests' splits mean anything.
    Tree shape() const;

    bool operator==(const AlternatingTree &) const = default;
};

} // namespace coppice
