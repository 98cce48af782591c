#pragma once

#include "core/data/selection.h"
#include "core/model/condition.h"

namespace coppice {

// Ways to cut a numeric column into ranges. A value on a threshold is in the lower one.

std::vector<Threshold> atEqualWidths(std::span<const WeighedValue> values, std::int64_t bins);
std::vector<Threshold> atEqualFrequencies(std::span<const WeighedValue> values, std::int64_t bins);

/// A cut is named among the gaps between all the rows, or more cheaply among those where the value changes.
enum class CutNaming : std::uint8_t { AmongRows, AmongCuts };

/// As many cuts as the classes justify. Every row must have one.
std::vector<Threshold> byDescriptionLength(const Dataset &data, Selection rows, ColumnIndex column,
                                           CutNaming naming, const Task &task);

} // namespace coppice
