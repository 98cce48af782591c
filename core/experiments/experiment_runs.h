#pragma once

#include "core/evaluation/evaluation.h"
#include "core/experiments/experiment.h"

#include <filesystem>
#include <functional>

namespace coppice {

/// What is known of one learner on one table.
struct ExperimentCell {
    std::vector<FoldScore> folds; ///< Of all the repetitions, in order; empty unless all have succeeded.
    bool hasNominalClass = true;
    std::size_t runsLeft = 0;
    std::string failure;
};

/// An experiment's runs, each of which is kept in a file of its own as soon as it ends. The file is named
/// after all that the run depends on, the table's contents too, so any number of processes can share a
/// folder, and a changed experiment runs only what is new.
class ExperimentRuns {
public:
    /// `locate` turns a table's reference into a path.
    ExperimentRuns(Experiment experiment, std::filesystem::path folder,
                   std::function<std::filesystem::path(const std::string &)> locate);

    const Experiment &experiment() const { return m_experiment; }

    /// Does those from `first` up to `end` that have not succeeded before, on all cores. One that fails is
    /// noted, and the others go on. Returns why those failed that did.
    std::vector<std::string> run(std::size_t first, std::size_t end, const Task &task = {}) const;

    /// Table by table, and within that learner by learner.
    std::vector<ExperimentCell> gather(const Task &task = {}) const;

private:
    struct Source;
    Source sourceOf(std::size_t table, const Task &task) const;
    /// These two return why they failed, if they did.
    std::string runOne(const Source &source, const Dataset &data, std::size_t run, const Task &task) const;
    std::vector<std::string> runOnTable(std::size_t first, std::size_t end, const Task &task) const;
    std::filesystem::path pathOf(const Source &source, std::size_t run) const;

    Experiment m_experiment;
    std::filesystem::path m_folder;
    std::function<std::filesystem::path(const std::string &)> m_locate;
};

/// "trial.results" for "trial.experiment"
std::filesystem::path resultsFolderOf(const std::filesystem::path &experimentFile);

} // namespace coppice
