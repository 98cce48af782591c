#include "core/classroom/pruning_sequence.h"

#include "core/data/sampling.h"
#include "core/learners/trees/growth.h"
#include "core/model/division.h"

#include <queue>

#include <algorithm>

namespace coppice {
namespace {

std::vector<NodeIndex> splitsByWorth(const Tree &tree)
{
    using Twig = std::tuple<double, double, NodeIndex>;
    std::priority_queue<Twig, std::vector<Twig>, std::greater<>> twigs;
    std::vector<std::size_t> innerChildren(tree.size());
    const auto offer = [&](NodeIndex node) {
        double saved = tree[node].errors();
        for (const NodeIndex child : tree[node].children)
            saved -= tree[child].errors();
        twigs.emplace(saved, tree[node].weight, node);
    };
    for (NodeIndex node = tree.size(); node-- > 0;) {
        if (tree[node].isLeaf())
            continue;
        if (innerChildren[node] == 0)
            offer(node);
        if (node != Tree::root)
            ++innerChildren[tree[node].parent];
    }
    std::vector<NodeIndex> order;
    while (!twigs.empty()) {
        const NodeIndex node = order.emplace_back(std::get<NodeIndex>(twigs.top()));
        twigs.pop();
        if (node != Tree::root && --innerChildren[tree[node].parent] == 0)
            offer(tree[node].parent);
    }
    std::ranges::reverse(order);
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
    if (const auto objection = spec.learner().objectionTo(table))
        throw Unsuitable(*objection);
    const StepObserver unobserved;
    const GrowthPlan plan =
        spec.learner().planGrowth({table, filtered.table.rows, spec.settings(), task, unobserved});
    PruningSequence sequence{std::make_shared<const Model>(
        data.schema(), filtered.filters, spec.settings().text(), growTree(table, plan, task, unobserved))};
    const Tree &tree = *sequence.full->tree();

    std::vector<double> testErrors(tree.size());
    const ModelOnTable applied(*sequence.full, data, task);
    sendDown(applied.filtered(), fold.test, tree, Tree::root, Division::Shares::OfSplit, task,
             [&](NodeIndex node, RowSpan rows, const std::vector<double> &) {
                 for (const double answer = tree.answerAt(node); const WeightedRow &row : rows)
                     testErrors[node] += data.classColumn()[row.row] == answer ? 0 : row.weight;
             });
    const double tested = totalWeight(fold.test);
    const double trained = tree[Tree::root].weight;
    PruningSequence::Point point{1, 1 - tree[Tree::root].errors() / trained,
                                 1 - testErrors[Tree::root] / tested};
    sequence.points = {point};
    sequence.splits = splitsByWorth(tree);
    for (const NodeIndex node : sequence.splits) {
        point.training += tree[node].errors() / trained;
        point.test += testErrors[node] / tested;
        for (const NodeIndex child : tree[node].children)
            point = {point.nodes + 1, point.training - tree[child].errors() / trained,
                     point.test - testErrors[child] / tested};
        sequence.points.push_back(point);
    }
    return sequence;
}

} // namespace coppice
