#pragma once

#include "core/data/conventions.h"

#include <optional>
#include <string_view>

namespace coppice {

/// What a text means as a date under each order. Most spellings mean the same under both.
struct WrittenDate {
    std::optional<double> dayFirst;
    std::optional<double> monthFirst;
    bool hasShortYear = false;
    bool hasOffset = false; ///< It named a time zone other than UTC, and was converted.

    const std::optional<double> &in(DateOrder order) const
    {
        return order == DateOrder::DayFirst ? dayFirst : monthFirst;
    }
    bool isDate() const { return dayFirst || monthFirst; }
};

/// "2021-04-03T10:30", "3/4/2021 10:30 PM", "03.04.21", "3 April 2021", "Sat, Apr 3rd 2021".
WrittenDate readDate(std::string_view text);

} // namespace coppice
