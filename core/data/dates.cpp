#include "core/data/dates.h"

#include <fmt/format.h>

#include <algorithm>
#include <chrono>
#include <cmath>

namespace coppice {

namespace chrono = std::chrono;

std::optional<double> toCell(const CivilTime &time)
{
    const auto within = [](int value, int low, int high) { return value >= low && value <= high; };
    if (!within(time.year, 0, 9999) || !within(time.month, 1, 12) || !within(time.day, 1, 31) ||
        !within(time.hour, 0, 23) || !within(time.minute, 0, 59) || !within(time.second, 0, 59) ||
        !within(time.millisecond, 0, 999))
        return std::nullopt;
    const chrono::year_month_day date = chrono::year(time.year) / time.month / time.day;
    if (!date.ok())
        return std::nullopt;
    const auto moment = chrono::sys_days(date) + chrono::hours(time.hour) + chrono::minutes(time.minute) +
                        chrono::seconds(time.second) + chrono::milliseconds(time.millisecond);
    return static_cast<double>(moment.time_since_epoch().count());
}

CivilTime toCivilTime(double cell)
{
    constexpr double farthest = 9e14; // std::chrono's years end a little further out.
    const auto count = static_cast<std::int64_t>(std::floor(std::clamp(cell, -farthest, farthest)));
    const chrono::sys_time<chrono::milliseconds> moment{chrono::milliseconds(count)};
    const auto midnight = chrono::floor<chrono::days>(moment);
    const chrono::year_month_day date(midnight);
    const chrono::hh_mm_ss clock(moment - midnight);
    return {.year = static_cast<int>(date.year()),
            .month = static_cast<int>(static_cast<unsigned>(date.month())),
            .day = static_cast<int>(static_cast<unsigned>(date.day())),
            .hour = static_cast<int>(clock.hours().count()),
            .minute = static_cast<int>(clock.minutes().count()),
            .second = static_cast<int>(clock.seconds().count()),
            .millisecond = static_cast<int>(clock.subseconds().count())};
}

std::string isoDateText(double cell)
{
    const CivilTime time = toCivilTime(cell);
    std::string text = fmt::format("{:04}-{:02}-{:02}", time.year, time.month, time.day);
    if (time.hour != 0 || time.minute != 0 || time.second != 0 || time.millisecond != 0)
        text += fmt::format("T{:02}:{:02}:{:02}", time.hour, time.minute, time.second);
    if (time.millisecond != 0)
        text += fmt::format(".{:03}", time.millisecond);
    return text;
}

} // namespace coppice
