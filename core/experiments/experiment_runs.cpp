#include "core/experiments/experiment_runs.h"

#include "core/export/comparison_text.h"
#include "core/io/files.h"
#include "core/io/stored/json_fields.h"
#include "core/io/stored/run_json.h"
#include "core/io/table_reader.h"
#include "core/support/parallel.h"

#include <QByteArrayView>
#include <QCryptographicHash>

#include <fmt/format.h>

#include <algorithm>
#include <atomic>
#include <mutex>
#include <optional>

namespace coppice {
namespace {

std::string digestOf(std::string_view bytes)
{
    return QCryptographicHash::hash(QByteArrayView(bytes), QCryptographicHash::Sha1).toHex().toStdString();
}

/// Nothing if the run has not ended, or its file cannot be read.
std::optional<ExperimentCell> storedRun(const std::filesystem::path &path)
{
    try {
        return readStored(readFile(path), {}, [](const Json &json) {
            ExperimentCell run{.hasNominalClass = json.value("nominal", true),
                               .failure = json.value("failure", "")};
            for (const Json &fold : listIn(json.at("folds")))
                run.folds.push_back({fold.at(0).is_null() ? missingValue : numberIn(fold.at(0)),
                                     weightIn(fold.at(1)), weightIn(fold.at(2))});
            return run;
        });
    } catch (const Error &) {
        return std::nullopt;
    }
}

} // namespace

struct ExperimentRuns::Source {
    std::filesystem::path path;
    std::string bytes;
    std::string digest;
    std::string failure;
};

ExperimentRuns::ExperimentRuns(Experiment experiment, std::filesystem::path folder,
                               std::function<std::filesystem::path(const std::string &)> locate)
    : m_experiment(std::move(experiment)), m_folder(std::move(folder)), m_locate(std::move(locate))
{
}

ExperimentRuns::Source ExperimentRuns::sourceOf(std::size_t table, const Task &task) const
{
    Source source;
    try {
        source.path = m_locate(m_experiment.tables[table].reference);
        source.bytes = readFile(source.path, task.silent());
        source.digest = digestOf(source.bytes);
    } catch (const Error &error) {
        source.failure = error.what();
    }
    return source;
}

std::filesystem::path ExperimentRuns::pathOf(const Source &source, std::size_t run) const
{
    const Experiment &all = m_experiment;
    const Experiment::Table &table = all.tables[run / all.repeats / all.learners.size()];
    const LearnerSpec &spec = all.learners[run / all.repeats % all.learners.size()];
    const Json key = Json::array({COPPICE_VERSION, source.digest, table.className, table.ignored,
                                  spec.settings().text(), filtersToJson(spec.filters()), all.folds,
                                  all.seed + static_cast<std::int64_t>(run % all.repeats)});
    return m_folder / (digestOf(key.dump()) + ".json");
}

std::string ExperimentRuns::runOne(const Source &source, const Dataset &data, std::size_t run,
                                   const Task &task) const
{
    const Experiment &all = m_experiment;
    const LearnerSpec &spec = all.learners[run / all.repeats % all.learners.size()];
    const std::int64_t seed = all.seed + static_cast<std::int64_t>(run % all.repeats);
    Json json{{"data", source.path.filename().string()},
              {"learner", titleOf(spec)},
              {"seed", seed},
              {"folds", Json::array()},
              {"failure", source.failure}};
    try {
        if (source.failure.empty()) {
            for (const auto &[figure, trained, tested] :
                 evaluateFolds(data, spec, CrossValidation{all.folds, {seed}}, task).byFold)
                json["folds"].push_back({figure, trained, tested});
            json["nominal"] = data.schema().hasNominalClass();
        }
    } catch (const Error &error) {
        json["failure"] = error.what();
    } catch (const std::bad_alloc &) {
        json["failure"] = "There was not enough memory.";
    }
    writeFile(pathOf(source, run), json.dump(-1, ' ', false, Json::error_handler_t::replace) + "\n");
    return json["failure"];
}

std::vector<std::string> ExperimentRuns::runOnTable(std::size_t first, std::size_t end,
                                                    const Task &task) const
{
    const std::size_t place = first / m_experiment.repeats / m_experiment.learners.size();
    Source source = sourceOf(place, task);
    if (!source.failure.empty())
        return {source.failure};
    std::vector<std::size_t> wanted;
    for (std::size_t run = first; run < end; ++run)
        if (const auto stored = storedRun(pathOf(source, run)); !stored || !stored->failure.empty())
            wanted.push_back(run);
    Dataset data;
    try {
        const Experiment::Table &table = m_experiment.tables[place];
        if (!wanted.empty())
            data = parseTable(source.path, std::move(source.bytes),
                              {.className = table.className, .ignored = table.ignored}, task.silent())
                       .data;
    } catch (const Error &error) {
        source.failure = error.what();
    }
    std::vector<std::string> failures(wanted.size());
    forEachInParallel(wanted.size(), task.part(0, 1, "Testing on " + source.path.filename().string()),
                      [&](std::size_t i) { failures[i] = runOne(source, data, wanted[i], task.silent()); });
    std::erase(failures, "");
    return failures;
}

std::vector<std::string> ExperimentRuns::run(std::size_t first, std::size_t end, const Task &task) const
{
    if (std::error_code problem; !std::filesystem::create_directories(m_folder, problem) && problem)
        throw Error(fmt::format("The folder {} cannot be made: {}.", m_folder.string(), problem.message()));
    const std::size_t runsOfTable = m_experiment.learners.size() * m_experiment.repeats;
    const auto shareAt = [&](std::size_t run) {
        return static_cast<double>(run - first) / static_cast<double>(end - first);
    };
    std::vector<std::string> failures;
    for (std::size_t start = first, stop = 0; start < end; start = stop) {
        stop = std::min(end, (start / runsOfTable + 1) * runsOfTable);
        std::ranges::move(runOnTable(start, stop, task.part(shareAt(start), shareAt(stop))),
                          std::back_inserter(failures));
    }
    return failures;
}

std::vector<ExperimentCell> ExperimentRuns::gather(const Task &task) const
{
    const Experiment &all = m_experiment;
    std::vector<ExperimentCell> cells;
    for (std::size_t table = 0; table < all.tables.size(); ++table) {
        const Source source = sourceOf(table, task);
        for (std::size_t learner = 0; learner < all.learners.size(); ++learner) {
            ExperimentCell cell{.failure = source.failure};
            for (std::size_t repeat = 0; repeat < all.repeats && cell.failure.empty(); ++repeat) {
                const std::optional<ExperimentCell> run =
                    storedRun(pathOf(source, cells.size() * all.repeats + repeat));
                if (!run) {
                    ++cell.runsLeft;
                    continue;
                }
                cell.folds.insert(cell.folds.end(), run->folds.begin(), run->folds.end());
                cell.hasNominalClass = run->hasNominalClass;
                cell.failure = run->failure;
            }
            if (cell.runsLeft > 0 || !cell.failure.empty())
                cell.folds.clear();
            cells.push_back(std::move(cell));
        }
    }
    return cells;
}

std::filesystem::path resultsFolderOf(const std::filesystem::path &experimentFile)
{
    return std::filesystem::path(experimentFile).replace_extension(".results");
}

} // namespace coppice
