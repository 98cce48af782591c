#pragma once

#include "core/evaluation/test_plan.h"
#include "core/export/code/formats.h"
#include "core/filters/filter.h"
#include "core/io/predictions.h"
#include "core/io/read_options.h"

#include <limits>

namespace coppice {

struct ExperimentRequest {
    std::string file;
    std::string results;
    std::string format = "text";
    std::size_t run = 0; ///< From 1; 0 for all.
    bool printsCommands = false;
    bool printsSlurmScript = false;
    bool onlyMerges = false;
};

/// What the command line asks for. Each command uses the fields that it has flags for.
struct Request {
    std::string data;
    ReadOptions reading;
    std::string learner; ///< Empty for the first that can take the data.
    std::vector<std::string> filters;
    std::string startFile;
    std::string modelFile;
    std::string output;
    TestPlan plan;
    std::string testFile; ///< If given, it takes the place of the plan.
    PredictionColumns predictionColumns;
    std::optional<ExportFormat> format;
    std::string sqlTable = "data";
    ExperimentRequest experiment;
    std::size_t firstStep = 1;
    std::size_t lastStep = std::numeric_limits<std::size_t>::max();
    bool printsRules = false;
    bool listsItemSets = false;
    bool json = false;

    std::size_t threads = 0;

    /// These two throw UsageError.
    std::vector<FilterSpec> parsedFilters() const;
    void refuseToOverwriteInput() const;
};

} // namespace coppice
