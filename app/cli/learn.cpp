#include "app/cli/commands.h"
#include "app/cli/training.h"
#include "app/common/samples.h"
#include "core/evaluation/curves.h"
#include "core/evaluation/statistics.h"
#include "core/export/model_text.h"
#include "core/export/scores_text.h"
#include "core/io/model_input.h"
#include "core/model/tree_rules.h"

#include <optional>

namespace coppice {
namespace {

OutputJson modelJson(const Model &model)
{
    OutputJson json{{"learner", model.learner()}, {"size", model.size()}};
    if (const Tree *tree = model.tree()) {
        json["nodes"] = tree->size();
        json["depth"] = tree->height();
    } else if (const Ensemble *ensemble = model.ensemble()) {
        json["members"] = ensemble->members.size();
        if (ensemble->outOfBagError)
            json["outOfBagError"] = *ensemble->outOfBagError;
    }
    return json;
}

OutputJson scoresJson(const Evaluation &evaluation)
{
    const Scores &scores = evaluation.scores;
    const Attribute &classAttribute = evaluation.tested.schema().classAttribute();
    OutputJson json{{"rows", jsonNumber(scores.total())},
                    {"unclassified", jsonNumber(scores.unclassified())}};
    if (classAttribute.hasLabels()) {
        json["correct"] = jsonNumber(scores.correct());
        json["accuracy"] = scores.accuracy();
        json["kappa"] = scores.kappa();
    } else {
        json["correlation"] = scores.correlation();
    }
    json["baseline"] = scores.baselineHeadline();
    if (const std::optional<Interval> interval = intervalOf(evaluation))
        json["interval"] = {interval->low, interval->high};
    if (!evaluation.areasUnderRoc.empty())
        json["auc"] = meanAreaUnderRoc(evaluation);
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
        if (!evaluation.areasUnderRoc.empty())
            json["classes"].back()["auc"] = evaluation.areasUnderRoc[actual];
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
    else if (const Model &model = trained.model; request.printsRules && model.tree())
        console.out() << modelText(
            {model.inputSchema(), model.filters(), model.learner(), rulesOf(*model.tree())});
    else
        console.out() << modelText(model);
}

void runEvaluate(const Request &request, Console &console)
{
    if (!request.learner.empty() && !LearnerSpec::parse(request.learner).learner().abilities.predicts)
        throw UsageError("Association rules predict nothing, so there is nothing to test. Use associate.");
    Stopwatch stopwatch;
    const auto [spec, table, model] = train(request, console, stopwatch);
    if (!request.startFile.empty() && request.testFile.empty())
        console.err() << "The tests of " << request.startFile
                      << " count as prior knowledge. If they were chosen by looking at these rows, the score "
                         "flatters them.\n";
    TestPlan plan = request.plan;
    if (!request.testFile.empty()) {
        const LoadedTable test =
            readTestTable(locate(request.testFile), model, request.reading, console.task("Reading"));
        console.tell(test.notes);
        plan = OnTestTable{test.data};
        stopwatch.charge("load");
    }
    Evaluation evaluation = evaluate(table.data, spec, model, plan, console.task("Testing"));
    addAreasUnderRoc(evaluation);
    stopwatch.charge("evaluate");

    if (!request.json) {
        console.out() << modelText(model) << '\n' << describe(plan) << "\n\n" << evaluationText(evaluation);
        return;
    }
    OutputJson json = scoresJson(evaluation);
    if (!evaluation.byRepeat.empty())
        json["repeats"] = evaluation.byRepeat;
    json["model"] = modelJson(model);
    json["seconds"] = stopwatch.seconds();
    print(json, console);
}

} // namespace coppice
