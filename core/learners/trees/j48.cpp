// C4.5 release 8 (Quinlan 1993, 1996), with the options and the results of Weka's J48.

#include "core/data/sampling.h"
#include "core/learners/registry.h"
#include "core/learners/shared_options.h"
#include "core/learners/trees/c45_policy.h"
#include "core/learners/trees/growth.h"
#include "core/learners/trees/pruning.h"

#include <memory>

namespace coppice {
namespace {

const Option pruningConfidence = confidenceOption({"U", "R"});
const Option leastRows = leastRowsOption();
const Option binarySplits = binarySplitsOption();
const Option pruningFolds = pruningFoldsOption("N", "R");
const Option noCutCharge = noCutChargeOption();
const Option midpoints = midpointsOption();
const Option unpruned{.flag = "U",
                      .name = "unpruned",
                      .label = "Do not prune",
                      .help = "Keeps the tree as it grew, except for splits that save no training errors."};

const Option groupedLabels{.flag = "G",
                           .name = "group-labels",
                           .label = "Group labels",
                           .help = "Lets labels that behave alike share a branch, as C5.0 does. With -B, "
                                   "they make the best two groups."};
const Option reducedError{
    .flag = "R",
    .name = "reduced-error",
    .label = "Prune on held-out rows",
    .help = "Reduced-error pruning: grows on most of the rows, and keeps only the splits that "
            "help on the rest.",
    .notWith = {"U"},
    .advanced = true};

const Option noRaising{
    .flag = "S",
    .name = "no-raising",
    .label = "Do not raise subtrees",
    .help = "Pruning may only replace a subtree with a leaf, and not with its heaviest branch.",
    .notWith = {"U"},
    .advanced = true};
const Option noCollapsing{.flag = "O",
                          .name = "no-collapsing",
                          .label = "Do not collapse",
                          .help = "Keeps splits that save no training errors, for pruning to judge.",
                          .advanced = true};
const Option laplace{.flag = "A",
                     .name = "laplace",
                     .label = "Laplace probabilities",
                     .help = "Adds one row of each class to every leaf, so that no probability is 0 or 1.",
                     .advanced = true};
GrowthPlan planJ48(const Training &training)
{
    const Settings &settings = training.settings;
    const C45Options options{.leastLeafWeight = static_cast<double>(settings.whole(leastRows)),
                             .twoWay = settings.isOn(binarySplits),
                             .chargeForCut = !settings.isOn(noCutCharge),
                             .keepMidpoints = settings.isOn(midpoints),
                             .groupsLabels = settings.isOn(groupedLabels)};
    GrowthPlan plan{labelledRows(training.data, training.rows),
                    std::make_unique<C45Policy>(training.data, training.rows, options)};
    const auto folds = static_cast<std::size_t>(settings.whole(pruningFolds));
    if (settings.isOn(reducedError) && plan.rows.size() >= folds) {
        stratify(training.data, plan.rows, folds);
        Fold fold = cutFold(plan.rows, folds, folds - 1);
        plan.rows = std::move(fold.training);
        plan.heldOut = std::move(fold.test);
    }
    return plan;
}

Body learnJ48(const Training &training)
{
    const auto &[data, rows, settings, task, observer] = training;
    GrowthPlan plan = planJ48(training);
    Tree tree = growTree(data, plan, task.part(0, 0.85), observer);
    if (settings.isOn(reducedError)) {
        if (!plan.heldOut.empty())
            tree = pruneOnHeldOutRows(std::move(tree), data, std::move(plan.heldOut), task, observer);
    } else {
        if (!settings.isOn(noCollapsing))
            tree = collapse(std::move(tree), observer);
        const PessimisticPruning pruning{PessimisticError(settings.number(pruningConfidence)),
                                         !settings.isOn(noRaising)};
        if (!settings.isOn(unpruned))
            tree = prunePessimistically(std::move(tree), data, std::move(plan.rows), pruning, task, observer);
    }
    tree.setEstimate(settings.isOn(laplace) ? Estimate::Laplace : Estimate::Frequencies);
    return tree;
}

} // namespace

const Learner &j48()
{
    static const Learner learner{
        .declaration = {.name = "J48",
                        .summary = "Quinlan's C4.5: grows a tree by gain ratio, then prunes it.",
                        .options = {unpruned, pruningConfidence, leastRows, binarySplits, groupedLabels,
                                    reducedError, pruningFolds, noRaising, noCollapsing, laplace, noCutCharge,
                                    midpoints},
                        .idleFlags = {{"L"}, {"Q", true}}},
        .learn = learnJ48,
        .planGrowth = planJ48,
        .waysToGrow = {
            {LeafReason::TooFewRows, "A lower \"Least rows per leaf\" (-M) would let it grow."},
            {LeafReason::NoUsefulSplit, "A lower \"Least rows per leaf\" (-M), or \"No charge for numeric "
                                        "cuts\" (-J), may let it grow."},
            {LeafReason::Collapsed, "\"Do not collapse\" (-O) with \"Do not prune\" (-U) would keep them."},
            {LeafReason::Pruned,
             "A higher \"Pruning confidence\" (-C) may keep them, and \"Do not prune\" (-U) would."}}};
    return learner;
}

} // namespace coppice
