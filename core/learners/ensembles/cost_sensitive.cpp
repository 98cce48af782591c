#include "core/learners/ensembles/rounds.h"
#include "core/learners/phrases.h"
#include "core/learners/registry.h"
#include "core/learners/rules/covering_loop.h"
#include "core/learners/shared_options.h"
#include "core/model/body.h"

#include <algorithm>
#include <numeric>

namespace coppice {
namespace {

const Option costMatrix{.flag = "cost-matrix",
                        .name = "costs",
                        .label = "Costs",
                        .help = "What it costs to take each class, by line, for each other, by column. With "
                                "none, every mistake costs 1.",
                        .defaultValue = Phrase{Phrase::Kind::Costs}};
const Option costReweighs{.flag = "R",
                          .name = "reweigh",
                          .label = "Reweigh the rows instead",
                          .help = "Makes each training row weigh as much as mistaking it costs, so that the "
                                  "model itself changes, and then predicts as usual."};

std::vector<double> costsOf(const Training &training)
{
    return readCosts(training.settings.phrase(costMatrix), training.data.schema().classCount());
}

MemberTraining trainingByCosts(const Training &training, const Ensemble & /*ensemble*/,
                               std::size_t /*member*/)
{
    const Dataset &data = training.data;
    MemberTraining inner{innerLearnerOf(training.settings, data), {data, labelledRows(data, training.rows)}};
    if (!training.settings.isOn(costReweighs))
        return inner;
    const std::size_t classes = data.schema().classCount();
    const std::vector<double> costs = costsOf(training);
    std::vector<double> stakes(classes);
    for (std::size_t actual = 0; actual < classes; ++actual)
        for (std::size_t predicted = 0; predicted < classes; ++predicted)
            stakes[actual] +=
                std::max(costs[actual * classes + predicted] - costs[actual * classes + actual], 0.0);
    const std::vector<double> shares = classSharesOf(data, inner.table.rows);
    const double mean = std::inner_product(shares.begin(), shares.end(), stakes.begin(), 0.0);
    for (WeightedRow &row : inner.table.rows)
        row.weight *= mean > 0 ? stakes[static_cast<std::size_t>(data.classColumn()[row.row])] / mean : 1;
    return inner;
}

Body learnCostSensitive(const Training &training)
{
    const bool reweighs = training.settings.isOn(costReweighs);
    Ensemble ensemble{.combining = reweighs ? Combining::Average : Combining::LeastCost,
                      .costs = costsOf(training)};
    const auto &[spec, table] = trainingByCosts(training, ensemble, 0);
    ensemble.members.push_back({spec.learn(table.data, table.rows, training.task)});
    if (const RoundLog log(training.observer, table.rows); log.isWatched())
        log.add({.why = reweighs ? "Each row is made to weigh as much as mistaking it costs, with the total "
                                   "unchanged, and this model is learned from them."
                                 : "This model is learned as usual. A row then gets the class whose costs, "
                                   "times the model's probabilities, add up to the least.",
                 .rows = table.rows,
                 .body = ensemble.members.front().body,
                 .title = "The model inside"});
    return ensemble;
}

} // namespace

const Learner &costSensitive()
{
    static const Learner learner{
        .declaration = {.name = "CostSensitive",
                        .summary = "Makes any classifier avoid the mistakes that cost most.",
                        .options = {costMatrix, costReweighs, innerLearnerOption("J48")},
                        .idleFlags = {{"M"}, {"S", true}}},
        .learn = learnCostSensitive,
        .pseudocode = {{Cue::Cover, "take the rows"},
                       {Cue::Remark, "learn a model of them"},
                       {Cue::Finish, "predict the class that is expected to cost least"}},
        .trainingOfMember = trainingByCosts};
    return learner;
}

} // namespace coppice
