#pragma once

#include "core/io/read_options.h"
#include "core/learners/learner.h"

namespace coppice {

/// Learners × tables × repetitions of a cross-validation. The first learner is the one to beat.
struct Experiment {
    struct Table {
        std::string reference; ///< A sample's, or a path from the experiment's own folder.
        std::string className;
        std::vector<std::string> ignored;
    };

    std::vector<Table> tables;
    std::vector<LearnerSpec> learners;
    std::size_t folds = 10;
    std::size_t repeats = 10;
    std::int64_t seed = 1;

    /// Runs count from 0: table by table, within that learner by learner, and within that by repetition.
    std::size_t runCount() const { return tables.size() * learners.size() * repeats; }
};

/// Throws an Error that names the file and the cause.
Experiment parseExperiment(std::string_view text, const std::string &name);
std::string experimentText(const Experiment &experiment);

} // namespace coppice
