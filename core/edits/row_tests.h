#pragma once

#include "core/data/selection.h"
#include "core/model/condition.h"

namespace coppice {

enum class Comparison : std::uint8_t {
    Is,
    IsNot,
    Below,
    AtMost,
    Above,
    AtLeast,
    Contains,
    IsMissing,
    IsNotMissing
};

/// "is not", "≤"
std::string_view nameOf(Comparison comparison);
std::span<const Comparison> comparisonsFor(ColumnType type);
bool takesValue(Comparison comparison);

/// A condition as the user gave it, by id and text, so that it still means the same after the table is
/// edited.
struct RowTest {
    ColumnId column{};
    Comparison comparison = Comparison::Is;
    std::string value; ///< A number, a date, a label, or a group of the column's hierarchy.

    bool operator==(const RowTest &) const = default;
};

/// Throws an Error if the column has gone, or the test does not suit it.
Condition conditionOf(const RowTest &test, const Schema &schema);

/// "age ≥ 40"
std::string textOf(const RowTest &test, const Schema &schema);

} // namespace coppice
