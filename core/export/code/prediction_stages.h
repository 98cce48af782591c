#pragma once

#include "core/export/code/expression.h"

namespace coppice {

/// The stages that work out the prediction of a tree or a set of rules from the row's values. The last has
/// one definition. Throws an Error that names the format if it would take a loop.
std::vector<Stage> predictionStages(const Model &model, const RowExpressions &row, std::string_view format);

} // namespace coppice
