#pragma once

#include "core/data/dataset.h"

namespace coppice {

/// Up to ten different whole numbers, such as 0 and 1: as a class, these are labels and not amounts.
bool holdsFewWholeNumbers(const Column &column);

/// Makes a column of numbers or dates nominal, with its labels in order of first appearance.
void turnIntoLabels(Dataset::Parts &parts, ColumnIndex column);

/// Gives the cells of each label to `keeperOf[label]`, and drops the labels that are not their own keepers.
void mergeLabels(Dataset::Parts &parts, ColumnIndex column, std::span<const LabelIndex> keeperOf);

} // namespace coppice
