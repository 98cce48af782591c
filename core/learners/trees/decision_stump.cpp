// One test with three branches: passes, fails and missing. Ties go to the first column, label and cut.

#include "core/learners/registry.h"
#include "core/learners/trees/growth.h"

namespace coppice {
namespace {

GrowthPlan planStump(const Training &training)
{
    const SearchRules rules{.measure = measuresFor(training.data.schema().hasNominalClass()).front(),
                            .missing = MissingRows::FormBranch,
                            .twoWay = true,
                            .leastBranchWeight = 0};
    return {labelledRows(training.data, training.rows), std::make_unique<SplitPolicy>(rules, -1, 1)};
}

Body learnStump(const Training &training)
{
    if (training.data.schema().predictors().empty())
        return zeroR().learn(training);
    return growTree(training.data, planStump(training), training.task, training.observer)
        .edited([](std::span<Node> nodes) {
            // With a nominal class, an empty branch answers as the last one, for missing values, does.
            for (Node &node : nodes.subspan(1))
                if (node.leafReason == LeafReason::NoRows && nodes.back().counts())
                    node.predictor = nodes.back().predictor;
        });
}

} // namespace

const Learner &decisionStump()
{
    static const Learner learner{
        .declaration = {.name = "DecisionStump",
                        .summary = "A tree of one two-way test, with a branch for missing values."},
        .abilities = {.numericClass = true},
        .learn = learnStump,
        .planGrowth = planStump,
        .waysToGrow = {{LeafReason::DepthLimit, "Hunt and J48 would."}}};
    return learner;
}

} // namespace coppice
