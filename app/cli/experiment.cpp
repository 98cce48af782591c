#include "app/cli/commands.h"
#include "app/common/command_text.h"
#include "app/common/samples.h"
#include "core/experiments/experiment_table.h"
#include "core/support/text.h"

#include <algorithm>
#include <filesystem>

namespace coppice {
namespace {

/// A command that works from any folder.
std::string commandOfRun(const Request &request, const std::filesystem::path &results)
{
    std::error_code unknown;
    const std::filesystem::path program = std::filesystem::read_symlink("/proc/self/exe", unknown);
    return shellLine(
        std::vector<std::string>{unknown ? "coppice-cli" : program.string(), "experiment",
                                 std::filesystem::absolute(request.experiment.file).string(), "--results",
                                 std::filesystem::absolute(results).string(), "--threads",
                                 std::to_string(std::max<std::size_t>(request.threads, 1)), "--run"});
}

} // namespace

void runExperiment(const Request &request, Console &console)
{
    const ExperimentRequest &asked = request.experiment;
    const std::filesystem::path file = asked.file;
    const std::filesystem::path results =
        asked.results.empty() ? resultsFolderOf(file) : std::filesystem::path(asked.results);
    const ExperimentRuns runs(parseExperiment(readFile(file), file.filename().string()), results,
                              locatorFrom(file));
    const std::size_t count = runs.experiment().runCount();
    if (asked.printsCommands) {
        for (std::size_t run = 1; run <= count; ++run)
            console.out() << commandOfRun(request, results) << ' ' << run << '\n';
        return;
    }
    if (asked.printsSlurmScript) {
        console.out() << "#!/bin/sh\n#SBATCH --array=1-" << count
                      << "\n#SBATCH --cpus-per-task=" << std::max<std::size_t>(request.threads, 1)
                      << "\nexec " << commandOfRun(request, results) << " \"$SLURM_ARRAY_TASK_ID\"\n";
        return;
    }
    if (asked.run > count)
        throw UsageError("The experiment has only " + counted(count, "run") + ".");
    if (asked.run > 0) {
        if (const std::vector<std::string> failures = runs.run(asked.run - 1, asked.run); !failures.empty())
            throw Error(failures.front());
        return;
    }
    if (!asked.onlyMerges)
        runs.run(0, count, console.task("Testing"));
    const ExperimentTable table(runs.experiment(), runs.gather());
    if (asked.format == "text")
        console.out() << table.asText();
    else
        console.out() << (asked.format == "csv" ? table.asCsv() : table.asMarkdown());
    for (const std::string &problem : table.problems)
        console.err() << problem << '\n';
    if (!table.problems.empty())
        throw Error("The table is not complete.");
}

} // namespace coppice
