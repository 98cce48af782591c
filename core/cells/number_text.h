#pragma once

#include "core/data/conventions.h"

#include <fast_float/fast_float.h>

#include <optional>
#include <string_view>

namespace coppice {

/// A finite number as a program writes it: "-1.5e3".
inline std::optional<double> readPlainNumber(std::string_view text, DecimalMark mark = DecimalMark::Point)
{
    if (text.starts_with('+') && !text.starts_with("+-"))
        text.remove_prefix(1);
    double number = 0;
    const fast_float::parse_options options(fast_float::general, mark == DecimalMark::Point ? '.' : ',');
    const auto [end, problem] =
        fast_float::from_chars_advanced(text.data(), text.data() + text.size(), number, options);
    if (problem != std::errc() || end != text.data() + text.size() || !std::isfinite(number))
        return std::nullopt;
    return number;
}

struct WrittenNumber {
    double value = 0;
    std::string_view unit; ///< A currency or percent sign that stood beside it.
};

/// A finite number as a person or a spreadsheet writes it: also "1,234.5", "1 234,5", "−3", "($20)", "12 %".
std::optional<WrittenNumber> readNumber(std::string_view text, DecimalMark mark);

/// "inf", "-Infinity", or a number too large for a double.
bool isInfinite(std::string_view text);

/// "007" and "02134", which would lose something as numbers.
bool isCodeWithLeadingZero(std::string_view text);

/// "NA", "null", "#DIV/0!" and the like: missing among numbers or dates, but a label among labels.
bool isMissingMark(std::string_view text);

} // namespace coppice
