#include "core/learners/trees/pruning_log.h"

#include "core/model/grafting.h"

#include <functional>

namespace coppice {

void reportPruning(const ScopeOpened &scope, PruningLog log, const StepObserver &observer)
{
    if (!observer)
        return;
    observer(scope);
    for (PruningWeighed &step : log)
        observer(std::move(step));
    observer(ScopeClosed());
}

std::vector<NodeIndex> innerNodesUpwards(const Tree &tree)
{
    std::vector<NodeIndex> order;
    std::vector<NodeIndex> open;
    for (NodeIndex node = 0; node < tree.size(); ++node) {
        if (!tree[node].isLeaf())
            open.push_back(node);
        for (; !open.empty() && tree.subtreeEnd(open.back()) == node + 1; open.pop_back())
            order.push_back(open.back());
    }
    return order;
}

PruningLog weighByCost(const Tree &tree, std::vector<double> costs,
                       const std::function<double(const Node &)> &costOfTest)
{
    using Outcome = PruningWeighed::Outcome;
    std::vector<bool> holdsProtected(tree.size());
    for (NodeIndex node = tree.size(); node-- > 1;)
        if (tree[node].isProtected() || holdsProtected[node])
            holdsProtected[tree[node].parent] = true;
    PruningLog log;
    for (const NodeIndex node : innerNodesUpwards(tree)) {
        PruningWeighed &step = log.emplace_back(
            PruningWeighed{tree[node].id, Outcome::Kept, costs[node], costOfTest(tree[node])});
        for (const NodeIndex child : tree[node].children)
            step.errorsAsSubtree += step.errorsOfBranches.emplace_back(costs[child]);
        if (step.errorsAsLeaf - step.errorsAsSubtree < weightTolerance && !tree[node].isProtected() &&
            !holdsProtected[node])
            step.outcome = Outcome::MadeLeaf;
        else
            costs[node] = step.errorsAsSubtree;
    }
    return log;
}

Tree carryOut(Tree tree, const PruningLog &log, const ScopeOpened &scope, const StepObserver &observer)
{
    if (observer)
        reportPruning(scope, log, observer);
    std::vector<bool> isPruned(nodeIdsUsed(tree));
    for (const PruningWeighed &step : log)
        isPruned[static_cast<std::size_t>(step.node)] = step.outcome == PruningWeighed::Outcome::MadeLeaf;
    return std::move(tree).edited([&](std::span<Node> nodes) {
        for (Node &node : nodes)
            if (isPruned[static_cast<std::size_t>(node.id)])
                node.makeLeaf(LeafReason::Pruned);
    });
}

} // namespace coppice
