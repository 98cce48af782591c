#pragma once

#include "core/evaluation/statistics.h"
#include "core/support/chart.h"

#include <memory>

namespace coppice {

/// One learner's part in a comparison.
struct Contender {
    LearnerSpec spec;
    std::shared_ptr<const Model> model;           ///< Of all the rows. Both are null until it has run,
    std::shared_ptr<const Evaluation> evaluation; ///< and stay so if it fails.
    std::string failure;
    double seconds = 0;
};

/// An Error of the learner's becomes its failure. The plan must deal folds.
Contender contend(const LearnerSpec &spec, const Dataset &data, const TestPlan &plan, const Task &task = {});

/// With their usual options: those that predict, can take the table, and wrap no other.
std::vector<LearnerSpec> suitableLearners(const Dataset &data);

/// How the contenders that have run stand against the best of them.
struct Standing {
    std::size_t contender = 0;
    PairedTest test; ///< Its chance is adjusted for all the tests together.

    bool isWorse() const { return test.chance < significanceLevel; }
};

/// The best first.
std::vector<Standing> standingsOf(std::span<const Contender> contenders);

/// Their headline figures against their sizes.
Chart sizeChart(std::span<const Contender> contenders);

/// The rows to which two models of a table give different predictions. Numbers differ if they are further
/// apart than half the class's deviation.
Selection disagreements(const Model &one, const Model &other, const Dataset &data, const Task &task = {});

} // namespace coppice
