#pragma once

#include "core/data/row_set.h"
#include "core/model/rule.h"

#include <optional>

namespace coppice {

/// Those of the rows for which all the conditions are true, in the same order.
Selection rowsWhere(const Dataset &data, Selection rows, std::span<const Condition> conditions,
                    const Task &task = {});

/// The rows, or parts of rows, that meet the terms; in the same order.
Selection coveredRows(const Dataset &data, RowSpan rows, std::span<const Term> terms);

/// Leaves what the terms do not cover, in the same order. With a class, the rows of the others all stay.
void removeCovered(const Dataset &data, Selection &rows, std::span<const Term> terms,
                   std::optional<LabelIndex> onlyClass = {});

/// The same as sets, which hold whole rows: a missing value passes only if all of it does.
RowSet coveredSet(const Dataset &data, RowSet rows, std::span<const Term> terms);

} // namespace coppice
