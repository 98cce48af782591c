// Trees whose tests may be sums of numeric attributes. They differ in how they find one, and prune as C4.5
// does.

#include "core/learners/registry.h"
#include "core/learners/shared_options.h"
#include "core/learners/trees/growth.h"
#include "core/learners/trees/plane_search.h"
#include "core/learners/trees/pruning.h"
#include "core/model/body.h"

#include <algorithm>
#include <memory>

namespace coppice {
namespace {

const Option obliqueUnpruned = unprunedOption("U");
const Option obliqueConfidence = confidenceOption({"U"});
const Option obliqueLeastRows = leastRowsOption();
const Option obliqueRestarts{
    .flag = "R",
    .name = "restarts",
    .label = "Restarts",
    .help =
        "How often the search at a node starts again from a random plane. More find better planes, slowly.",
    .defaultValue = 2,
    .maximum = 1000};
const Option obliqueSeed = chanceSeedOption();

class ObliquePolicy : public SplitPolicy {
public:
    ObliquePolicy(double leastWeight, const PlaneRules &planeRules)
        : SplitPolicy(
              {.twoWay = true, .groupsLabels = true, .leastBranchWeight = leastWeight, .chargeForCut = true}),
          m_planeRules(planeRules)
    {
    }

    void search(const NodeRows &node, std::span<const ColumnIndex> columns,
                std::vector<Candidate> &candidates, const Task &task) const override
    {
        SplitPolicy::search(node, columns, candidates, task);
        if (auto plane = bestPlane(node, candidates, rules(), m_planeRules, task))
            candidates.push_back(std::move(*plane));
    }

private:
    PlaneRules m_planeRules;
};

template <PlaneMethod Method>
GrowthPlan planOblique(const Training &training)
{
    const Settings &settings = training.settings;
    return {labelledRows(training.data, training.rows),
            std::make_unique<ObliquePolicy>(
                std::max(static_cast<double>(settings.whole(obliqueLeastRows)) - weightTolerance,
                         weightTolerance),
                PlaneRules{Method, countOf(settings, obliqueRestarts), settings.whole(obliqueSeed)})};
}

template <PlaneMethod Method>
Body learnOblique(const Training &training)
{
    const auto &[data, rows, settings, task, observer] = training;
    GrowthPlan plan = planOblique<Method>(training);
    Tree tree = growTree(data, plan, task, observer);
    if (settings.isOn(obliqueUnpruned))
        return tree;
    return prunePessimistically(std::move(tree), data, std::move(plan.rows),
                                {PessimisticError(settings.number(obliqueConfidence)), false}, task,
                                observer);
}

template <PlaneMethod Method>
Learner obliqueLearner(const std::string &name, const std::string &summary, const std::string &search)
{
    return {.declaration = {.name = name,
                            .summary = summary,
                            .options = {obliqueUnpruned, obliqueConfidence, obliqueLeastRows, obliqueRestarts,
                                        obliqueSeed}},
            .learn = learnOblique<Method>,
            .planGrowth = planOblique<Method>,
            .waysToGrow = {{LeafReason::Pruned, "\"Do not prune\" (-U) would keep them."}},
            .pseudocode = {{Cue::Consider, "score each attribute's best split, and " + search}}};
}

} // namespace

const Learner &obliqueTree()
{
    static const Learner learner = obliqueLearner<PlaneMethod::Perturbation>(
        "ObliqueTree",
        "Tests sums of numeric attributes, found one coefficient at a time as in CART and OC1.",
        "tilt the best cut while that helps");
    return learner;
}

const Learner &cid3()
{
    static const Learner learner = obliqueLearner<PlaneMethod::Gradient>(
        "CID3", "Tests sums of numeric attributes, found by following the gradient of the entropy.",
        "slide a plane down the entropy's gradient");
    return learner;
}

} // namespace coppice
