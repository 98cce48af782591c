// A tree by information gain or variance, pruned on held-out rows (Quinlan 1987), which then count too.

#include "core/data/sampling.h"
#include "core/learners/registry.h"
#include "core/learners/shared_options.h"
#include "core/learners/trees/growth.h"
#include "core/learners/trees/pruning.h"
#include "core/learners/trees/spread_policy.h"
#include "core/model/body.h"
#include "core/model/division.h"

#include <algorithm>
#include <memory>

namespace coppice {
namespace {

const Option repUnpruned = unprunedOption("P");
const Option repLeastRows = leastRowsOption();
const Option repDepth = mostDepthOption("L");
const Option repVariance = leastVarianceOption();
const Option repFolds = pruningFoldsOption("N");
const Option repSeed = dealingSeedOption("S");

GrowthPlan planRepTree(const Training &training)
{
    const auto &[data, rows, settings, task, observer] = training;
    Fold fold{labelledRows(data, rows)};
    if (const std::size_t folds = countOf(settings, repFolds);
        !settings.isOn(repUnpruned) && fold.training.size() >= folds) {
        JavaRandom random(settings.whole(repSeed));
        shuffle(fold.training, random);
        stratify(data, fold.training, folds);
        fold = cutFold(fold.training, folds, 0);
    }
    const SearchRules rules{
        .measure = measuresFor(data.schema().hasNominalClass()).front(),
        .leastBranchWeight =
            std::max(static_cast<double>(settings.whole(repLeastRows)) - weightTolerance, weightTolerance),
        .ties = TiesGo::Above};
    auto policy = std::make_unique<SpreadPolicy>(
        rules, SpreadPolicy::Limits{settings.number(repVariance), 0, countOf(settings, repDepth)}, data,
        fold.training);
    return {std::move(fold.training), std::move(policy), std::move(fold.test)};
}

Body learnRepTree(const Training &training)
{
    const auto &[data, rows, settings, task, observer] = training;
    GrowthPlan plan = planRepTree(training);
    Tree tree = growTree(data, plan, task.part(0, 0.85), observer);
    if (plan.heldOut.empty())
        return tree;
    tree = pruneOnHeldOutRows(std::move(tree), data, plan.heldOut, task, observer);
    return backfitted(std::move(tree), data, std::move(plan.heldOut), task);
}

} // namespace

const Learner &repTree()
{
    static const Learner learner{
        .declaration = {.name = "REPTree",
                        .summary = "A quick tree for labels or numbers, pruned on held-out rows.",
                        .options = {repUnpruned, repLeastRows, repDepth, repVariance, repFolds, repSeed},
                        .idleFlags = {{"I", true, "0"}}},
        .abilities = {.numericClass = true},
        .learn = learnRepTree,
        .planGrowth = planRepTree,
        .waysToGrow = {{LeafReason::TooFewRows, "A lower \"Least rows per leaf\" (-M) would let it grow."},
                       {LeafReason::DepthLimit, "A higher \"Depth limit\" (-L) would let it grow."},
                       {LeafReason::LittleSpread, "A lower \"Least variance\" (-V) would let it grow."},
                       {LeafReason::Pruned, "\"Do not prune\" (-P) would keep them."}},
        .pseudocode = {{Cue::Finish, "add the held-out rows to the counts; return the tree"}}};
    return learner;
}

} // namespace coppice
