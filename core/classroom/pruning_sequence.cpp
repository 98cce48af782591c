#include "core/classroom/pruning_sequence.h"

#include "core/data/sampling.h"
#include "core/learners/trees/cost_complexity.h"
#include "core/learners/trees/growth.h"
#include "core/model/division.h"

#include <algorithm>

namespace coppice {
namespace {

/// The dearest to lose first, which puts every split after its parent's.
std::vector<NodeIndex> splitsByPrice(const Tree &tree, std::span<const double> prices)
{
    std::vector<NodeIndex> order;
    for (NodeIndex node = 0; node < tree.size(); ++node)
        if (!tree[node].isLeaf())
            order.push_back(node);
    std::ranges::stable_sort(order, std::greater(), [&](NodeIndex node) {
        return std::pair(prices[node], tree.size() - tree.depthOf(node));
    });
    return order;
}

} // namespace

std::vector<NodeLook> PruningSequence::looksAt(std::size_t point) const
{
    const Tree &tree = *full->tree();
    std::vector<NodeLook> looks(tree.size(), NodeLook::Ghost);
    looks[Tree::root] = NodeLook::Leaf;
    for (const NodeIndex node : std::span(splits).first(point)) {
        looks[node] = NodeLook::Usual;
        for (const NodeIndex child : tree[node].children)
            looks[child] = NodeLook::Leaf;
    }
    return looks;
}

PruningSequence pruningSequenceOf(const LearnerSpec &spec, const Dataset &data, const Task &task)
{
    constexpr std::size_t parts = 3;
    if (!spec.learner().planGrowth || !data.schema().hasNominalClass())
        throw Error("The overfitting curve needs a tree learner, such as J48 or Hunt, and a nominal class.");
    JavaRandom random(1);
    const Fold fold = holdOut(data, labelledRows(data, allRows(data)), parts, random);
    if (fold.test.empty())
        throw Error("The table has too few rows to hold any out.");
    const Filtered filtered = fitFilters(spec.filters(), {data, fold.training}, task.silent());
    const Dataset &table = filtered.table.data;
    spec.learner().requireSuitable(table);
    const StepObserver unobserved;
    const GrowthPlan plan =
        spec.learner().planGrowth({table, filtered.table.rows, spec.settings(), task, unobserved});
    PruningSequence sequence{std::make_shared<const Model>(
        data.schema(), filtered.filters, spec.settings().text(), growTree(table, plan, task, unobserved))};
    const Tree &tree = *sequence.full->tree();

    const std::vector<double> testErrors =
        errorsByNode(tree, ModelOnTable(*sequence.full, data, task).filtered(), fold.test, task);
    const double tested = totalWeight(fold.test);
    const double trained = tree[Tree::root].weight;
    PruningSequence::Point point{1, 1 - tree[Tree::root].errors() / trained,
                                 1 - testErrors[Tree::root] / tested};
    sequence.points = {point};
    const std::vector<double> prices = pruningPrices(tree, errorsByCounts(tree));
    sequence.splits = splitsByPrice(tree, prices);
    for (const NodeIndex node : sequence.splits) {
        point.training += tree[node].errors() / trained;
        point.test += testErrors[node] / tested;
        for (const NodeIndex child : tree[node].children)
            point = {point.nodes + 1, point.training - tree[child].errors() / trained,
                     point.test - testErrors[child] / tested};
        point.price = prices[node];
        sequence.points.push_back(point);
    }
    return sequence;
}

} // namespace coppice
