#include "core/learners/trees/pruning.h"

namespace coppice {

Tree collapse(Tree tree, const StepObserver &observer)
{
    constexpr double slack = 1e-3;
    std::vector<double> errorsOfLeaves(tree.size());
    for (NodeIndex node = tree.size(); node-- > 0;) {
        errorsOfLeaves[node] = tree[node].isLeaf() ? tree[node].errors() : 0;
        for (const NodeIndex child : tree[node].children)
            errorsOfLeaves[node] += errorsOfLeaves[child];
    }
    if (observer)
        observer(ScopeOpened{Phase::Collapsing, {}});
    std::vector<NodeIndex> collapsed;
    for (NodeIndex node = 0; node < tree.size();) {
        if (tree[node].isLeaf() || errorsOfLeaves[node] < tree[node].errors() - slack) {
            ++node;
            continue;
        }
        if (observer) {
            PruningWeighed step{tree[node].id, PruningWeighed::Outcome::MadeLeaf, tree[node].errors(),
                                errorsOfLeaves[node]};
            for (const NodeIndex child : tree[node].children)
                step.errorsOfBranches.push_back(errorsOfLeaves[child]);
            observer(std::move(step));
        }
        collapsed.push_back(node);
        node = tree.subtreeEnd(node);
    }
    if (observer)
        observer(ScopeClosed());
    if (collapsed.empty())
        return tree;
    return std::move(tree).edited([&](std::span<Node> nodes) {
        for (const NodeIndex node : collapsed)
            nodes[node].makeLeaf(LeafReason::Collapsed);
    });
}

} // namespace coppice
