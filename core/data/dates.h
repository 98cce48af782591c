#pragma once

#include <optional>
#include <string>

namespace coppice {

inline constexpr double millisecondsPerDay = 86'400'000;

/// A moment as a calendar and a clock show it. Dates have no time zone.
struct CivilTime {
    int year = 1970;
    int month = 1;
    int day = 1;
    int hour = 0;
    int minute = 0;
    int second = 0;
    int millisecond = 0;
};

/// Milliseconds since 1970, or nothing if there is no such moment in the years 0 to 9999.
std::optional<double> toCell(const CivilTime &time);
CivilTime toCivilTime(double cell);

/// ISO 8601, without the time at midnight and without milliseconds that are zero.
std::string isoDateText(double cell);

} // namespace coppice
