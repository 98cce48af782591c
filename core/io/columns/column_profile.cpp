#include "core/io/columns/column_profile.h"

#include "core/cells/date_text.h"
#include "core/cells/number_text.h"
#include "core/support/parallel.h"

#include <algorithm>

namespace coppice {

void CellTally::add(std::string_view cell, std::size_t at)
{
    if (count++ == 0) {
        position = at;
        text = cell;
    }
}

void CellTally::add(const CellTally &later)
{
    if (count == 0)
        *this = later;
    else
        count += later.count;
}

void ColumnProfile::add(std::string_view cell, std::size_t position, bool isStoredNumber)
{
    if (addNumber(cell, position, isStoredNumber)) {
        notDates.add(cell, position);
    } else if (isMissingMark(cell)) {
        marks.add(cell, position);
    } else {
        (isInfinite(cell) ? infinities : notNumbers).add(cell, position);
        if (!addDate(cell, position))
            notDates.add(cell, position);
    }
}

bool ColumnProfile::addNumber(std::string_view cell, std::size_t position, bool isStored)
{
    if (cell.front() >= 'A' && cell.front() <= 'z')
        return false;
    const bool leansToComma = onlyWithComma && !onlyWithPoint && !isStored;
    const auto likely = readNumber(cell, leansToComma ? DecimalMark::Comma : DecimalMark::Point);
    // Once a cell has settled the column's mark, the other is tried only on cells that this one cannot read.
    const bool isSettled = onlyWithPoint || onlyWithComma || isStored;
    const bool needsOther =
        !likely || (!isSettled && std::ranges::any_of(cell, [](char c) { return c == '.' || c == ','; }));
    const auto other =
        needsOther ? readNumber(cell, leansToComma ? DecimalMark::Point : DecimalMark::Comma) : likely;
    if (!likely && !other)
        return false;
    if (!likely || !other) {
        (likely.has_value() == leansToComma ? onlyWithComma : onlyWithPoint).add(cell, position);
    } else if (likely->value != other->value) {
        eitherMark.add(cell, position);
        eitherMarkHasComma = eitherMarkHasComma || cell.find(',') != std::string_view::npos;
    }
    ++numbers;
    if (const WrittenNumber number = likely ? *likely : other.value_or(WrittenNumber());
        !number.unit.empty()) {
        if (!withUnit)
            unit = number.unit;
        (number.unit == unit ? withUnit : withOtherUnit).add(cell, position);
    } else if (number.value != 0 && !isStored) {
        withoutUnit.add(cell, position);
    }
    if (cell.front() == '0' && isCodeWithLeadingZero(cell))
        leadingZeros.add(cell, position);
    return true;
}

bool ColumnProfile::addDate(std::string_view cell, std::size_t position)
{
    const WrittenDate date = readDate(cell);
    if (!date.isDate())
        return false;
    ++dates;
    if (!date.dayFirst || !date.monthFirst)
        (date.dayFirst ? onlyDayFirst : onlyMonthFirst).add(cell, position);
    else if (date.dayFirst != date.monthFirst)
        eitherOrder.add(cell, position);
    if (date.hasShortYear)
        shortYears.add(cell, position);
    if (date.hasOffset)
        zoneOffsets.add(cell, position);
    return true;
}

void ColumnProfile::add(const ColumnProfile &later)
{
    using P = ColumnProfile;
    if (!withUnit)
        unit = later.unit;
    (later.unit == unit ? withUnit : withOtherUnit).add(later.withUnit);
    numbers += later.numbers;
    dates += later.dates;
    eitherMarkHasComma = eitherMarkHasComma || later.eitherMarkHasComma;
    for (const auto tally :
         {&P::marks, &P::infinities, &P::notNumbers, &P::notDates, &P::leadingZeros, &P::withOtherUnit,
          &P::withoutUnit, &P::onlyWithPoint, &P::onlyWithComma, &P::eitherMark, &P::onlyDayFirst,
          &P::onlyMonthFirst, &P::eitherOrder, &P::shortYears, &P::zoneOffsets})
        (this->*tally).add(later.*tally);
}

std::vector<ColumnProfile> profileColumns(const TableSource &source, std::span<const std::size_t> columns,
                                          const ReadOptions &options, const Task &task)
{
    std::vector<std::vector<ColumnProfile>> blocks(columns.empty() ? 0 : source.blockCount());
    forEachInParallel(blocks.size(), task, [&](std::size_t block) {
        std::vector<ColumnProfile> &profiles = blocks[block];
        profiles.resize(columns.size());
        source.scan(block, [&](const Record &record) {
            for (std::size_t i = 0; i < columns.size(); ++i)
                if (const std::string_view cell = record.cells[columns[i]];
                    !cell.empty() && !options.marksAsMissing(cell))
                    profiles[i].add(cell, record.position, source.isStoredNumber(cell));
            return true;
        });
    });
    std::vector<ColumnProfile> profiles(source.columns.size());
    for (const std::vector<ColumnProfile> &block : blocks)
        for (std::size_t i = 0; i < columns.size(); ++i)
            profiles[columns[i]].add(block[i]);
    return profiles;
}

} // namespace coppice
