// CART (Breiman and others 1984): two-way splits by Gini impurity, and cost-complexity pruning.

#include "core/learners/registry.h"
#include "core/learners/shared_options.h"
#include "core/learners/trees/cost_complexity.h"
#include "core/learners/trees/growth.h"
#include "core/model/body.h"

#include <algorithm>
#include <memory>

namespace coppice {
namespace {

const Option cartUnpruned = unprunedOption("U");
const Option cartLeastRows{.flag = "M",
                           .name = "min-rows",
                           .label = "Least rows per leaf",
                           .help = "Both sides of a split need this many rows.",
                           .defaultValue = 2.0};
const Option cartSimplest{
    .flag = "A",
    .name = "one-standard-error",
    .label = "Prefer a smaller tree",
    .help = "Takes the smallest tree whose errors are within one standard error of the fewest.",
    .notWith = {"U"}};
const Option cartFolds{.flag = "N",
                       .name = "pruning-folds",
                       .label = "Pruning folds",
                       .help = "The folds of the cross-validation that decides how far to prune.",
                       .defaultValue = 5,
                       .minimum = 2,
                       .maximum = 100,
                       .advanced = true};
const Option cartSeed = dealingSeedOption("S");

GrowthPlan planCart(const Training &training)
{
    const SearchRules rules{.measure = Measure::Gini,
                            .twoWay = true,
                            .groupsLabels = true,
                            .leastBranchWeight = std::max(
                                training.settings.number(cartLeastRows) - weightTolerance, weightTolerance),
                            .ties = TiesGo::Above};
    return {labelledRows(training.data, training.rows), std::make_unique<SplitPolicy>(rules, 1e-9)};
}

Body learnCart(const Training &training)
{
    const TreeGrower grow = [&](RowSpan rows, const Task &task, const StepObserver &observer) {
        Tree tree =
            growTree(training.data, planCart({training.data, rows, training.settings, task, observer}), task,
                     observer);
        std::vector<double> errors = errorsByCounts(tree);
        return std::pair(std::move(tree), std::move(errors));
    };
    const auto &[data, rows, settings, task, observer] = training;
    if (settings.isOn(cartUnpruned))
        return grow(rows, task, observer).first;
    Selection dealt = labelledRows(data, rows);
    JavaRandom random(settings.whole(cartSeed));
    shuffle(dealt, random);
    return growAndPruneByCost(
        data, dealt, grow,
        {innerFolds(data, dealt, countOf(settings, cartFolds)), settings.isOn(cartSimplest)}, task, observer);
}

} // namespace

const Learner &simpleCart()
{
    static const Learner learner{
        .declaration =
            {.name = "SimpleCart",
             .summary = "CART: two-way splits by Gini impurity, pruned as far as cross-validation advises.",
             .options = {cartUnpruned, cartLeastRows, cartSimplest, cartFolds, cartSeed},
             .idleFlags = {{"C", true, "1"}, {"H"}}},
        .learn = learnCart,
        .planGrowth = planCart,
        .waysToGrow = {{LeafReason::TooFewRows, "A lower \"Least rows per leaf\" (-M) would let it grow."},
                       {LeafReason::Pruned, "\"Do not prune\" (-U) would keep them."}},
        .pseudocode = {{Cue::Refit, "find the price of a leaf by cross-validation"},
                       {Cue::Weigh, "prune it unless it saves more errors than its leaves cost"}}};
    return learner;
}

} // namespace coppice
