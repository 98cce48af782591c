// Windowing (Quinlan 1986, 1993): a tree is grown on a few rows, and again with some that it gets wrong,
// until it gets none of the others wrong.

#include "core/data/sampling.h"
#include "core/learners/ensembles/rounds.h"
#include "core/learners/registry.h"
#include "core/learners/rules/c45_rules.h"
#include "core/learners/shared_options.h"
#include "core/learners/trees/pessimistic_error.h"
#include "core/model/body.h"
#include "core/model/division.h"
#include "core/model/wording.h"
#include "core/support/parallel.h"
#include "core/support/text.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

namespace coppice {
namespace {

const Option windowTrials{
    .flag = "T",
    .name = "trials",
    .label = "Trials",
    .help =
        "How many times it starts from another window. The tree with the fewest estimated errors is kept.",
    .defaultValue = 10,
    .minimum = 1,
    .maximum = 1000};
const Option windowStart{
    .flag = "w",
    .name = "window",
    .label = "First window",
    .help =
        "How many rows it starts with. The usual is a fifth of them, or twice their root if that is more.",
    .defaultValue = -1,
    .minimum = 1,
    .unset = "the usual"};
const Option windowStep{.flag = "i",
                        .name = "increment",
                        .label = "Rows added",
                        .help = "How many wrong rows join the window in a round, if that is more than half "
                                "of them. The usual is a fifth of the first window.",
                        .defaultValue = -1,
                        .minimum = 1,
                        .unset = "the usual",
                        .advanced = true};
const Option windowRules{
    .flag = "R",
    .name = "rules",
    .label = "Keep the best rules of all",
    .help = "Prunes the paths of all the trials' trees into one list of rules, as C45Rules does."};
const Option windowSeed = chanceSeedOption();

struct Trial {
    Tree tree{{Node()}};
    double estimatedErrors = 0;
    std::vector<Remarked> steps;
};

/// At random, but with the classes taking turns, so that the front has them as evenly as can be.
Selection dealEvenly(const Dataset &data, Selection rows, JavaRandom random)
{
    shuffle(rows, random);
    std::vector<std::size_t> seen(data.schema().classCount());
    std::vector<std::size_t> turnOfRow(data.rowCount());
    for (const WeightedRow &row : rows)
        turnOfRow[row.row] = seen[static_cast<std::size_t>(data.classColumn()[row.row])]++;
    std::ranges::stable_sort(rows, {}, [&](const WeightedRow &row) { return turnOfRow[row.row]; });
    return rows;
}

Trial runTrial(const Training &training, const LearnerSpec &spec, Selection rows, std::size_t number)
{
    const Dataset &data = training.data;
    const auto orUsual = [&](const Option &option, double usual) {
        return training.settings.whole(option) > 0
                   ? countOf(training.settings, option)
                   : std::max<std::size_t>(static_cast<std::size_t>(usual), 1);
    };
    const auto count = static_cast<double>(rows.size());
    std::size_t size = std::min(orUsual(windowStart, std::max(count / 5, 2 * std::sqrt(count))), rows.size());
    const std::size_t increment = orUsual(windowStep, static_cast<double>(size) / 5);

    Trial trial;
    for (std::size_t added = 1; added > 0; size += added) {
        const RowSpan window = RowSpan(rows).first(size);
        Body body = spec.learn(data, window, training.task.silent());
        const std::vector<double> predictions =
            predictionsOf(body, data, RowSpan(rows).subspan(size), training.task.silent());
        Selection wrong;
        Selection right;
        for (std::size_t i = size; i < rows.size(); ++i)
            (predictions[i - size] == data.classColumn()[rows[i].row] ? right : wrong).push_back(rows[i]);
        added = std::min(wrong.size(), std::max(increment, (wrong.size() + 1) / 2));
        if (training.observer)
            trial.steps.push_back(
                {.why = fmt::format(
                     "This tree is grown on the {} in the window. Of the other {}, it gets {}.",
                     counted(size, "row"), rows.size() - size,
                     added == 0 ? "none wrong, so the trial ends"
                                : fmt::format("{} wrong, and {} of those {} the window", wrong.size(), added,
                                              added == 1 ? "joins" : "join")),
                 .rows = {window.begin(), window.end()},
                 .body = body,
                 .title = fmt::format("Trial {}, window {}", number, trial.steps.size() + 1)});
        std::ranges::copy(right,
                          std::ranges::copy(wrong, rows.begin() + static_cast<std::ptrdiff_t>(size)).out);
        trial.tree = std::get<Tree>(std::move(body));
    }
    trial.tree = recounted(std::move(trial.tree), data, std::move(rows), training.task);
    const PessimisticError estimate(0.25);
    for (const Node &node : trial.tree.nodes())
        if (node.isLeaf() && node.counts() != nullptr)
            trial.estimatedErrors += estimate.ofLeaf(node.counts()->weights());
    return trial;
}

Remarked compareTrials(std::span<const Trial> trials, const Trial &best, bool keepsRules)
{
    Remarked remark{.why = keepsRules ? "Each tree is counted on all the rows. The paths of all of them now "
                                        "compete to become rules."
                                      : "Each tree is counted on all the rows, and the one with the fewest "
                                        "estimated errors is kept.",
                    .table = {{"trial", "windows", "leaves", "errors", ""}},
                    .body = best.tree,
                    .title = "The trials"};
    for (const Trial &trial : trials)
        remark.table.push_back({std::to_string(remark.table.size()), std::to_string(trial.steps.size()),
                                std::to_string(trial.tree.leafCount()), weightText(trial.estimatedErrors),
                                &trial == &best && !keepsRules ? "✓" : ""});
    return remark;
}

Body learnWindowing(const Training &training)
{
    const Dataset &data = training.data;
    const LearnerSpec spec = innerLearnerOf(training.settings, data);
    if (!growsOneTree(spec.learner()))
        throw Error("Windowing needs a learner that grows one tree, such as Id3, J48 or Hunt.");
    const Selection rows = labelledRows(data, training.rows);
    if (rows.empty())
        return zeroR().learn(training);
    const bool keepsRules = training.settings.isOn(windowRules);
    std::vector<Trial> trials(countOf(training.settings, windowTrials));
    forEachInParallel(trials.size(), training.task.part(0, keepsRules ? 0.4 : 1), [&](std::size_t trial) {
        const JavaRandom random(training.settings.whole(windowSeed) +
                                static_cast<std::int64_t>(trial) * 1'000'003);
        trials[trial] = runTrial(training, spec, dealEvenly(data, rows, random), trial + 1);
    });
    const Trial &best = *std::ranges::min_element(trials, {}, &Trial::estimatedErrors);
    if (const RoundLog log(training.observer, rows); log.isWatched()) {
        for (const Trial &trial : trials)
            std::ranges::for_each(trial.steps, [&](const Remarked &step) { log.add(step); });
        log.add(compareTrials(trials, best, keepsRules));
    }
    if (!keepsRules)
        return best.tree;
    std::vector<Tree> trees;
    trees.reserve(trials.size());
    for (Trial &trial : trials)
        trees.push_back(std::move(trial.tree));
    return rulesFromTrees(
        {data, rows, Settings(c45Rules().declaration), training.task.part(0.4, 1), training.observer}, trees);
}

} // namespace

const Learner &windowing()
{
    static const Learner learner{
        .declaration =
            {.name = "Windowing",
             .summary =
                 "Grows a tree on a few rows, and adds those that it gets wrong, as the first ID3 did.",
             .options = {windowTrials, windowStart, windowRules, windowStep, windowSeed,
                         innerLearnerOption("J48")}},
        .learn = learnWindowing,
        .pseudocode = {{Cue::Cover, "for each trial, from a few rows at random:"},
                       {Cue::Remark, "grow a tree; add rows that it gets wrong; repeat"},
                       {Cue::AddRule, "make each path a rule"},
                       {Cue::Finish, "return the best"}}};
    return learner;
}

} // namespace coppice
