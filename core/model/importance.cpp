#include "core/model/importance.h"

#include <algorithm>
#include <cmath>
#include <numeric>

namespace coppice {
namespace {

long double impurityOf(const Node &node)
{
    if (const auto *constant = std::get_if<Constant>(&node.predictor))
        return static_cast<long double>(node.weight) * constant->deviation * constant->deviation;
    double cost = 0;
    if (const ClassCounts *counts = node.counts())
        for (const double weight : counts->weights())
            cost -= weight > 0 && weight < counts->total() ? weight * std::log(weight / counts->total()) : 0;
    return cost;
}

void addRemoved(const Body &body, double weight, std::span<long double> removed)
{
    if (const auto *ensemble = std::get_if<Ensemble>(&body))
        for (const Member &member : ensemble->members)
            addRemoved(member.body, weight * member.weight, removed);
    const auto *tree = std::get_if<Tree>(&body);
    if (!tree)
        return;
    std::vector<long double> impurities(tree->size());
    std::ranges::transform(tree->nodes(), impurities.begin(), impurityOf);
    for (NodeIndex node = 0; node < tree->size(); ++node) {
        if ((*tree)[node].isLeaf())
            continue;
        for (const NodeIndex child : (*tree)[node].children)
            impurities[node] -= impurities[child];
        const std::vector<ColumnIndex> columns = (*tree)[node].test().branches().front().columns();
        for (const ColumnIndex column : columns)
            removed[column] +=
                weight * std::max(impurities[node], 0.0L) / static_cast<long double>(columns.size());
    }
}

} // namespace

std::vector<double> importanceOf(const Body &body, const Schema &schema)
{
    std::vector<long double> removed(schema.size());
    addRemoved(body, 1, removed);
    const long double total = std::accumulate(removed.begin(), removed.end(), 0.0L);
    std::vector<double> shares;
    if (total > 0)
        std::ranges::transform(removed, std::back_inserter(shares),
                               [total](long double own) { return static_cast<double>(own / total); });
    return shares;
}

} // namespace coppice
