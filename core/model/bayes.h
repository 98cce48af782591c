#pragma once

#include "core/data/selection.h"
#include "core/model/condition.h"

namespace coppice {

enum class Smoothing : std::uint8_t { None, Laplace, MEstimate };

/// The weight of each class among the rows with each label of a column, or in each of its ranges.
struct ValueCounts {
    std::vector<Threshold> thresholds; ///< Only for a numeric column. A value on one is in the lower range.
    std::vector<double> weights;       ///< Value by value.
    std::vector<double> known;         ///< Their sums, by class.

    std::size_t valueCount() const { return weights.size() / known.size(); }
    std::size_t valueOf(double cell) const;
    void add(std::size_t value, LabelIndex label, double weight);
    bool operator==(const ValueCounts &) const = default;
};

/// A numeric column's distribution in each class, as normal curves round one centre or many. All figures are
/// counted in steps, and a value's factor is the chance of the step round it.
struct ValueCurves {
    struct Curve {
        std::vector<double> centres; ///< Ascending.
        std::vector<double> shares;
        double deviation = 1;

        double chanceOfStepAt(double place) const;
        bool operator==(const Curve &) const = default;
    };

    double step = 1; ///< The mean gap between the column's values.
    bool areKernels = false;
    std::vector<Curve> ofClass;
    bool operator==(const ValueCurves &) const = default;
};

/// What one column says about the class.
struct Evidence {
    ColumnIndex column = 0;
    std::variant<ValueCounts, ValueCurves> values;
    bool operator==(const Evidence &) const = default;
};

/// A count over a total, after smoothing.
struct Fraction {
    double above = 0;
    double below = 0;
    double value() const { return below > 0 ? above / below : 0; }
};

/// Naive Bayes: a class's prior times a factor for each known value.
struct Bayes {
    /// No factor is smaller, so that a row which every class rules out still gets an answer.
    static constexpr double leastFactor = 1e-75;

    std::vector<double> classWeights;
    std::vector<Evidence> evidence; ///< By column.
    Smoothing smoothing = Smoothing::Laplace;
    double m = 0;

    Fraction priorOf(LabelIndex label) const;
    Fraction shareOf(const ValueCounts &counts, std::size_t value, LabelIndex label) const;
    /// The cell must be known.
    double factorOf(const Evidence &column, double cell, LabelIndex label) const;

    /// A probability for each class, row by row.
    void predict(const Dataset &data, RowSpan rows, std::span<double> answers) const;

    bool operator==(const Bayes &) const = default;
};

/// Turns scores into probabilities that are in proportion to e to their power.
void softmax(std::span<double> scores);

} // namespace coppice
