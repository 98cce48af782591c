#pragma once

#include <cstdint>

namespace coppice {

enum class DecimalMark : std::uint8_t { Point, Comma };
enum class DateOrder : std::uint8_t { DayFirst, MonthFirst };

} // namespace coppice
