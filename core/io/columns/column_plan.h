#pragma once

#include "core/io/table_source.h"

namespace coppice {

/// How the cells of one of a source's columns become a Column.
struct ColumnPlan {
    /// What happens to a label that the attribute does not have yet.
    enum class NewLabels : std::uint8_t { Added, Refused, Missing };

    std::optional<std::size_t> source; ///< None gives a column of missing values.
    Attribute attribute;
    NewLabels newLabels = NewLabels::Added;
    DecimalMark decimalMark = DecimalMark::Point;
    DateOrder dateOrder = DateOrder::DayFirst;

    /// A cell that cannot be read is missing, and not an error. For columns that are only shown.
    bool isLenient = false;
};

} // namespace coppice
