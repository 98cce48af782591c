#pragma once

#include "core/evaluation/scores.h"
#include "core/evaluation/test_plan.h"
#include "core/learners/learner.h"

namespace coppice {

struct TestedRow {
    RowIndex row;
    double predicted;
};

/// One fold's headline figure, and the weight of the rows that it was learned from and tested on.
struct FoldScore {
    double figure = 0;
    double trained = 0;
    double tested = 0;
};

struct Evaluation {
    Scores scores;
    Dataset tested;              ///< The table that the test rows belong to.
    std::vector<TestedRow> rows; ///< Fold by fold.

    /// If the plan repeats: each repeat's accuracy, or for a numeric class its root mean squared error.
    std::vector<double> byRepeat;
    std::vector<FoldScore> byFold;
    /// Each of the rows' probability for each class. They are dropped if they would be very many.
    std::vector<double> probabilities;
    std::vector<double> areasUnderRoc; ///< By class, once addAreasUnderRoc has found them.

    /// The test rows in one cell of the confusion matrix.
    Selection rowsIn(LabelIndex actual, LabelIndex predicted) const;
};

/// Tests one model on some rows of a table. Relative errors are against those rows' own frequencies or mean.
Evaluation testOnRows(const Model &model, const Dataset &data, RowSpan rows, const Task &task = {});

/// Tests a learner by a plan that deals folds. Each learns from this share of its training rows.
Evaluation evaluateFolds(const Dataset &data, const LearnerSpec &spec, const TestPlan &plan,
                         const Task &task = {}, double trainingShare = 1);

/// The plan itself if it deals folds, and otherwise the usual cross-validation.
TestPlan withFolds(const TestPlan &plan, const Dataset &data);

/// Tests a learner. `whole` is its model of all the rows, for the plans that test that one. Folds run in
/// parallel, and the figures are pooled over all test rows, in an order that no thread can change.
Evaluation evaluate(const Dataset &data, const LearnerSpec &spec, const Model &whole, const TestPlan &plan,
                    const Task &task = {});

} // namespace coppice
