// Chooses an option or a threshold by cross-validation within the training rows, so that a test of the whole
// is honest.

#include "core/learners/ensembles/tuned.h"

#include "core/data/sampling.h"
#include "core/data/threshold_curve.h"
#include "core/learners/ensembles/error_tally.h"
#include "core/learners/ensembles/rounds.h"
#include "core/learners/option_grid.h"
#include "core/learners/registry.h"
#include "core/learners/rules/covering_loop.h"
#include "core/learners/shared_options.h"
#include "core/model/wording.h"
#include "core/support/parallel.h"
#include "core/support/text.h"

#include <fmt/format.h>

#include <algorithm>

namespace coppice {
namespace {

const Option tunedGrid{.flag = "P",
                       .name = "option",
                       .label = "Option",
                       .help = "The option to tune, and the values to try. Without values it tries a spread, "
                               "and without a flag the learner's first option, unless a threshold is tuned.",
                       .defaultValue = Phrase{Phrase::Kind::Grid}};
const Option tunedClass{.flag = "T",
                        .name = "threshold-for",
                        .label = "Threshold for",
                        .help = "Also finds the probability from which on this class is best predicted.",
                        .defaultValue = Phrase{Phrase::Kind::ClassLabel}};
const Option tunedMissCost{
    .flag = "C",
    .name = "miss-cost",
    .label = "A miss costs",
    .help = "For the threshold: how many false alarms it costs to miss a row of that class.",
    .defaultValue = 1.0,
    .minimum = 0.001,
    .maximum = 1000};
const Option tunedFolds{.flag = "X",
                        .name = "folds",
                        .label = "Inner folds",
                        .help = "The folds of the cross-validation that chooses.",
                        .defaultValue = 5,
                        .minimum = 2,
                        .maximum = 100,
                        .advanced = true};
const Option tunedSeed = chanceSeedOption();
const Option tunedLearner = innerLearnerOption("J48");

/// What a learner says of each fold's test rows.
std::vector<Answers> answersInFolds(const LearnerSpec &spec, const Dataset &data, std::span<const Fold> folds,
                                    const Task &task)
{
    std::vector<Answers> answers(folds.size());
    forEachInParallel(folds.size(), task, [&](std::size_t fold) {
        answers[fold] = answersOf(spec.learn(data, folds[fold].training, task.silent()), data,
                                  folds[fold].test, task.silent());
    });
    return answers;
}

double errorInFolds(const Dataset &data, std::span<const Fold> folds, std::span<const Answers> answers)
{
    ErrorTally tally(data.schema());
    for (std::size_t fold = 0; fold < folds.size(); ++fold)
        for (std::size_t i = 0; const WeightedRow &row : folds[fold].test)
            tally.add(answers[fold].predictions[i++], data.classColumn()[row.row], row.weight);
    return tally.error();
}

double cheapestThreshold(const Training &training, std::span<const Fold> folds,
                         std::span<const Answers> answers, LabelIndex label)
{
    std::vector<ScoredRow> scored;
    for (std::size_t fold = 0; fold < folds.size(); ++fold)
        for (std::size_t i = 0; const WeightedRow &row : folds[fold].test)
            scored.push_back(
                {answers[fold][i++][label], row.weight, training.data.classColumn()[row.row] == label});
    const double missCost = training.settings.number(tunedMissCost);
    return scored.empty() ? 1 / (1 + missCost)
                          : cheapestPoint(thresholdCurve(std::move(scored)), missCost).threshold;
}

Remarked tableOfTrials(const Ensemble &ensemble, const OptionGrid &grid, std::size_t best,
                       const Schema &schema)
{
    Remarked remark{.why = fmt::format("Each setting is cross-validated within the training rows. {} has the "
                                       "least error, and is learned again from all of them.",
                                       ensemble.tunedLearner),
                    .table = {{grid.option ? grid.option->label : "", "error", ""}},
                    .body = ensemble.members.front().body,
                    .title = "The trials"};
    for (std::size_t trial = 0; const auto &[value, error] : ensemble.trials)
        remark.table.push_back({value, schema.hasNominalClass() ? percentText(error) : readableText(error),
                                trial++ == best ? "✓" : ""});
    return remark;
}

Body learnTuned(const Training &training)
{
    const auto &[data, rows, settings, task, observer] = training;
    const LearnerSpec inner = innerLearnerOf(settings, data);
    const std::string &className = settings.phrase(tunedClass);
    Ensemble ensemble{.combining = className.empty() ? Combining::Average : Combining::Threshold};
    if (!className.empty() && !data.schema().hasNominalClass())
        throw Error("A threshold needs a nominal class.");
    if (!className.empty()) {
        const std::vector<std::string> labels = textsOf(data.schema().classAttribute().labels);
        ensemble.singledOut = static_cast<LabelIndex>(std::ranges::find(labels, className) - labels.begin());
        if (ensemble.singledOut == labels.size())
            throw Error("There is no class " + inQuotes(className) + "." + suggestion(className, labels));
    }
    const OptionGrid grid = className.empty() || !settings.phrase(tunedGrid).empty()
                                ? readGrid(settings.phrase(tunedGrid), inner.learner())
                                : OptionGrid{nullptr, {"as it is"}};
    const auto specAt = [&](std::size_t value) { return grid.option ? grid.apply(inner, value) : inner; };

    Selection dealt = labelledRows(data, rows);
    JavaRandom random(settings.whole(tunedSeed));
    shuffle(dealt, random);
    const std::vector<Fold> folds = innerFolds(data, dealt, countOf(settings, tunedFolds));
    std::size_t best = 0;
    std::vector<Answers> bestAnswers;
    for (std::size_t value = 0; value < grid.values.size() && !folds.empty(); ++value) {
        std::vector<Answers> answers =
            answersInFolds(specAt(value), data, folds, partOf(task.part(0, 0.95), value, grid.values.size()));
        ensemble.trials.emplace_back(grid.values[value], errorInFolds(data, folds, answers));
        if (value == 0 || ensemble.trials.back().second * tieMargin < ensemble.trials[best].second) {
            best = value;
            bestAnswers = std::move(answers);
        }
    }
    const LearnerSpec chosen = folds.empty() ? inner : specAt(best);
    ensemble.tunedLearner = chosen.settings().text();
    ensemble.members.push_back({chosen.learn(data, rows, task.part(0.95, 1))});
    if (ensemble.decides())
        ensemble.threshold = cheapestThreshold(training, folds, bestAnswers, ensemble.singledOut);
    if (const RoundLog log(observer, dealt); log.isWatched())
        log.add(tableOfTrials(ensemble, grid, best, data.schema()));
    return ensemble;
}

} // namespace

LearnerSpec tunedFor(const LearnerSpec &inner, const Option &option)
{
    LearnerSpec spec(tuned());
    spec.settings().setFromText(tunedLearner, inner.settings().briefText());
    spec.settings().setFromText(tunedGrid, option.flag);
    return spec;
}

LearnerSpec tunedFor(const LearnerSpec &inner, const std::string &className, double missCost)
{
    LearnerSpec spec(tuned());
    spec.settings().setFromText(tunedLearner, inner.settings().briefText());
    spec.settings().setFromText(tunedClass, className);
    spec.settings().set(tunedMissCost, missCost);
    return spec;
}

const Learner &tuned()
{
    static const Learner learner{
        .declaration = {.name = "Tuned",
                        .summary = "Finds the best value of an option, or a threshold, on inner folds, so "
                                   "that its score stays honest.",
                        .options = {tunedGrid, tunedClass, tunedMissCost, tunedFolds, tunedSeed,
                                    tunedLearner}},
        .abilities = {.numericClass = true},
        .learn = learnTuned,
        .pseudocode = {{Cue::Cover, "deal the rows into inner folds"},
                       {Cue::Remark, "cross-validate each setting; learn with the best"}},
        .trainingOfMember = [](const Training &training, const Ensemble &ensemble, std::size_t) {
            return MemberTraining{LearnerSpec::parse(ensemble.tunedLearner),
                                  {training.data, {training.rows.begin(), training.rows.end()}}};
        }};
    return learner;
}

} // namespace coppice
