#include "core/learners/node_report.h"

#include "core/model/division.h"

namespace coppice {

NodeReport reportOnNode(const TrainingTable &table, const LearnerSpec &spec, const Tree &tree, NodeIndex node,
                        std::optional<Measure> measure, const Task &task, bool withCurves)
{
    const auto &[data, rows] = table;
    const auto planGrowth = spec.learner().planGrowth;
    GrowthPlan plan = planGrowth ? planGrowth({data, rows, spec.settings(), task, {}})
                                 : GrowthPlan{labelledRows(data, rows)};
    const bool isLearnersOwn = plan.policy && !measure;
    if (!isLearnersOwn) {
        const Measure usual = measuresFor(data.schema().hasNominalClass()).front();
        plan.policy = std::make_unique<SplitPolicy>(SearchRules{.measure = measure.value_or(usual)});
    }

    NodeReport report{.rows = rowsAtNode(data, std::move(plan.rows), tree, node, task)};
    report.ranking = rankSplits(plan.filled.value_or(data), report.rows, *plan.policy, task, withCurves);
    if (!plan.heldOut.empty()) {
        const Selection heldOut = rowsAtNode(data, std::move(plan.heldOut), tree, node, task);
        report.rows.insert(report.rows.end(), heldOut.begin(), heldOut.end());
        sortByRow(report.rows);
    }
    if (isLearnersOwn && !tree[node].isLeaf() && !report.ranking.splits.empty()) {
        const RankedSplit &first = report.ranking.splits.front();
        report.wasRaised = !first.split || first.split->branches() != tree[node].test().branches();
    }
    return report;
}

std::string whyLeaf(LeafReason reason, const Learner &learner)
{
    const auto way = learner.waysToGrow.find(reason);
    return std::string(explanationOf(reason)) + (way == learner.waysToGrow.end() ? "" : " " + way->second);
}

std::string_view explanationOf(LeafReason reason)
{
    switch (reason) {
    case LeafReason::NoRows:
        return "No training row came this way.";
    case LeafReason::Pure:
        return "The rows here all agree, so there is nothing to split.";
    case LeafReason::TooFewRows:
        return "There are too few rows here to fill two leaves.";
    case LeafReason::NoUsefulSplit:
        return "No split that the learner allows gains enough here.";
    case LeafReason::DepthLimit:
        return "The learner grows no deeper than this.";
    case LeafReason::Collapsed:
        return "The splits below made no fewer training errors, so they were collapsed.";
    case LeafReason::Pruned:
        return "The splits below were not expected to do better on new rows, so they were pruned.";
    case LeafReason::Raised:
        return "It was a leaf already when pruning raised its subtree and sent more rows here.";
    case LeafReason::Unexplored:
        return "The learner found what it wanted before it came to this branch.";
    case LeafReason::LittleSpread:
        return "The rows here lie too close together to be worth splitting.";
    case LeafReason::Backfitted:
        return "The rows that it grew on gave nothing to split. The held-out rows were added later.";
    case LeafReason::None:
        break;
    }
    return {};
}

} // namespace coppice
