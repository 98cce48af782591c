#include "core/model/tree.h"

#include <algorithm>
#include <stdexcept>
#include <utility>

namespace coppice {

const Split &Node::test() const
{
    if (!split)
        throw std::logic_error("A leaf has no test.");
    return *split;
}

void Node::fit(const Dataset &data, RowSpan rows)
{
    predictor = rows.empty() ? AskParent() : fitPredictor(data, rows);
    const auto *classes = std::get_if<ClassCounts>(&predictor);
    weight = classes ? classes->total() : totalWeight(rows);
}

void Node::makeLeaf(LeafReason reason)
{
    split.reset();
    children.clear();
    leafReason = reason;
}

/// Rewrites the nodes' links for the places that they will have, and says where each of them is now.
template <class NodeAt>
std::vector<NodeIndex> Tree::linkInPreorder(std::size_t count, const NodeAt &nodeAt)
{
    struct Pending {
        NodeIndex *link;
        NodeIndex parent;
    };
    NodeIndex first = 0;
    std::vector<bool> taken(count);
    std::vector<NodeIndex> sources;
    std::vector<NodeIndex> parents;
    for (std::vector<Pending> stack{{&first, noNode}}; !stack.empty();) {
        const auto [link, parent] = stack.back();
        stack.pop_back();
        if (*link >= count || taken[*link])
            throw std::invalid_argument("The nodes do not form a tree.");
        taken[*link] = true;
        Node &node = nodeAt(*link);
        if (node.children.size() != (node.split ? node.split->branchCount() : 0))
            throw std::invalid_argument("A node needs one child for each branch.");
        sources.push_back(std::exchange(*link, static_cast<NodeIndex>(sources.size())));
        parents.push_back(node.parent = parent);
        m_subtrees.push_back({.leaves = node.isLeaf() ? 1U : 0U,
                              .depth = parent == noNode ? 0 : m_subtrees[parent].depth + 1});
        for (std::size_t branch = node.children.size(); branch-- > 0;)
            stack.push_back({&node.children[branch], *link});
    }
    for (std::size_t node = sources.size(); node-- > 1;) {
        m_subtrees[parents[node]].nodes += m_subtrees[node].nodes;
        m_subtrees[parents[node]].leaves += m_subtrees[node].leaves;
    }
    return sources;
}

Tree::Tree(std::vector<Node> nodes, Estimate estimate) : m_estimate(estimate)
{
    const std::vector<NodeIndex> sources =
        linkInPreorder(nodes.size(), [&](NodeIndex node) -> Node & { return nodes[node]; });
    if (!std::ranges::is_sorted(sources) || 2 * sources.size() < nodes.capacity()) {
        m_nodes.reserve(sources.size());
        for (const NodeIndex source : sources)
            m_nodes.push_back(std::move(nodes[source]));
        return;
    }
    // Pruning leaves the rest in order, so they only have to close up.
    for (NodeIndex node = 0; node < sources.size(); ++node)
        if (sources[node] != node)
            nodes[node] = std::move(nodes[sources[node]]);
    nodes.resize(sources.size());
    m_nodes = std::move(nodes);
}

Tree::Tree(std::size_t count, const std::function<Node &(NodeIndex)> &nodeAt)
{
    const std::vector<NodeIndex> sources = linkInPreorder(count, nodeAt);
    m_nodes.reserve(sources.size());
    for (const NodeIndex source : sources)
        m_nodes.push_back(std::move(nodeAt(source)));
}

void Tree::numberNodes()
{
    for (NodeIndex node = 0; node < size(); ++node)
        m_nodes[node].id = static_cast<NodeId>(node);
}

std::size_t Tree::height() const
{
    return std::ranges::max(m_subtrees, {}, &Subtree::depth).depth;
}

std::vector<NodeIndex> Tree::pathTo(NodeIndex node) const
{
    std::vector<NodeIndex> path;
    for (; node != noNode; node = m_nodes[node].parent)
        path.push_back(node);
    std::ranges::reverse(path);
    return path;
}

BranchIndex Tree::branchTo(NodeIndex node) const
{
    const std::vector<NodeIndex> &siblings = m_nodes[m_nodes[node].parent].children;
    return static_cast<BranchIndex>(std::ranges::lower_bound(siblings, node) - siblings.begin());
}

const Condition &Tree::conditionOf(NodeIndex node) const
{
    return m_nodes[m_nodes[node].parent].test().branches()[branchTo(node)];
}

const Node &Tree::answererOf(NodeIndex node) const
{
    while (node != root && std::holds_alternative<AskParent>(m_nodes[node].predictor))
        node = m_nodes[node].parent;
    return m_nodes[node];
}

double Tree::answerAt(NodeIndex node) const
{
    const std::optional<LabelIndex> stated = m_nodes[node].conclusion;
    return stated ? *stated : predictionOf(predictorAt(node));
}

NodeIndex Tree::find(NodeId id) const
{
    const auto found = std::ranges::find(m_nodes, id, &Node::id);
    return found == m_nodes.end() ? noNode : static_cast<NodeIndex>(found - m_nodes.begin());
}

void Tree::predict(const Dataset &data, RowIndex row, std::span<double> answer, NodeIndex from) const
{
    struct Part {
        NodeIndex node;
        double share;
    };
    std::ranges::fill(answer, 0);
    std::vector<Part> waiting;
    for (Part part{from, 1};;) {
        const Node &node = m_nodes[part.node];
        if (!node.split) {
            const Node &answerer = answererOf(part.node);
            if (answerer.formula && !node.conclusion)
                addAnswer(*answerer.formula, data, row, part.share, answer);
            else
                addAnswer(answerer.predictor, node.conclusion, m_estimate, part.share, answer);
        } else if (const BranchIndex taken = node.split->branchOf(data, row); taken != noBranch) {
            part.node = node.children[taken];
            continue;
        } else {
            for (BranchIndex branch = node.split->branchCount(); branch-- > 0;)
                if (const double share = node.split->shares()[branch]; share > 0)
                    waiting.push_back({node.children[branch], part.share * share});
        }
        if (waiting.empty())
            return;
        part = waiting.back();
        waiting.pop_back();
    }
}

} // namespace coppice
