#pragma once

#include "core/data/dataset.h"

#include <algorithm>

namespace coppice {

/// A number that a row gives: a numeric column's own, or 1 for some labels and 0 for the others.
struct Feature {
    ColumnIndex column = 0;
    std::vector<LabelIndex> labels; ///< Ascending; empty for a numeric column.
    double ifMissing = 0;

    double of(double cell) const
    {
        if (isMissing(cell))
            return ifMissing;
        return labels.empty()
                   ? cell
                   : static_cast<double>(std::ranges::binary_search(labels, static_cast<LabelIndex>(cell)));
    }
    auto operator<=>(const Feature &) const = default;
};

/// A constant, and features times their coefficients.
struct LinearSum {
    struct Addend {
        Feature feature;
        double coefficient = 0;
        bool operator==(const Addend &) const = default;
    };

    double constant = 0;
    std::vector<Addend> addends; ///< In the order of their features.

    /// Added up in order, from the constant on. A sum that overflows is the largest number of its sign.
    double of(const Dataset &data, RowIndex row) const;
    void add(const LinearSum &other, double factor);
    bool isFinite() const;
    /// Ascending.
    std::vector<ColumnIndex> columns() const;

    bool operator==(const LinearSum &) const = default;
};

} // namespace coppice
