#include "core/evaluation/tree_trials.h"

#include "core/learners/ensembles/error_tally.h"
#include "core/learners/ensembles/rounds.h"
#include "core/model/division.h"
#include "core/support/parallel.h"

#include <algorithm>

namespace coppice {
namespace {

/// The other split's branch that stands for this one.
BranchIndex counterpartIn(const Split &other, const Split &own, BranchIndex branch)
{
    if (const auto *set = std::get_if<AmongLabels>(&own.branches()[branch].test);
        set != nullptr && !own.branches()[branch].negated && !set->labels.empty())
        return other.branchOf(static_cast<double>(set->labels.front()));
    return branch < other.branchCount() ? branch : noBranch;
}

void countSurvivors(const Tree &tree, const Tree &other, std::vector<bool> &survives)
{
    std::vector<NodeIndex> counterparts(tree.size(), noNode);
    counterparts[Tree::root] = Tree::root;
    for (NodeIndex node = 0; node < tree.size(); ++node) {
        if (tree[node].isLeaf() || counterparts[node] == noNode || other[counterparts[node]].isLeaf())
            continue;
        const Split &own = tree[node].test();
        const Node &rival = other[counterparts[node]];
        survives[node] = own.branches().front().columns() == rival.test().branches().front().columns();
        for (BranchIndex branch = 0; survives[node] && branch < own.branchCount(); ++branch)
            if (const BranchIndex same = counterpartIn(rival.test(), own, branch); same != noBranch)
                counterparts[tree[node].children[branch]] = rival.children[same];
    }
}

} // namespace

NodeTests testNodes(const Tree &tree, const Dataset &data, RowSpan rows, const Task &task)
{
    const Selection labelled = labelledRows(data, rows);
    const bool isNominal = data.schema().hasNominalClass();
    std::vector<double> predictions(data.rowCount());
    for (std::size_t i = 0; const double predicted : predictionsOf(tree, data, labelled, task.silent()))
        predictions[labelled[i++].row] = predicted;
    const Predictor overall = fitPredictor(data, labelled);

    NodeTests tests{.errors = std::vector<double>(tree.size())};
    tests.counted = Tree(tree).edited([&](std::span<Node> nodes) {
        sendDown(data, labelled, tree, Tree::root, Division::Shares::OfSplit, task,
                 [&](NodeIndex node, RowSpan arrived, const std::vector<double> &) {
                     nodes[node].fit(data, arrived);
                     ErrorTally tally(data.schema());
                     for (const WeightedRow &row : arrived)
                         tally.add(predictions[row.row], data.classColumn()[row.row], row.weight);
                     tests.errors[node] = tally.error() * (isNominal ? nodes[node].weight : 1);
                     if (tree[node].isLeaf() && nodes[node].weight >= 0.5 &&
                         tally.error() > (isNominal ? 0.5 : std::get<Constant>(overall).deviation))
                         tests.failing.push_back(node);
                 });
    });
    return tests;
}

std::vector<double> survivalOfSplits(const Tree &tree, const LearnerSpec &spec, const TrainingTable &table,
                                     const Task &task)
{
    constexpr std::size_t samples = 50;
    const Selection rows = labelledRows(table.data, table.rows);
    std::vector<std::vector<bool>> survives(samples, std::vector<bool>(tree.size()));
    forEachInParallel(samples, task, [&](std::size_t sample) {
        JavaRandom random(static_cast<std::int64_t>(sample + 1) * 1'000'003);
        const Body other = spec.learn(table.data, drawRows(rows, rows.size(), random), task.silent());
        if (const auto *grown = std::get_if<Tree>(&other))
            countSurvivors(tree, *grown, survives[sample]);
    });
    std::vector<double> shares(tree.size());
    for (NodeIndex node = 0; node < tree.size(); ++node)
        shares[node] = static_cast<double>(std::ranges::count_if(
                           survives, [node](const std::vector<bool> &own) { return own[node]; })) /
                       samples;
    return shares;
}

} // namespace coppice
