#pragma once

#include "core/data/java_random.h"
#include "core/data/selection.h"

namespace coppice {

/// Rows to learn from, and rows kept from the learner.
struct Fold {
    Selection training;
    Selection test;
};

// These three move rows exactly as Weka does; any other way of doing the same job gives other folds.

template <class Item>
void shuffle(std::vector<Item> &items, JavaRandom &random)
{
    for (std::size_t count = items.size(); count > 1; --count)
        std::swap(items[count - 1], items[random.nextBelow(static_cast<std::uint32_t>(count))]);
}

/// Orders the rows so that each of `folds` blocks gets its share of each class. A numeric class leaves them
/// be.
/// With `oneClass`, all the others count as one.
void stratify(const Dataset &data, Selection &rows, std::size_t folds,
              std::optional<LabelIndex> oneClass = {});

/// Holds out block number `fold` of `folds`. The first blocks are one row longer if the rows do not divide.
Fold cutFold(RowSpan rows, std::size_t folds, std::size_t fold);

/// Stratifies and cuts every fold, for a learner that cross-validates a choice. There are none if the rows
/// are too few.
std::vector<Fold> innerFolds(const Dataset &data, Selection rows, std::size_t count);

/// Shuffles, stratifies and holds out the last of `folds` blocks, or nothing if there are fewer rows than
/// that.
Fold holdOut(const Dataset &data, Selection rows, std::size_t folds, JavaRandom &random,
             std::optional<LabelIndex> oneClass = {});

} // namespace coppice
