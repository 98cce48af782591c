#pragma once

#include "core/model/predictor.h"

#include <map>
#include <span>
#include <vector>

namespace coppice {

/// What a prediction is measured against: the classes' smoothed frequencies in the training rows, or their
/// mean.
std::vector<double> baselineAnswer(const Dataset &data, RowSpan trainingRows);

/// Weighted figures over test rows. One that has nothing to go on is missing.
class Scores {
public:
    struct Errors {
        long double absolute = 0;
        long double squared = 0;
    };

    struct ClassTotals {
        double actual = 0;
        double predicted = 0;
        std::map<LabelIndex, double> predictedAs; ///< Sparse, since a class may have thousands of labels.
    };

    /// Sums of centred products, which do not cancel when the values have a large offset.
    struct Moments {
        long double weight = 0;
        long double meanActual = 0;
        long double meanPredicted = 0;
        long double actualSquares = 0;
        long double predictedSquares = 0;
        long double products = 0;

        void add(const Moments &other);
    };

    /// All that the figures are worked out from.
    struct Sums {
        std::vector<ClassTotals> classes;
        double classified = 0;
        double unclassified = 0;
        Errors errors;
        Errors baselineErrors;
        Moments moments;
        double baselineCorrect = 0; ///< Missing if it was not kept.
    };

    /// `classCount` is 0 for a numeric class.
    explicit Scores(std::size_t classCount) : m_sums{std::vector<ClassTotals>(classCount)} {}
    explicit Scores(Sums sums) : m_sums(std::move(sums)) {}

    const Sums &sums() const { return m_sums; }

    /// `predicted` and `answer` are what the model gave.
    void add(double actual, double predicted, std::span<const double> answer,
             std::span<const double> baseline, double weight);
    void add(const Scores &other);

    std::size_t classCount() const { return m_sums.classes.size(); }

    /// The weight of all rows with a known class, the unclassified ones too.
    double total() const { return m_sums.classified + m_sums.unclassified; }
    double unclassified() const { return m_sums.unclassified; }
    double correct() const;
    double accuracy() const;
    /// The figure to judge by: accuracy, or for a numeric class the root mean squared error. Then ZeroR's.
    double headline() const { return classCount() > 0 ? accuracy() : rootMeanSquaredError(); }
    double baselineHeadline() const;
    double confusion(LabelIndex actual, LabelIndex predicted) const;
    double actualWeight(LabelIndex label) const { return m_sums.classes[label].actual; }
    double kappa() const;
    double precision(LabelIndex label) const;
    double recall(LabelIndex label) const;
    double fMeasure(LabelIndex label) const;

    /// The mean of one of the three above, weighted by the actual classes.
    double weightedAverage(double (Scores::*figure)(LabelIndex) const) const;

    double meanAbsoluteError() const;
    double rootMeanSquaredError() const;

    /// As shares of the baseline's errors on the same rows.
    double relativeAbsoluteError() const;
    double rootRelativeSquaredError() const;

    /// Pearson's, for a numeric class; 0 if either side is constant.
    double correlation() const;

private:
    void addErrors(Errors &errors, double actual, std::span<const double> answer, double weight) const;

    Sums m_sums;
};

} // namespace coppice
