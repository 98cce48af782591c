#include "core/learners/ensembles/rounds.h"
#include "core/learners/registry.h"
#include "core/learners/rules/covering_loop.h"
#include "core/learners/shared_options.h"
#include "core/model/body.h"
#include "core/support/parallel.h"

#include <fmt/format.h>

namespace coppice {
namespace {

MemberTraining trainingOfClass(const Training &training, const Ensemble & /*ensemble*/, std::size_t label)
{
    const Dataset data = againstTheRest(training.data, static_cast<LabelIndex>(label));
    return {innerLearnerOf(training.settings, data), {data, {training.rows.begin(), training.rows.end()}}};
}

Body learnOnePerClass(const Training &training)
{
    const Selection rows = labelledRows(training.data, training.rows);
    if (rows.empty())
        return zeroR().learn(training);
    const Attribute &classes = training.data.schema().classAttribute();
    Ensemble ensemble{Combining::OnePerClass, std::vector<Member>(classes.labels.size(), {Bayes()})};
    forEachInParallel(ensemble.members.size(), training.task, [&](std::size_t label) {
        const auto &[spec, table] = trainingOfClass(training, ensemble, label);
        ensemble.members[label].body = spec.learn(table.data, table.rows, training.task.silent());
    });
    const RoundLog log(training.observer, rows);
    for (LabelIndex label = 0; log.isWatched() && label < classes.labels.size(); ++label)
        log.add({.why = fmt::format("This model only tells {} from all the other classes together.",
                                    classes.label(label)),
                 .rows = rowsOfClass(training.data, rows, label),
                 .body = ensemble.members[label].body,
                 .title = classes.label(label) + " against the rest",
                 .singledOut = label});
    return ensemble;
}

} // namespace

const Learner &onePerClass()
{
    static const Learner learner{
        .declaration = {.name = "OnePerClass",
                        .summary =
                            "A model for each class, which tells it from all the others. The surest wins.",
                        .options = {innerLearnerOption("J48")}},
        .learn = learnOnePerClass,
        .pseudocode = {{Cue::Cover, "for each class:"},
                       {Cue::Remark, "learn it against the rest"},
                       {Cue::Finish, "predict the class whose model is surest"}},
        .trainingOfMember = trainingOfClass};
    return learner;
}

} // namespace coppice
