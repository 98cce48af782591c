#pragma once

#include "core/evaluation/comparison.h"
#include "core/export/text_table.h"

namespace coppice {

/// The learner's line, shortened, and its filters.
std::string titleOf(const LearnerSpec &spec);

/// A heading, and then a line for each contender in its own order, with how it stands against the best.
std::vector<TextRow> comparisonTable(std::span<const Contender> contenders, const Schema &schema);

} // namespace coppice
