#pragma once

#include "core/support/radix_sort.h"

#include <algorithm>
#include <optional>
#include <span>
#include <vector>

namespace coppice {

struct ScoredRow {
    double score;
    double weight;
    bool isPositive;
};

/// Ascending, and stable.
inline void sortByScore(std::span<ScoredRow> rows)
{
    std::vector<ScoredRow> spare(rows.size());
    const std::span sorted =
        radixSort<ScoredRow>(rows, spare, 64, [](const ScoredRow &row) { return orderKey(row.score); });
    if (sorted.data() != rows.data())
        std::ranges::copy(sorted, rows.begin());
}

/// The share of the pairs of a positive and a negative row in which the positive scores higher, a tie
/// counting half. Nothing unless there are both kinds. Sorts the rows.
inline std::optional<double> areaUnderRoc(std::span<ScoredRow> rows)
{
    sortByScore(rows);
    double positives = 0;
    double negatives = 0;
    double pairs = 0;
    for (auto row = rows.begin(); row != rows.end();) {
        double tiedPositives = 0;
        double tiedNegatives = 0;
        for (const double score = row->score; row != rows.end() && row->score == score; ++row)
            (row->isPositive ? tiedPositives : tiedNegatives) += row->weight;
        pairs += tiedPositives * (negatives + tiedNegatives / 2);
        positives += tiedPositives;
        negatives += tiedNegatives;
    }
    return positives > 0 && negatives > 0 ? std::optional(pairs / (positives * negatives)) : std::nullopt;
}

} // namespace coppice
