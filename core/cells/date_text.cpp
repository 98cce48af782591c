#include "core/cells/date_text.h"

#include "core/cells/date_cursor.h"
#include "core/data/dates.h"
#include "core/support/text.h"

#include <array>

namespace coppice {
namespace {

/// A number, or with no digits the name of a month.
using Field = DateCursor::Digits;

std::optional<Field> takeField(DateCursor &cursor)
{
    if (const auto month = cursor.takeMonthName())
        return Field{*month, 0};
    const auto digits = cursor.takeDigits(4);
    if (digits && cursor.startsWithLetter())
        for (const std::string_view ordinal : {"st", "nd", "rd", "th"})
            cursor.take(ordinal);
    return digits;
}

struct Calendar {
    std::array<Field, 3> fields;
    char mark = 0; ///< Between the fields, if it is the same both times.
};

std::optional<Calendar> takeCalendar(DateCursor &cursor)
{
    if (cursor.takeWeekday())
        cursor.skipAnyOf(" ,.");
    Calendar calendar{};
    for (std::size_t i = 0; i < calendar.fields.size(); ++i) {
        if (i > 0) {
            const char mark = cursor.take(i == 1 ? "年" : "月") ? '-' : cursor.takeOneOf("-/.").value_or(0);
            if (!cursor.skipAnyOf(" ,") && mark == 0)
                return std::nullopt;
            calendar.mark = i == 1 || mark == calendar.mark ? mark : '\0';
        }
        auto field = takeField(cursor);
        if (const auto month = !field && i == 1 ? cursor.takeForeignMonthName() : std::nullopt)
            field = Field{*month, 0};
        if (!field)
            return std::nullopt;
        calendar.fields.at(i) = *field;
    }
    cursor.take("日");
    return calendar;
}

struct Clock {
    CivilTime time;
    double zone = 0;
};

std::optional<Clock> takeClock(DateCursor &cursor)
{
    Clock clock;
    if (cursor.atEnd())
        return clock;
    if (!cursor.skipAnyOf(" ,T"))
        return std::nullopt;
    const auto hour = cursor.takeDigits(2);
    const auto minute = cursor.take(":") ? cursor.takeDigits(2) : std::nullopt;
    if (!hour || !minute)
        return std::nullopt;
    clock.time = {.hour = hour->value, .minute = minute->value};
    if (cursor.take(":"))
        clock.time.second = cursor.takeDigits(2).value_or(Field{-1, 0}).value;
    if (cursor.takeOneOf(".,")) {
        for (const int place : {100, 10, 1})
            clock.time.millisecond += place * cursor.takeDigits(1).value_or(Field{0, 0}).value;
        cursor.takeDigits();
    }
    cursor.skipAnyOf(" ");
    cursor.take("\u202F");
    if (const auto afternoon = cursor.takeHalfOfDay())
        clock.time.hour = clock.time.hour % 12 + (*afternoon ? 12 : 0);
    cursor.skipAnyOf(" ");
    clock.zone = cursor.takeZone().value_or(0);
    return cursor.atEnd() ? std::optional(clock) : std::nullopt;
}

} // namespace

WrittenDate readDate(std::string_view text)
{
    if (text.size() < 6 || text.size() > 64)
        return {};
    DateCursor cursor(trimmed(text));
    const auto calendar = takeCalendar(cursor);
    const auto clock = calendar ? takeClock(cursor) : std::nullopt;
    if (!calendar || !clock)
        return {};
    const auto cellOf = [&](Field year, Field month, Field day) -> std::optional<double> {
        if ((year.count != 2 && year.count != 4) || month.count > 2 || day.count == 0 || day.count > 2)
            return std::nullopt;
        CivilTime time = clock->time;
        time.year = year.count == 2 ? fullYear(year.value) : year.value;
        time.month = month.value;
        time.day = day.value;
        const auto cell = toCell(time);
        return cell ? std::optional(*cell - clock->zone) : std::nullopt;
    };
    const auto [first, second, third] = calendar->fields;
    const bool namesMonth = first.count == 0 || second.count == 0;
    if (!namesMonth && calendar->mark == 0)
        return {};
    WrittenDate date{.hasShortYear = first.count != 4 && third.count == 2, .hasOffset = clock->zone != 0};
    if (first.count == 4) {
        date.dayFirst = date.monthFirst = cellOf(first, second, third);
    } else if (namesMonth) {
        date.dayFirst = date.monthFirst =
            first.count == 0 ? cellOf(third, first, second) : cellOf(third, second, first);
    } else if (!date.hasShortYear || calendar->mark == '/' || (first.count == 2 && second.count == 2)) {
        // The test above keeps out version numbers, such as 1.2.10.
        date.dayFirst = cellOf(third, second, first);
        date.monthFirst = cellOf(third, first, second);
    }
    return date;
}

} // namespace coppice
