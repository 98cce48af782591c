#include "core/learners/growing_on.h"

#include "core/model/division.h"
#include "core/model/grafting.h"
#include "core/split/ranking.h"
#include "core/support/parallel.h"

namespace coppice {

Tree growOn(Tree tree, NodeIndex node, const LearnerSpec &spec, const TrainingTable &table, const Task &task)
{
    const Dataset &data = table.data;
    spec.learner().requireSuitable(data);
    tree = recounted(std::move(tree), data, table.rows, task);
    std::vector<std::pair<NodeIndex, Selection>> leaves;
    sendDown(data, table.rows, tree, Tree::root, Division::Shares::OfSplit, task,
             [&](NodeIndex each, RowSpan rows, const std::vector<double> &) {
                 if (each >= node && each < tree.subtreeEnd(node) && tree[each].isLeaf() &&
                     !tree[each].isProtected() && !rows.empty())
                     leaves.emplace_back(each, Selection(rows.begin(), rows.end()));
             });
    std::vector<std::pair<NodeIndex, Tree>> scions(leaves.size(), {noNode, Tree({Node()})});
    forEachInParallel(leaves.size(), task, [&](std::size_t i) {
        Body body = spec.learner().learn({data, leaves[i].second, spec.settings(), task.silent(), {}});
        if (!std::holds_alternative<Tree>(body))
            throw Error(spec.learner().name() +
                        " makes no single tree, and cannot grow one on. Choose a tree learner, such as J48.");
        scions[i] = {leaves[i].first, std::get<Tree>(std::move(body))};
    });
    if (!scions.empty() && scions.front().second.estimate() == Estimate::Laplace &&
        spec.learner().planGrowth != nullptr && !scions.front().second[Tree::root].isLeaf())
        tree.setEstimate(Estimate::Laplace);
    std::erase_if(scions, [&](const auto &scion) {
        return scion.second[Tree::root].isLeaf() && spec.learner().planGrowth == nullptr;
    });
    return recounted(grafted(tree, scions), data, table.rows, task);
}

std::optional<Split> firstSplitOf(const LearnerSpec &spec, const Dataset &data, RowSpan rows,
                                  const Task &task)
{
    spec.learner().requireSuitable(data);
    const StepObserver unobserved;
    const GrowthPlan plan = spec.learner().planGrowth({data, rows, spec.settings(), task, unobserved});
    const SplitRanking ranking = rankSplits(plan.filled.value_or(data), rows, *plan.policy, task);
    return !ranking.splits.empty() && ranking.splits.front().candidate.verdict == Verdict::Chosen
               ? ranking.splits.front().split
               : std::nullopt;
}

} // namespace coppice
