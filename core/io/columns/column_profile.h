#pragma once

#include "core/io/table_source.h"

namespace coppice {

/// How many cells of some kind a column has, and the first of them.
struct CellTally {
    std::size_t count = 0;
    std::size_t position = 0;
    std::string text;

    explicit operator bool() const { return count > 0; }
    void add(std::string_view cell, std::size_t at);
    void add(const CellTally &later);
};

/// What all the cells of a column look like, as evidence for its type and conventions.
struct ColumnProfile {
    std::size_t numbers = 0;
    std::size_t dates = 0;
    CellTally marks; ///< NA and its like.
    CellTally infinities;
    CellTally notNumbers; ///< Apart from marks and infinities.
    CellTally notDates;   ///< Apart from marks.
    CellTally leadingZeros;
    CellTally withUnit;
    CellTally withOtherUnit;
    CellTally withoutUnit; ///< Apart from zeros and stored numbers.
    std::string unit;
    CellTally onlyWithPoint;
    CellTally onlyWithComma;
    CellTally eitherMark; ///< Such as 1,234, which is a different number each way.
    bool eitherMarkHasComma = false;
    CellTally onlyDayFirst;
    CellTally onlyMonthFirst;
    CellTally eitherOrder;
    CellTally shortYears;
    CellTally zoneOffsets;

    /// Cells that are neither missing nor a mark for it.
    std::size_t values() const { return dates + notDates.count; }

    /// A stored number says nothing about the decimal mark of the texts round it.
    void add(std::string_view cell, std::size_t position, bool isStoredNumber = false);
    void add(const ColumnProfile &later);

private:
    bool addNumber(std::string_view cell, std::size_t position, bool isStored);
    bool addDate(std::string_view cell, std::size_t position);
};

/// Reads every row, on all cores, and profiles the chosen columns. The others' profiles stay empty.
std::vector<ColumnProfile> profileColumns(const TableSource &source, std::span<const std::size_t> columns,
                                          const ReadOptions &options, const Task &task);

} // namespace coppice
