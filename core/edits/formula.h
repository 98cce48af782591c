#pragma once

#include "core/data/dataset.h"

namespace coppice {

struct ComputedColumn {
    Attribute attribute; ///< Numeric, or nominal if the formula gives texts. It has no name yet.
    Column cells;
    std::size_t missing = 0;
};

/// Works a formula out for each of the first `rows` rows, such as `income / age` or
/// `[petal width] > 1 && colour == "red" ? "big" : "small"`. A date counts as days since 1970. The result is
/// missing where an input is, unless the formula asks `missing(input)`, and where it is not a finite number.
/// Throws an Error that says what is wrong with the formula.
ComputedColumn computeColumn(const Dataset &data, std::string_view formula, RowIndex rows,
                             const Task &task = {});

/// A column's name as a formula must write it.
std::string formulaName(const std::string &name);

} // namespace coppice
