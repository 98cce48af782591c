#include "core/support/text.h"

#include <fmt/format.h>

#include <algorithm>
#include <charconv>
#include <cmath>
#include <numeric>
#include <vector>

namespace coppice {
namespace {

char lowerLetter(char letter)
{
    return letter >= 'A' && letter <= 'Z' ? static_cast<char>(letter - 'A' + 'a') : letter;
}

std::size_t editDistance(std::string_view from, std::string_view to)
{
    std::vector<std::size_t> costs(to.size() + 1);
    std::iota(costs.begin(), costs.end(), 0);
    for (const char letter : from) {
        std::size_t diagonal = costs[0]++;
        for (std::size_t i = 0; i < to.size(); ++i) {
            const std::size_t replaced = diagonal + (lowerLetter(letter) == lowerLetter(to[i]) ? 0 : 1);
            diagonal = costs[i + 1];
            costs[i + 1] = std::min({replaced, costs[i] + 1, diagonal + 1});
        }
    }
    return costs.back();
}

} // namespace

std::string_view trimmed(std::string_view text)
{
    const auto isBlank = [](char c) { return c == ' ' || c == '\t' || c == '\r' || c == '\n'; };
    while (!text.empty() && isBlank(text.front()))
        text.remove_prefix(1);
    while (!text.empty() && isBlank(text.back()))
        text.remove_suffix(1);
    return text;
}

std::string lowerCase(std::string_view text)
{
    std::string lower(text);
    std::ranges::transform(lower, lower.begin(), lowerLetter);
    return lower;
}

bool equalIgnoringCase(std::string_view left, std::string_view right)
{
    return std::ranges::equal(left, right, {}, lowerLetter, lowerLetter);
}

std::string inQuotes(std::string_view text)
{
    std::size_t length = 60;
    if (text.size() <= length)
        return fmt::format("\"{}\"", text);
    // Never cut inside a UTF-8 sequence.
    while (length > 0 && (static_cast<unsigned char>(text[length]) & 0xC0U) == 0x80U)
        --length;
    return fmt::format("\"{}…\"", text.substr(0, length));
}

std::string listInQuotes(std::span<const std::string> items)
{
    const std::size_t shown = items.size() > 6 ? 5 : items.size();
    std::string list;
    for (std::size_t i = 0; i < shown; ++i) {
        if (i > 0)
            list += i + 1 == items.size() ? " and " : ", ";
        list += inQuotes(items[i]);
    }
    return shown < items.size() ? fmt::format("{} and {} more", list, items.size() - shown) : list;
}

std::string counted(std::size_t count, std::string_view singular, std::string_view plural)
{
    if (count == 1)
        return fmt::format("1 {}", singular);
    return plural.empty() ? fmt::format("{} {}s", fmt::group_digits(count), singular)
                          : fmt::format("{} {}", fmt::group_digits(count), plural);
}

std::string suggestion(std::string_view typed, std::span<const std::string> known)
{
    const auto distance = [typed](std::string_view name) {
        return editDistance(typed.substr(0, 100), name.substr(0, 100));
    };
    const auto nearest = std::ranges::min_element(known, {}, distance);
    return nearest == known.end() ? "" : fmt::format(" Did you mean {}?", inQuotes(*nearest));
}

std::string exactText(double number)
{
    return fmt::format("{}", number);
}

std::string roundedText(double number, int decimals)
{
    std::string text = fmt::format("{:.{}f}", number, decimals);
    if (text.find('.') != std::string::npos) {
        text.erase(text.find_last_not_of('0') + 1);
        if (text.back() == '.')
            text.pop_back();
    }
    return text == "-0" ? "0" : text;
}

double roundToDigits(double number, int digits)
{
    const double size = std::abs(number);
    const int wholeDigits = size >= 1 && size < 1e16 ? static_cast<int>(std::log10(size)) + 1 : 0;
    const std::string text = fmt::format("{:.{}g}", number, std::max(digits, wholeDigits));
    double rounded = number;
    std::from_chars(text.data(), text.data() + text.size(), rounded);
    return rounded;
}

std::string readableText(double number)
{
    return exactText(roundToDigits(number, 6));
}

} // namespace coppice
