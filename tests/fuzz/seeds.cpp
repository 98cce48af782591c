#include "fuzz/seeds.h"

#include "core/edits/column_edits.h"
#include "core/edits/label_edits.h"
#include "core/evaluation/curves.h"
#include "core/experiments/experiment.h"
#include "core/io/files.h"
#include "core/io/model_file.h"
#include "core/io/project_file.h"
#include "core/io/stored/json_fields.h"
#include "core/io/table_reader.h"
#include "core/learners/registry.h"
#include "fuzz/parts.h"
#include "fuzz/uses.h"

#include <QTemporaryDir>

#include <set>

namespace coppice::fuzzing {
namespace {

constexpr ColumnIndex numericColumn = 0;
constexpr ColumnIndex groupedColumn = 1;
constexpr ColumnIndex textColumn = 3;

/// The usual options, but with no more than two members in an ensemble.
LearnerSpec smallSpecOf(const Learner &learner)
{
    const std::set<std::string> ensembles{"AdaBoostM1", "Bagging", "RandomForest"};
    return LearnerSpec::parse(learner.name() + (ensembles.contains(learner.name()) ? " -I 2" : ""));
}

std::string projectSeed(const Dataset &data, const char *learner, const TestPlan &plan)
{
    const LearnerSpec spec = LearnerSpec::parse(learner);
    const auto model = std::make_shared<const Model>(spec.train(data));
    Evaluation evaluation = evaluate(data, spec, *model, plan);
    addAreasUnderRoc(evaluation);
    Run run{.spec = spec,
            .plan = plan,
            .data = data,
            .model = model,
            .evaluation = std::make_shared<const Evaluation>(std::move(evaluation))};
    if (std::holds_alternative<OnTrainingRows>(plan)) {
        run.model = std::make_shared<const Model>(model->edited(model->body()));
        run.handwork = {
            .aside = std::make_shared<const SetAside>(SetAside{{RowId{1}}, {RowId{2}}, data.rowCount()}),
            .history = {{1, 1}}};
    }
    const QTemporaryDir folder;
    const std::string path = folder.filePath("seed.coppice").toStdString();
    saveProject({{data, {}, {}, {{data.schema()[groupedColumn].id, Comparison::Is, "warm"}}}, {run}}, path);
    return inputOf(projectEntries, readFile(path));
}

} // namespace

std::vector<std::string> filesIn(const std::string &folder, std::string_view extension)
{
    std::set<std::filesystem::path> paths;
    std::error_code absent;
    for (const auto &entry : std::filesystem::directory_iterator(COPPICE_SOURCE_DIR "/" + folder, absent))
        if (extension.empty() || entry.path().extension() == extension)
            paths.insert(entry.path());
    std::vector<std::string> contents;
    contents.reserve(paths.size());
    for (const std::filesystem::path &path : paths)
        contents.push_back(readFile(path));
    return contents;
}

const Dataset &mixedTable()
{
    static const Dataset table = [] {
        const Dataset read = readTable(COPPICE_SOURCE_DIR "/tests/fuzz/seeds/arff/mixed.arff").data;
        std::vector<PlannedLabel> plan = presentLabels(read.schema()[groupedColumn]);
        plan[0].groups = plan[1].groups = {"warm"};
        return withColumnsIgnored(withLabels(read, groupedColumn, plan), std::array{textColumn}, true);
    }();
    return table;
}

std::vector<std::string> modelSeeds()
{
    std::vector<std::string> seeds = filesIn("tests/stored", ".json");
    for (const Learner *learner : allLearners()) {
        for (const Dataset &data : {mixedTable(), mixedTable().withClass(numericColumn)}) {
            LearnerSpec spec = smallSpecOf(*learner);
            if (const auto objection = learner->objectionTo(data); objection && !objection->remedy.empty())
                spec.setFilters(
                    {FilterSpec::parse("ReplaceMissingValues"), FilterSpec::parse(objection->remedy)});
            unlessRefused([&] { seeds.push_back(modelToText(spec.train(data))); });
        }
    }
    return seeds;
}

std::vector<std::string> projectSeeds()
{
    const Dataset &data = mixedTable();
    std::vector<std::string> seeds{
        projectSeed(data, "ZeroR", CrossValidation{2, {.repeats = 2}}),
        projectSeed(data, "DecisionStump", OnTrainingRows()), projectSeed(data, "OneR", OnTestTable{data}),
        projectSeed(data, "ZeroR", InTimeOrder{"day"}),
        projectSeed(data.withClass(numericColumn), "DecisionStump", PercentageSplit())};
    for (std::string &stored : filesIn("tests/stored", ".coppice"))
        seeds.push_back(inputOf(projectEntries, std::move(stored)));
    return seeds;
}

std::vector<std::string> experimentSeeds()
{
    std::vector<std::string> seeds;
    for (const Learner *learner : allLearners()) {
        // The line is given in full, so that the fuzzer sees every option.
        Json json = Json::parse(experimentText({{{"sample:iris"}}}));
        json["learners"] = {LearnerSpec(*learner).settings().text()};
        if (learner->abilities.predicts)
            seeds.push_back(json.dump());
    }
    return seeds;
}

std::vector<std::string> lessonSeeds()
{
    return filesIn("resources/lessons", ".lesson");
}

} // namespace coppice::fuzzing
