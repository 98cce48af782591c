#pragma once

#include "core/data/conventions.h"
#include "core/data/dataset.h"

// Each of these throws an Error that says why, if the edit makes no sense.

namespace coppice {

/// A table to type into: columns that take their type from the first entry, and no rows. The last is the
/// class.
Dataset blankTable(const std::vector<std::string> &names);

/// A name that no column has: the stem, or the stem and a number.
std::string unusedName(const Schema &schema, const std::string &stem);

/// The attribute gets a new id. Without cells, the column is blank.
Dataset withColumnInserted(const Dataset &data, ColumnIndex at, Attribute attribute,
                           std::optional<Column> cells = {});

/// If the class goes, the last of the others that is not ignored takes its place.
Dataset withoutColumns(const Dataset &data, std::span<const ColumnIndex> columns);

Dataset withColumnMoved(const Dataset &data, ColumnIndex from, ColumnIndex to);
Dataset withColumnRenamed(const Dataset &data, ColumnIndex column, std::string_view name);
Dataset withColumnsIgnored(const Dataset &data, std::span<const ColumnIndex> columns, bool ignored);

struct Retyped {
    Dataset data;
    std::size_t lostCells = 0; ///< They had a value and are now missing.
    std::string lostExample;
};

/// Dates become numbers as days since 1970, and numbers such as 20210403 become dates.
Retyped withColumnRetyped(const Dataset &data, ColumnIndex column, ColumnType type,
                          DateOrder order = DateOrder::DayFirst);

} // namespace coppice
