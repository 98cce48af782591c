#pragma once

#include <cstddef>
#include <span>
#include <string>
#include <string_view>

namespace coppice {

/// Without spaces, tabs and line ends at either end.
std::string_view trimmed(std::string_view text);

/// These two fold ASCII letters only, which is all that keywords need.
std::string lowerCase(std::string_view text);
bool equalIgnoringCase(std::string_view left, std::string_view right);

/// In double quotes for a message, cut short if long.
std::string inQuotes(std::string_view text);

/// `"a", "b" and "c"`; a long list ends with how many more there are.
std::string listInQuotes(std::span<const std::string> items);

/// "1 row", "2,500 rows". The plural is the singular plus "s" unless given.
std::string counted(std::size_t count, std::string_view singular, std::string_view plural = {});

/// The known name nearest to a mistyped one, as ` Did you mean "x"?`, or nothing if there are no names.
std::string suggestion(std::string_view typed, std::span<const std::string> known);

/// The shortest text that reads back as the same number, whatever the locale.
std::string exactText(double number);

/// At most this many decimals, without trailing zeros.
std::string roundedText(double number, int decimals);

/// The number rounded to this many significant digits, but never within its whole part.
double roundToDigits(double number, int digits);

/// A cell's number for people to read: ten significant digits, which is all that typed numbers usually have.
inline std::string glanceText(double number)
{
    return exactText(roundToDigits(number, 10));
}

/// A measured figure for people to read: six significant digits.
std::string readableText(double number);

} // namespace coppice
