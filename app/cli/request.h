#pragma once

#include "core/evaluation/test_plan.h"
#include "core/io/predictions.h"
#include "core/io/read_options.h"

namespace coppice {

/// What the command line asks for. Each command uses the fields that it has flags for.
struct Request {
    std::string data;
    ReadOptions reading;
    std::string learner; ///< Empty for the first that can take the data.
    std::string modelFile;
    TestPlan plan;
    std::string testFile; ///< If given, it takes the place of the plan.
    PredictionColumns predictionColumns;
    bool json = false;

    std::size_t threads = 0;
};

} // namespace coppice
