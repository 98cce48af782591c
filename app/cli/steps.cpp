#include "app/cli/commands.h"
#include "app/cli/training.h"
#include "core/classroom/step_text.h"
#include "core/export/model_text.h"
#include "core/support/parallel.h"
#include "core/support/text.h"

#include <algorithm>
#include <memory>

namespace coppice {
namespace {

OutputJson workingJson(std::span<const WorkingLine> working)
{
    OutputJson lines = OutputJson::array();
    for (const WorkingLine &line : working)
        lines.push_back({{"name", line.name}, {"formula", line.formula}});
    return lines;
}

OutputJson stepJson(const Narration &told, std::size_t moment, const Replay &replay)
{
    const Schema &schema = replay.data().schema();
    OutputJson json{{"number", moment + 1},      {"phase", nameOf(replay.scopeAt(moment).phase)},
                    {"title", told.title},       {"text", told.text},
                    {"table", told.table.lines}, {"working", workingJson(told.working)}};
    if (!told.ranking)
        return json;
    for (const RankedSplit &ranked : told.ranking->splits)
        json["candidates"].push_back({{"test", testText(ranked, schema)},
                                      {"score", ranked.split ? ranked.candidate.score : missingValue},
                                      {"chosen", ranked.candidate.verdict == Verdict::Chosen},
                                      {"remark", explanationOf(ranked.candidate.verdict)},
                                      {"table", contingencyLines(ranked, *told.ranking, schema)},
                                      {"working", workingJson(workingOf(ranked, *told.ranking, schema))}});
    return json;
}

} // namespace

void runSteps(const Request &request, Console &console)
{
    constexpr std::size_t stepsAtOnce = 64;
    Stopwatch stopwatch;
    std::deque<Step> steps;
    Trained trained =
        train(request, console, stopwatch, [&](Step step) { steps.push_back(std::move(step)); });
    const Replay replay({trained.spec, trained.spec.trainingTable(trained.table.data),
                         std::make_shared<const Model>(std::move(trained.model)), std::move(steps)});
    if (request.firstStep > replay.size())
        throw Error(replay.recording().spec.learner().name() + " takes only " +
                    counted(replay.size(), "step") + " here.");

    OutputJson json{{"learner", replay.recording().model->learner()},
                    {"count", replay.size()},
                    {"steps", OutputJson::array()}};
    const std::size_t end = std::min(request.lastStep, replay.size());
    for (std::size_t first = request.firstStep - 1; first < end; first += stepsAtOnce) {
        std::vector<Narration> told(std::min(stepsAtOnce, end - first));
        forEachInParallel(told.size(), {}, [&](std::size_t i) { told[i] = narrate(replay, first + i); });
        for (std::size_t i = 0; i < told.size(); ++i) {
            if (request.json)
                json["steps"].push_back(stepJson(told[i], first + i, replay));
            else
                console.out() << stepText(told[i], first + i + 1, replay.data().schema()) << '\n';
        }
    }
    stopwatch.charge("explain");
    json["seconds"] = stopwatch.seconds();
    if (request.json)
        print(json, console);
    else if (end == replay.size() && replay.recording().model->tree())
        console.out() << modelText(*replay.recording().model);
}

} // namespace coppice
