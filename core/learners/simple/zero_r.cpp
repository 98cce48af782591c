#include "core/learners/registry.h"

namespace coppice {
namespace {

Body learnZeroR(const Training &training)
{
    const Selection rows = labelledRows(training.data, training.rows);
    const Node leaf{.weight = totalWeight(rows),
                    .predictor = fitPredictor(training.data, rows),
                    .leafReason = LeafReason::DepthLimit};
    if (training.observer) {
        training.observer(ScopeOpened{Phase::Growing, rows});
        training.observer(GrowthStopped{leaf.id, leaf.leafReason});
        training.observer(ScopeClosed());
    }
    return Tree({leaf}, Estimate::Laplace);
}

} // namespace

const Learner &zeroR()
{
    static const Learner learner{
        .declaration = {.name = "ZeroR",
                        .summary = "The baseline to beat: always the commonest class, or the mean."},
        .abilities = {.numericClass = true},
        .learn = learnZeroR};
    return learner;
}

} // namespace coppice
