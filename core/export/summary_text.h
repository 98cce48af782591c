#pragma once

#include "core/data/column_summary.h"

namespace coppice {

/// "numeric", "nominal, the class", "date, ignored".
std::string roleText(const Schema &schema, ColumnIndex column);

/// A column's range and mean, or its first labels with their counts.
std::string valuesText(const Attribute &attribute, const ColumnSummary &summary);

} // namespace coppice
