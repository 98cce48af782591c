#pragma once

#include "core/data/selection.h"
#include "core/model/condition.h"

namespace coppice {

struct HistogramBin {
    Condition condition; ///< What its rows have in common.
    double low = 0;      ///< Where it lies: in the column's values, or for labels in places.
    double high = 0;
    std::vector<double> weights; ///< For each series.

    double total() const;
};

struct Histogram {
    /// Series i is class i, up to this many. Any further one is all the other rows.
    static constexpr std::size_t mostClasses = 26;

    std::size_t classSeries = 0;
    std::vector<HistogramBin> bins;
};

/// About twenty ranges with round limits, or a bin for each label; of many labels, the commonest and one bin
/// for the rest. Missing values are in none.
Histogram histogramOf(const Dataset &data, RowSpan rows, ColumnIndex column);

/// The condition that a row lies in one of the bins from `first` to `last`.
Condition conditionOfBins(const Histogram &histogram, std::size_t first, std::size_t last);

} // namespace coppice
