#pragma once

#include "core/classroom/narration.h"

namespace coppice {

/// A ranked split's rows by branch and class, or for a numeric class their number and mean.
std::vector<TextRow> contingencyLines(const RankedSplit &ranked, const SplitRanking &ranking,
                                      const Schema &schema);

/// The step in full as plain text: what happens, the rules so far, and every candidate's arithmetic.
std::string stepText(const Narration &told, std::size_t number, const Schema &schema);

} // namespace coppice
