#pragma once

#include "core/data/sampling.h"

#include <string>
#include <variant>

namespace coppice {

struct CrossValidation {
    std::size_t folds = 10;
    std::int64_t seed = 1;
};

struct LeaveOneOut {
    std::int64_t seed = 1; ///< Orders the training rows, which matters to learners that hold some out.
};

struct PercentageSplit {
    double trainingPercent = 66;
    std::int64_t seed = 1;
};

struct OnTrainingRows {};

struct OnTestTable {
    Dataset table; ///< Read with the training table's schema.
};

/// How a learner is tested.
using TestPlan = std::variant<CrossValidation, LeaveOneOut, PercentageSplit, OnTrainingRows, OnTestTable>;

/// "10-fold cross-validation, seed 1"
std::string describe(const TestPlan &plan);

/// "10 folds"
std::string briefly(const TestPlan &plan);

/// Deals the folds of a plan one after another, as Weka does for the same seed. A plan that tests the model
/// of the whole table has none.
class FoldDealer {
public:
    /// Throws an Error if the table has too few rows for the plan.
    FoldDealer(const Dataset &data, const TestPlan &plan);

    std::size_t foldCount() const { return m_foldCount; }
    Fold next();

private:
    void prepareCrossValidation(const Dataset &data, const CrossValidation &plan);
    void prepareSplit(const PercentageSplit &plan);

    Selection m_rows;
    JavaRandom m_random{0};
    std::size_t m_foldCount = 0;
    std::size_t m_dealt = 0;
    std::optional<std::size_t> m_splitAt;
};

} // namespace coppice
