#include "core/cells/number_text.h"

#include "core/support/text.h"

#include <algorithm>
#include <array>

namespace coppice {
namespace {

using namespace std::string_view_literals;

constexpr std::array units{"$"sv, "€"sv, "£"sv, "¥"sv, "₹"sv, "%"sv};
constexpr std::array spaces{" "sv, "\u00A0"sv, "\u202F"sv, "\u2009"sv};
constexpr std::array apostrophes{"'"sv, "’"sv};
constexpr std::array minusSigns{"-"sv, "−"sv};

bool isDigit(char c)
{
    return c >= '0' && c <= '9';
}

std::string_view takeFromFront(std::string_view &text, std::span<const std::string_view> choices)
{
    for (const std::string_view choice : choices) {
        if (text.starts_with(choice)) {
            text.remove_prefix(choice.size());
            return choice;
        }
    }
    return {};
}

std::string_view takeFromBack(std::string_view &text, std::span<const std::string_view> choices)
{
    for (const std::string_view choice : choices) {
        if (text.ends_with(choice)) {
            text.remove_suffix(choice.size());
            return choice;
        }
    }
    return {};
}

std::string_view takeDigits(std::string_view &text)
{
    const std::string_view digits(text.begin(), std::ranges::find_if_not(text, isDigit));
    text.remove_prefix(digits.size());
    return digits;
}

/// Groups are of three digits; before the last they may be of two, as in India.
std::optional<double> readGrouped(std::string_view text, DecimalMark mark)
{
    if (const auto plain = readPlainNumber(text, mark))
        return text.starts_with('-') ? std::nullopt : plain;
    std::string digits(takeDigits(text));
    if (digits.empty() || digits.size() > 3 || digits.front() == '0')
        return std::nullopt;
    const std::array otherMark{mark == DecimalMark::Point ? ","sv : "."sv};
    std::size_t groupSize = 0;
    for (;;) {
        const bool isComma = text.starts_with(',');
        if (takeFromFront(text, otherMark).empty() && takeFromFront(text, spaces).empty() &&
            takeFromFront(text, apostrophes).empty())
            break;
        const std::string_view group = takeDigits(text);
        if (group.size() != 3 && (group.size() != 2 || !isComma || groupSize == 3))
            return std::nullopt;
        groupSize = group.size();
        digits += group;
    }
    return groupSize == 3 ? readPlainNumber(digits.append(text), mark) : std::nullopt;
}

} // namespace

std::optional<WrittenNumber> readNumber(std::string_view text, DecimalMark mark)
{
    if (const auto plain = readPlainNumber(text, mark))
        return WrittenNumber{*plain};
    text = trimmed(text);
    if (text.empty() || (text.front() >= 'A' && text.front() <= 'z'))
        return std::nullopt;
    const bool inBrackets = text.starts_with('(') && text.ends_with(')');
    if (inBrackets)
        text = text.substr(1, text.size() - 2);
    bool isNegative = inBrackets || !takeFromFront(text, minusSigns).empty();
    if (!isNegative && text.starts_with('+'))
        text.remove_prefix(1);
    std::string_view unit = takeFromFront(text, units);
    if (unit.empty())
        unit = takeFromBack(text, units);
    if (!unit.empty()) {
        takeFromFront(text, spaces);
        takeFromBack(text, spaces);
        isNegative = isNegative || !takeFromFront(text, minusSigns).empty();
    }
    const auto size = readGrouped(text, mark);
    if (!size)
        return std::nullopt;
    // A percentage is a fraction, as it is in a workbook's cell.
    const double value = unit == "%" ? roundToDigits(*size / 100, 15) : *size;
    return WrittenNumber{isNegative ? -value : value, unit};
}

bool isInfinite(std::string_view text)
{
    if (text.starts_with('+') || text.starts_with('-'))
        text.remove_prefix(1);
    double number = 0;
    const auto result = fast_float::from_chars(text.data(), text.data() + text.size(), number);
    return text == "∞" || (result.ptr == text.data() + text.size() && std::isinf(number));
}

bool isCodeWithLeadingZero(std::string_view text)
{
    return text.size() > 1 && text.front() == '0' && std::ranges::all_of(text, isDigit);
}

bool isMissingMark(std::string_view text)
{
    constexpr std::array marks{"NA"sv,     "N/A"sv,   "n.a."sv,  "NaN"sv,   "NaT"sv,     "null"sv,
                               "None"sv,   "<NA>"sv,  "\\N"sv,   "-"sv,     "--"sv,      "–"sv,
                               "—"sv,      "."sv,     "#N/A"sv,  "#NUM!"sv, "#DIV/0!"sv, "#VALUE!"sv,
                               "#NULL!"sv, "#REF!"sv, "#NAME?"sv};
    constexpr std::string_view firstBytes = "Nn<\\-.#\xE2";
    return !text.empty() && std::ranges::count(firstBytes, text.front()) > 0 &&
           std::ranges::any_of(marks,
                               [text](std::string_view mark) { return equalIgnoringCase(text, mark); });
}

} // namespace coppice
