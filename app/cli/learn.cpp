#include "app/cli/commands.h"
#include "app/cli/json_output.h"
#include "app/common/command_text.h"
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

/// The first learner that can take the table, or else the first of all, to say why not.
LearnerSpec suitableLearner(const Dataset &data)
{
    const auto suitable =
        std::ranges::find_if(allLearners(), [&](const Learner *each) { return !each->objectionTo(data); });
    return LearnerSpec(suitable == allLearners().end() ? *allLearners().front() : **suitable);
}

Model learnOrExplain(const LearnerSpec &spec, const Dataset &data, const Task &task)
{
    try {
        return spec.train(data, task);
    } catch (const Unsuitable &unsuitable) {
        const auto &[reason, remedy] = unsuitable.objection;
        throw Error(data.name() + ": " + reason +
                    (remedy.empty() ? "" : " Try --filter " + shellLine({&remedy, 1}) + "."));
    }
}

Trained train(const Request &request, Console &console, Stopwatch &stopwatch)
{
    // Bad usage is found before any time is spent on reading.
    const auto named =
        request.learner.empty() ? std::nullopt : std::optional(LearnerSpec::parse(request.learner));
    const std::vector<FilterSpec> filters = request.parsedFilters();
    request.refuseToOverwriteInput();
    LoadedTable table = readTable(locate(request.data), request.reading, console.task("Reading"));
    stopwatch.charge("load");
    console.tell(table.notes);
    LearnerSpec spec = named ? *named : suitableLearner(table.data);
    spec.setFilters(filters.empty() ? table.filters : filters);
    Model model = learnOrExplain(spec, table.data, console.task("Learning"));
    if (!request.output.empty())
        saveModel(model, request.output);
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
    const Evaluation evaluation = evaluate(table.data, spec, model, plan, console.task("Testing"));
    stopwatch.charge("evaluate");

    if (!request.json) {
        console.out() << modelText(model) << '\n' << describe(plan) << "\n\n" << evaluationText(evaluation);
        return;
    }
    OutputJson json = scoresJson(evaluation.scores, model.schema().classAttribute());
    if (!evaluation.byRepeat.empty())
        json["repeats"] = evaluation.byRepeat;
    json["model"] = modelJson(model);
    json["seconds"] = stopwatch.seconds();
    print(json, console);
}

} // namespace coppice
