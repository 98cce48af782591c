#include "core/model/grafting.h"

#include <algorithm>

namespace coppice {

Tree subtreeOf(const Tree &tree, NodeIndex node)
{
    std::vector<Node> nodes(tree.nodes().begin() + node, tree.nodes().begin() + tree.subtreeEnd(node));
    for (Node &each : nodes)
        for (NodeIndex &child : each.children)
            child -= node;
    return Tree(std::move(nodes), tree.estimate());
}

std::uint32_t nodeIdsUsed(const Tree &tree)
{
    return static_cast<std::uint32_t>(std::ranges::max_element(tree.nodes(), {}, &Node::id)->id) + 1;
}

Tree grafted(const Tree &tree, std::span<const std::pair<NodeIndex, Tree>> scions)
{
    std::vector<Node> nodes = tree.nodes();
    std::uint32_t nextId = nodeIdsUsed(tree);
    for (const auto &[place, scion] : scions) {
        const auto offset = static_cast<NodeIndex>(nodes.size());
        for (Node node : scion.nodes()) {
            node.id = static_cast<NodeId>(nextId++);
            for (NodeIndex &child : node.children)
                child += offset;
            nodes.push_back(std::move(node));
        }
        Node &top = nodes[offset];
        top.id = nodes[place].id;
        if (nodes[place].annotation != Annotation())
            top.annotation = nodes[place].annotation;
        nodes[place] = std::move(top);
    }
    return Tree(std::move(nodes), tree.estimate());
}

} // namespace coppice
