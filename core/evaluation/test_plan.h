#pragma once

#include "core/data/dataset.h"

#include <string>
#include <variant>

namespace coppice {

/// How rows are dealt at random.
struct Dealing {
    std::int64_t seed = 1;
    std::size_t repeats = 1; ///< Each repeat takes the next seed.

    /// A column whose equal values, such as one customer's rows, are never parted between training and test.
    std::string groupBy;
};

struct CrossValidation {
    std::size_t folds = 10;
    Dealing dealing;
};

/// With groups, one group is left out at a time.
struct LeaveOneOut {
    Dealing dealing;
};

struct PercentageSplit {
    double trainingPercent = 66;
    Dealing dealing;
};

/// Trains on the earliest rows and tests on the rest. With several folds the rest is tested in that many
/// stretches, each by a model of all that came before it. Rows of one moment stay together.
struct InTimeOrder {
    std::string column;
    double trainingPercent = 66;
    std::size_t folds = 1;
};

struct OnTrainingRows {};

struct OnTestTable {
    Dataset table; ///< Read with the training table's schema.
};

/// How a learner is tested.
using TestPlan =
    std::variant<CrossValidation, LeaveOneOut, PercentageSplit, InTimeOrder, OnTrainingRows, OnTestTable>;

/// "10-fold cross-validation, seed 1"
std::string describe(const TestPlan &plan);

/// "10 folds"
std::string briefly(const TestPlan &plan);

} // namespace coppice
