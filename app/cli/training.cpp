#include "app/cli/training.h"

#include "app/common/command_text.h"
#include "app/common/samples.h"
#include "core/edits/tree_text.h"
#include "core/io/model_file.h"
#include "core/learners/registry.h"

#include <algorithm>
#include <optional>

namespace coppice {
namespace {

/// The first learner that can take the table, or else the first of all, to say why not.
LearnerSpec suitableLearner(const Dataset &data)
{
    const auto suitable =
        std::ranges::find_if(allLearners(), [&](const Learner *each) { return !each->objectionTo(data); });
    return LearnerSpec(suitable == allLearners().end() ? *allLearners().front() : **suitable);
}

Model learnOrExplain(const LearnerSpec &spec, const Dataset &data, const Task &task,
                     const StepObserver &observer)
{
    try {
        return spec.train(data, allRows(data), task, observer);
    } catch (const Unsuitable &unsuitable) {
        const auto &[reason, remedy] = unsuitable.objection;
        throw Error(data.name() + ": " + reason +
                    (remedy.empty() ? "" : " Try --filter " + shellLine({&remedy, 1}) + "."));
    }
}

} // namespace

Trained train(const Request &request, Console &console, Stopwatch &stopwatch, const StepObserver &observer)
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
    if (!request.startFile.empty()) {
        spec = named.value_or(LearnerSpec(zeroR()));
        spec.setStart([text = readFile(request.startFile), name = request.startFile](const Schema &schema) {
            return parseTree(text, name, schema);
        });
    }
    spec.setFilters(filters.empty() ? table.filters : filters);
    Model model = learnOrExplain(spec, table.data, console.task("Learning"), observer);
    if (!request.output.empty())
        saveModel(model, request.output);
    stopwatch.charge("train");
    return {std::move(spec), std::move(table), std::move(model)};
}

} // namespace coppice
