#include "core/learners/trees/textbook_pruning.h"

#include "core/learners/trees/pessimistic_error.h"
#include "core/learners/trees/pruning_log.h"
#include "core/split/measures.h"

#include <boost/math/distributions/chi_squared.hpp>

#include <algorithm>
#include <array>
#include <cmath>
#include <functional>
#include <set>

namespace coppice {
namespace {

using Outcome = PruningWeighed::Outcome;

PruningLog weighByCounts(const Tree &tree,
                         const std::function<double(const Predictor &, double weight)> &costOfLeaf,
                         const std::function<double(const Node &)> &costOfTest)
{
    std::vector<double> costs;
    for (const Node &node : tree.nodes())
        costs.push_back(node.weight > 0 ? costOfLeaf(node.predictor, node.weight) : 0);
    return weighByCost(tree, std::move(costs), costOfTest);
}

} // namespace

double pessimisticRate(double f, double weight, double z)
{
    return (f + z * z / (2 * weight) +
            z * std::sqrt(f / weight - f * f / weight + z * z / (4 * weight * weight))) /
           (1 + z * z / weight);
}

ChiSquaredTest testChiSquared(const ContingencyTable &table)
{
    double branches = 0;
    std::set<std::size_t> classes;
    for (std::size_t branch = 0; branch < table.branchCount(); ++branch) {
        branches += table.weightOf(table.branch(branch)) > 0 ? 1 : 0;
        for (std::size_t slot = 0; slot < table.slotCount(); ++slot)
            if (table.branch(branch)[slot] > 0)
                classes.insert(slot);
    }
    ChiSquaredTest test{score(Measure::ChiSquared, table),
                        std::max(branches - 1, 0.0) * (static_cast<double>(classes.size()) - 1)};
    if (test.freedom > 0)
        test.chance = cdf(complement(boost::math::chi_squared(test.freedom), test.statistic));
    return test;
}

ContingencyTable tableOfChildren(const Tree &tree, NodeIndex node)
{
    ContingencyTable table;
    table.reset(0, std::get<ClassCounts>(tree.predictorAt(node)).weights().size(), false);
    for (const NodeIndex child : tree[node].children)
        if (const ClassCounts *counts = tree[child].counts())
            std::ranges::copy(counts->weights(), table.addBranch().begin());
    return table;
}

double bitsOfLeaf(const ClassCounts &counts)
{
    const auto classes = static_cast<double>(counts.weights().size());
    const std::array rightAndWrong{counts.total() - counts.errors(), counts.errors()};
    return 1 + std::log2(classes) + std::log2(counts.total() + 1) + counts.total() * entropy(rightAndWrong) +
           counts.errors() * std::log2(std::max(classes - 1, 1.0));
}

Tree pruneByTextbook(Tree tree, double z, const StepObserver &observer)
{
    const PruningLog log = weighByCounts(
        tree,
        [z](const Predictor &counts, double weight) {
            return weight * pessimisticRate(std::get<ClassCounts>(counts).errors() / weight, weight, z);
        },
        [](const Node &) { return 0.0; });
    return carryOut(std::move(tree), log, {Phase::PruningByTextbook, {}, z}, observer);
}

Tree pruneBelow(Tree tree, NodeIndex node)
{
    const PessimisticError estimate(0.25);
    const Predictor &top = tree.predictorAt(node);
    const auto costOfLeaf = [&](const Predictor &predictor, double weight) {
        const auto *constant = std::get_if<Constant>(&predictor);
        if (!constant)
            return estimate.ofLeaf(std::get<ClassCounts>(predictor).weights());
        // A leaf of one row shows no error, and is charged as if it had learned nothing.
        const double spread = std::get<Constant>(top).deviation > 0
                                  ? constant->deviation / std::get<Constant>(top).deviation
                                  : 0;
        return weight < 2 ? weight : weight * spread * spread * (weight + 2) / (weight - 1);
    };
    PruningLog log = weighByCounts(tree, costOfLeaf, [](const Node &) { return 0.1; });
    std::set<NodeId> below;
    for (NodeIndex each = node; each < tree.subtreeEnd(node); ++each)
        below.insert(tree[each].id);
    log.remove_if([&](const PruningWeighed &step) { return !below.contains(step.node); });
    return carryOut(std::move(tree), log, {Phase::Pruning}, {});
}

Tree pruneBySignificance(Tree tree, double level, const StepObserver &observer)
{
    std::vector<bool> isKept(tree.size());
    PruningLog log;
    for (const NodeIndex node : innerNodesUpwards(tree)) {
        isKept[node] =
            std::ranges::any_of(tree[node].children, [&](NodeIndex child) -> bool { return isKept[child]; });
        if (isKept[node])
            continue;
        const double chance = testChiSquared(tableOfChildren(tree, node)).chance;
        isKept[node] = chance <= level;
        log.push_back({tree[node].id, isKept[node] ? Outcome::Kept : Outcome::MadeLeaf, level, chance});
    }
    return carryOut(std::move(tree), log, {Phase::PruningBySignificance, {}, level}, observer);
}

Tree pruneByLength(Tree tree, const Schema &schema, const StepObserver &observer)
{
    const double columnBits = std::log2(static_cast<double>(schema.predictors().size()));
    const auto leafBits = [](const Predictor &counts, double) {
        return bitsOfLeaf(std::get<ClassCounts>(counts));
    };
    const PruningLog log = weighByCounts(tree, leafBits, [&](const Node &node) {
        const Attribute &attribute = schema[node.test().column()];
        const auto labels = static_cast<double>(attribute.labels.size());
        const double whichSplit = attribute.hasLabels()
                                      ? std::min(labels - node.test().branchCount(), 1.0) * std::log2(labels)
                                      : std::log2(std::max(node.weight - 1, 1.0));
        return 1 + columnBits + whichSplit;
    });
    return carryOut(std::move(tree), log, {Phase::PruningByLength}, observer);
}

} // namespace coppice
