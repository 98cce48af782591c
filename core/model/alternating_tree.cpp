#include "core/model/alternating_tree.h"

#include "core/model/bayes.h"

#include <algorithm>

namespace coppice {
namespace {

Condition opposite(Condition condition)
{
    condition.negated = !condition.negated;
    return condition;
}

} // namespace

std::vector<std::uint32_t> AlternatingTree::reachedBy(const Dataset &data, RowIndex row) const
{
    std::vector<std::uint32_t> reached{0};
    for (std::uint32_t test = 0; test < tests.size(); ++test) {
        if (!std::ranges::binary_search(reached, tests[test].parent))
            continue;
        if (const Truth truth = tests[test].condition.holdsFor(data, row); truth != Truth::Unknown)
            reached.push_back(2 * test + (truth == Truth::True ? 1 : 2));
    }
    return reached;
}

Terms AlternatingTree::termsTo(std::uint32_t prediction) const
{
    Terms terms;
    while (prediction > 0) {
        const Test &test = tests[(prediction - 1) / 2];
        terms.push_back({prediction % 2 == 1 ? test.condition : opposite(test.condition)});
        prediction = test.parent;
    }
    std::ranges::reverse(terms);
    return terms;
}

void AlternatingTree::predict(const Dataset &data, RowIndex row, std::span<double> answer) const
{
    std::ranges::fill(answer, 0);
    for (const std::uint32_t node : reachedBy(data, row))
        answer[1] += predictions[node].value;
    softmax(answer);
}

Tree AlternatingTree::shape() const
{
    std::vector<Node> nodes;
    nodes.reserve(predictions.size() + tests.size());
    for (const Prediction &prediction : predictions)
        nodes.push_back({.id = static_cast<NodeId>(nodes.size()),
                         .weight = prediction.counts.total(),
                         .predictor = prediction.counts});
    for (NodeIndex test = 0; test < tests.size(); ++test) {
        const auto &[parent, condition] = tests[test];
        nodes[parent].children.push_back(static_cast<NodeIndex>(nodes.size()));
        nodes.push_back({.id = static_cast<NodeId>(nodes.size()),
                         .weight = nodes[parent].weight,
                         .split = Split({condition, opposite(condition)}),
                         .children = {2 * test + 1, 2 * test + 2}});
    }
    for (Node &node : nodes)
        if (!node.split && !node.children.empty())
            node.split = Split::byEachLabel(0, node.children.size());
    return Tree(std::move(nodes));
}

} // namespace coppice
