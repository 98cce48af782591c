#pragma once

#include <cmath>
#include <cstdint>
#include <limits>

namespace coppice {

/// Positions, which change when a table is edited.
using RowIndex = std::uint32_t;
using ColumnIndex = std::uint32_t;
using LabelIndex = std::uint32_t;

/// Identities, which do not.
enum class RowId : std::uint32_t {};
enum class ColumnId : std::uint32_t {};
enum class LabelId : std::uint32_t {};

/// A cell is a double: a number, a date in milliseconds since 1970, a label's index, or this.
inline constexpr double missingValue = std::numeric_limits<double>::quiet_NaN();
inline constexpr LabelIndex missingLabel = std::numeric_limits<LabelIndex>::max();

inline bool isMissing(double cell)
{
    return std::isnan(cell);
}

inline bool areSameCell(double one, double other)
{
    return one == other || (isMissing(one) && isMissing(other));
}

/// Learners count weights and errors this close as equal.
inline constexpr double weightTolerance = 1e-6;

/// Sums of larger weights would no longer count single rows.
inline constexpr double largestRowWeight = 1e15;

} // namespace coppice
