#pragma once

#include "core/split/ranking.h"

#include <string>

namespace coppice {

/// One line of arithmetic, such as {"gain", "0.940 − 0.694 = 0.247"}.
struct WorkingLine {
    std::string name;
    std::string formula;
};

/// How a ranked split came by its score, as a textbook would set it out. Empty if it has no split.
std::vector<WorkingLine> workingOf(const RankedSplit &split, const SplitRanking &ranking,
                                   const Schema &schema);

/// Three decimals, and more for a figure that would vanish with so few.
std::string figureText(double value);

/// A ranked split as one test, or as its column's name if it has several.
std::string testText(const RankedSplit &ranked, const Schema &schema);

/// A numeric class's mean in one line of a ranked split's table.
double meanOf(std::span<const double> line, const SplitRanking &ranking);

/// Why the column was or was not chosen, in a sentence; empty for one that was simply outscored.
std::string_view explanationOf(Verdict verdict);

} // namespace coppice
