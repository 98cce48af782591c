#pragma once

#include "core/data/spread.h"
#include "core/model/formula.h"

namespace coppice {

/// A logistic model in the making: for each class, a constant and then a coefficient for each feature.
struct LogisticScores {
    std::size_t classes = 0;
    std::vector<long double> terms;

    Logistic asFormula(std::span<const Feature> features) const;
};

/// Fits a logistic model by LogitBoost (Friedman, Hastie and Tibshirani 2000). Each round adds, for each
/// class, the line on the one feature that best fits what is still wrong.
class LogitBoost {
public:
    /// The features ascend. The test rows are only scored.
    LogitBoost(const Dataset &data, RowSpan rows, RowSpan testRows, std::span<const Feature> features,
               LogisticScores start, const Task &task);

    void addRound();
    /// The weight of the rows that it gets wrong.
    double trainingErrors() const { return errorsAmong(0, m_trainingRows); }
    double testErrors() const { return errorsAmong(m_trainingRows, m_rows.size()); }
    const LogisticScores &scores() const { return m_scores; }

private:
    double errorsAmong(std::size_t first, std::size_t end) const;

    Selection m_rows;
    std::size_t m_trainingRows;
    std::size_t m_length; ///< Of each of the columns below, padded with rows of no weight.
    std::vector<std::size_t> m_placeOfFeature;
    std::vector<Spread> m_spreads;
    // Single precision is plenty for a fit that stops early on purpose, and twice as fast.
    std::vector<float> m_features;
    std::vector<float> m_weights;
    std::vector<float> m_classes;
    std::vector<float> m_sums; ///< Class by class, each row's score.
    std::vector<float> m_residuals;
    std::vector<float> m_trust;
    LogisticScores m_scores;
};

} // namespace coppice
