#pragma once

#include <optional>
#include <string_view>

namespace coppice {

/// Takes the pieces that dates are made of from the front of a text. What fails takes nothing.
class DateCursor {
public:
    struct Digits {
        int value;
        std::size_t count;
    };

    explicit DateCursor(std::string_view text) : m_rest(text) {}

    bool atEnd() const { return m_rest.empty(); }

    bool startsWithLetter() const { return !m_rest.empty() && m_rest.front() >= 'A'; }

    /// In any letter case.
    bool take(std::string_view literal);
    std::optional<char> takeOneOf(std::string_view characters);
    bool skipAnyOf(std::string_view characters);

    std::optional<Digits> takeDigits(std::size_t most = 9);

    /// English names, in full or in three letters. January is 1.
    std::optional<int> takeMonthName();
    /// The same in other languages of Europe: "März", "févr".
    std::optional<int> takeForeignMonthName();
    bool takeWeekday();

    /// Whether it is "PM", if it is that or "AM".
    std::optional<bool> takeHalfOfDay();

    /// "Z", "UTC", "+02:00" or "GMT-0500", as milliseconds ahead of UTC.
    std::optional<double> takeZone();

private:
    bool takeName(std::string_view name);

    std::string_view m_rest;
};

/// A two-digit year, taken to lie between 1950 and 2049.
int fullYear(int twoDigits);

} // namespace coppice
