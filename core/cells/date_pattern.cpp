#include "core/cells/date_pattern.h"

#include "core/cells/date_cursor.h"
#include "core/data/dates.h"
#include "core/support/errors.h"
#include "core/support/text.h"

#include <fmt/format.h>

namespace coppice {
namespace {

constexpr std::string_view knownLetters = "yMLdDHkKhmsSaEzZX";

struct DateFields {
    CivilTime time;
    int dayOfYear = 1;
    bool isAfternoon = false;
    double zone = 0;

    void setNumber(char letter, std::size_t letters, DateCursor::Digits digits)
    {
        const int value = digits.value;
        switch (letter) {
        case 'y':
            time.year = letters <= 2 && digits.count == 2 ? fullYear(value) : value;
            break;
        case 'M':
        case 'L':
            time.month = value;
            break;
        case 'd':
            time.day = value;
            break;
        case 'D':
            dayOfYear = value;
            break;
        case 'm':
            time.minute = value;
            break;
        case 's':
            time.second = value;
            break;
        case 'S':
            time.millisecond = value;
            break;
        default:
            time.hour = (letter == 'h' && value == 12) || (letter == 'k' && value == 24) ? 0 : value;
        }
    }

    /// `width` limits a number's digits.
    bool take(DateCursor &cursor, char letter, std::size_t letters, std::size_t width)
    {
        const auto store = [](const auto &taken, auto &field) {
            if (taken)
                field = *taken;
            return taken.has_value();
        };
        if (letter == 'E')
            return cursor.takeWeekday();
        if (letter == 'a')
            return store(cursor.takeHalfOfDay(), isAfternoon);
        if (letter == 'z' || letter == 'Z' || letter == 'X')
            return store(cursor.takeZone(), zone);
        if ((letter == 'M' || letter == 'L') && letters >= 3)
            return store(cursor.takeMonthName(), time.month);
        const auto digits = cursor.takeDigits(width);
        if (digits)
            setNumber(letter, letters, *digits);
        return digits.has_value();
    }
};

} // namespace

DatePattern::DatePattern(std::string_view pattern) : m_text(pattern)
{
    bool isQuoted = false;
    for (std::size_t at = 0; at < pattern.size(); ++at) {
        const char c = pattern[at];
        const bool isLetter = !isQuoted && ((c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z'));
        if (isLetter && knownLetters.find(c) == std::string_view::npos)
            throw Error(fmt::format("the date format {} uses the letter {}, which Coppice cannot read.",
                                    inQuotes(pattern), c));
        if (c == '\'' && pattern.substr(at, 2) != "''") {
            isQuoted = !isQuoted;
            continue;
        }
        at += c == '\'' ? 1 : 0;
        const char letter = isLetter ? c : '\0';
        if (m_pieces.empty() || m_pieces.back().letter != letter)
            m_pieces.push_back({.letter = letter});
        ++m_pieces.back().count;
        m_pieces.back().literal += c;
    }
}

std::optional<double> DatePattern::read(std::string_view text) const
{
    DateCursor cursor(text);
    DateFields fields;
    for (std::size_t i = 0; i < m_pieces.size(); ++i) {
        const Piece &piece = m_pieces[i];
        // The number of letters counts only where nothing parts a field from the next, as in yyyyMMdd.
        const bool abuts = i + 1 < m_pieces.size() && m_pieces[i + 1].letter != 0;
        const std::size_t width = abuts ? std::min<std::size_t>(piece.count, 9) : 9;
        if (piece.letter == 0 ? !cursor.take(piece.literal)
                              : !fields.take(cursor, piece.letter, piece.count, width))
            return std::nullopt;
    }
    if (fields.isAfternoon && fields.time.hour < 12)
        fields.time.hour += 12;
    const auto cell = toCell(fields.time);
    if (!cursor.atEnd() || !cell || fields.dayOfYear < 1 || fields.dayOfYear > 366)
        return std::nullopt;
    return *cell + (fields.dayOfYear - 1) * millisecondsPerDay - fields.zone;
}

} // namespace coppice
