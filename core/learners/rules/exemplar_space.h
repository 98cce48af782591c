#pragma once

#include "core/model/rule_set.h"

#include <cmath>

namespace coppice {

/// A box round some rows of one class: an interval for each number and a set of labels for each other column.
struct Box {
    std::vector<double> bounds;        ///< The lowest and the highest value, column by column.
    std::vector<std::uint64_t> labels; ///< A bit for each label and for missing, column by column.
};

/// The training rows as NNge sees them, and how far apart they are by the rows seen so far. In a box, a
/// missing number stands at its column's mean and a missing label is one more label. Neither adds to a
/// distance.
class ExemplarSpace {
public:
    ExemplarSpace(const Dataset &data, RowSpan rows, std::size_t bins, const Task &task);

    std::size_t numberCount() const { return m_numeric.size(); }
    std::size_t dimensionCount() const { return m_dimensions.size(); }
    LabelIndex classAt(std::size_t position) const { return m_classes[position]; }

    /// The numeric dimensions come first. The value of another is its label's bit.
    double valueAt(std::size_t position, std::size_t dimension) const
    {
        return m_values[position * m_dimensions.size() + dimension];
    }
    double rangeOf(std::size_t dimension) const { return m_dimensions[dimension].scale.range; }

    /// Takes the next row into the ranges, and into each column's weight: the root of its mutual information
    /// with the class, so that squared distances are in line with that.
    void see(std::size_t position);

    Box boxOf(std::size_t position) const;
    void stretch(Box &box, std::size_t position) const;
    bool overlap(const Box &one, const Box &other) const;
    double squaredDistance(const Box &box, std::size_t position) const;

    /// Terms that a missing value passes.
    Terms termsOf(const Box &box) const;
    std::vector<ColumnScale> scales() const;

private:
    struct Dimension {
        ColumnIndex column = 0;
        std::size_t firstWord = 0; ///< These two are its part of a box's labels.
        std::size_t endWord = 0;
        double lowest = HUGE_VAL;
        double highest = -HUGE_VAL;
        ColumnScale scale;

        double binsFrom = 0; ///< These two are the range as it was when the rows were last counted into bins.
        double binsRange = 0;
        std::size_t countedAt = 0;
        std::vector<double> joint; ///< Bins × classes.
        std::vector<double> ofBin;
        std::vector<double> ofClass; ///< A row on the boundary of two bins counts in both.
        double jointTerms = 0;       ///< Σ x·ln x over the joint counts, less that over the bins.
    };

    void count(std::size_t dimension, std::size_t position);
    bool hasLabel(const Box &box, std::size_t bit) const
    {
        return (box.labels[bit / 64] >> bit % 64 & 1) != 0;
    }

    const Dataset &m_data;
    RowSpan m_rows;
    std::size_t m_bins;
    std::vector<ColumnIndex> m_numeric;
    std::vector<Dimension> m_dimensions;
    std::size_t m_words = 0;
    std::vector<double> m_values;
    std::vector<std::uint8_t> m_isKnown;
    std::vector<LabelIndex> m_classes;
    std::vector<double> m_classWeights;
};

} // namespace coppice
