#include "app/cli/commands.h"
#include "app/cli/json_output.h"
#include "app/common/samples.h"
#include "core/evaluation/evaluation.h"
#include "core/export/model_text.h"
#include "core/export/scores_text.h"
#include "core/io/model_file.h"
#include "core/io/model_input.h"
#include "core/learners/registry.h"

namespace coppice {
namespace {

/// Charges all the time since it started to one phase or another.
class Stopwatch {
public:
    void charge(const std::string &phase)
    {
        const auto now = std::chrono::steady_clock::now();
        m_seconds[phase] = m_seconds.value(phase, 0.0) +
                           std::chrono::duration<double>(now - std::exchange(m_last, now)).count();
    }

    const OutputJson &seconds() const { return m_seconds; }

private:
    std::chrono::steady_clock::time_point m_last = std::chrono::steady_clock::now();
    OutputJson m_seconds = OutputJson::object();
};

struct Trained {
    LearnerSpec spec;
    LoadedTable table;
    Model model;
};

Trained train(const Request &request, Console &console, Stopwatch &stopwatch)
{
    LearnerSpec spec =
        request.learner.empty() ? LearnerSpec(*allLearners().front()) : LearnerSpec::parse(request.learner);
    std::error_code noSuchFile;
    for (const std::string &input : {request.data, request.testFile})
        if (std::filesystem::equivalent(request.modelFile, input, noSuchFile))
            throw UsageError("The model would be saved over " + input + ". Give -o another name.");
    LoadedTable table = readTable(locate(request.data), request.reading, console.task("Reading"));
    stopwatch.charge("load");
    console.tell(table.notes);
    if (request.learner.empty()) {
        const auto suitable = std::ranges::find_if(
            allLearners(), [&](const Learner *each) { return !each->objectionTo(table.data); });
        if (suitable != allLearners().end())
            spec = LearnerSpec(**suitable);
    }
    if (const auto objection = spec.learner().objectionTo(table.data))
        throw Error(table.data.name() + ": " + *objection);
    Model model = spec.train(table.data, console.task("Learning"));
    if (!request.modelFile.empty())
        saveModel(model, request.modelFile);
    stopwatch.charge("train");
    return {std::move(spec), std::move(table), std::move(model)};
}

OutputJson modelJson(const Model &model)
{
    OutputJson json{{"learner", model.learner()}, {"size", model.size()}};
    if (const Tree *tree = model.tree()) {
        json["nodes"] = tree->size();
        json["depth"] = tree->height();
    }
    return json;
}

OutputJson scoresJson(const Scores &scores, const Attribute &classAttribute)
{
    OutputJson json{{"rows", jsonNumber(scores.total())},
                    {"unclassified", jsonNumber(scores.unclassified())}};
    if (classAttribute.hasLabels()) {
        json["correct"] = jsonNumber(scores.correct());
        json["accuracy"] = scores.accuracy();
        json["kappa"] = scores.kappa();
    } else {
        json["correlation"] = scores.correlation();
    }
    json["mae"] = scores.meanAbsoluteError();
    json["rmse"] = scores.rootMeanSquaredError();
    json["rae"] = scores.relativeAbsoluteError();
    json["rrse"] = scores.rootRelativeSquaredError();
    for (LabelIndex actual = 0; actual < scores.classCount(); ++actual) {
        OutputJson row = OutputJson::array();
        for (LabelIndex predicted = 0; predicted < scores.classCount(); ++predicted)
            row.push_back(jsonNumber(scores.confusion(actual, predicted)));
        json["confusion"].push_back(std::move(row));
        json["classes"].push_back({{"label", classAttribute.label(actual)},
                                   {"precision", scores.precision(actual)},
                                   {"recall", scores.recall(actual)},
                                   {"f", scores.fMeasure(actual)}});
    }
    return json;
}

} // namespace

void runTrain(const Request &request, Console &console)
{
    Stopwatch stopwatch;
    const Trained trained = train(request, console, stopwatch);
    if (request.json)
        print({{"model", modelJson(trained.model)}, {"seconds", stopwatch.seconds()}}, console);
    else
        console.out() << modelText(trained.model);
}

void runEvaluate(const Request &request, Console &console)
{
    Stopwatch stopwatch;
    const auto [spec, table, model] = train(request, console, stopwatch);
    TestPlan plan = request.plan;
    if (!request.testFile.empty()) {
        const LoadedTable test =
            readTestTable(locate(request.testFile), model, request.reading, console.task("Reading"));
        console.tell(test.notes);
        plan = OnTestTable{test.data};
        stopwatch.charge("load");
    }
    const Scores scores = evaluate(table.data, spec, model, plan, console.task("Testing")).scores;
    stopwatch.charge("evaluate");
    const Attribute &classAttribute = model.schema().classAttribute();
    if (!request.json) {
        console.out() << modelText(model) << '\n'
                      << describe(plan) << "\n\n"
                      << scoresText(scores, classAttribute);
        return;
    }
    OutputJson json = scoresJson(scores, classAttribute);
    json["model"] = modelJson(model);
    json["seconds"] = stopwatch.seconds();
    print(json, console);
}

} // namespace coppice
