#pragma once

#include "core/experiments/experiment_runs.h"
#include "core/export/text_table.h"

namespace coppice {

/// A line for each table, with each learner's mean and whether it beats the first, and then the totals.
struct ExperimentTable {
    ExperimentTable(const Experiment &experiment, std::span<const ExperimentCell> cells);

    std::vector<TextRow> lines;
    std::string method;
    std::vector<std::string> problems; ///< The runs that failed or are still to do.

    std::string asText() const;
    std::string asCsv() const;
    std::string asMarkdown() const;
};

} // namespace coppice
