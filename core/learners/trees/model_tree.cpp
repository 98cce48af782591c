#include "core/learners/trees/model_tree.h"

#include "core/learners/registry.h"
#include "core/learners/shared_options.h"
#include "core/learners/trees/growth.h"
#include "core/learners/trees/pruning_log.h"
#include "core/learners/trees/regression.h"
#include "core/learners/trees/spread_policy.h"
#include "core/learners/trees/tree_walk.h"
#include "core/model/body.h"
#include "core/model/division.h"
#include "core/model/formula.h"

#include <algorithm>
#include <cmath>
#include <map>
#include <memory>

namespace coppice {
namespace {

struct ModelTreeOptions {
    Option unpruned = unprunedOption("N");
    Option unsmoothed{
        .flag = "U",
        .name = "unsmoothed",
        .label = "Do not smooth",
        .help =
            "Leaves a leaf's model as it was fitted, instead of blending in those of the nodes above it."};
    Option constants{.flag = "R",
                     .name = "constants",
                     .label = "Numbers, not formulas",
                     .help = "Gives each leaf a number: a regression tree."};
    Option leastRows{.flag = "M",
                     .name = "min-rows",
                     .label = "Least rows to split",
                     .help = "A node with fewer rows is a leaf.",
                     .defaultValue = 4.0,
                     .minimum = 1};
};

const ModelTreeOptions &optionsOfModelTree()
{
    static const ModelTreeOptions options;
    return options;
}

struct RegressionContext {
    const GapFilling &filling;
    const Tree &tree;
    std::span<Regression> regressions;
    bool hasFormulas;
    const Task &task;
};

/// Gives each inner node a regression on the features that are tested at it or below it.
class RegressionVisit {
public:
    RegressionVisit(const RegressionContext &context, NodeIndex node, std::span<WeightedRow> rows)
        : m_context(&context), m_node(node), m_rows(rows)
    {
    }

    std::size_t rowCount() const { return m_rows.size(); }

    std::vector<RegressionVisit> open()
    {
        m_context->task.checkpoint();
        const Node &node = m_context->tree[m_node];
        const Division division(m_context->filling.filled(), node.test(), m_rows, Division::Shares::OfSplit);
        std::vector<RegressionVisit> inner;
        for (BranchIndex branch = 0; branch < node.children.size(); ++branch)
            if (!m_context->tree[node.children[branch]].isLeaf())
                inner.emplace_back(*m_context, node.children[branch], division.branch(branch));
        return inner;
    }

    bool close(std::span<RegressionVisit> children)
    {
        const Node &node = m_context->tree[m_node];
        const Condition &test = node.test().branches().front();
        const auto *set = std::get_if<AmongLabels>(&test.test);
        m_tested = {{m_context->filling.featureOf(test.column, set ? set->labels : std::vector<LabelIndex>()),
                     node.weight}};
        for (const RegressionVisit &child : children)
            for (const auto &[feature, weight] : child.m_tested)
                m_tested[feature] += weight;
        if (m_context->hasFormulas)
            m_context->regressions[m_node] =
                regress(m_context->filling.filled(), m_rows, std::get<Constant>(node.predictor), mostTested(),
                        m_context->task);
        return false;
    }

private:
    /// Of the groups of k labels, no more than k − 1 can tell a regression anything new.
    std::vector<Feature> mostTested() const
    {
        std::vector<const std::pair<const Feature, double> *> heaviestFirst;
        heaviestFirst.reserve(m_tested.size());
        for (const auto &tested : m_tested)
            heaviestFirst.push_back(&tested);
        std::ranges::stable_sort(heaviestFirst, std::greater(),
                                 [](const auto *tested) { return tested->second; });
        std::vector<Feature> features;
        std::map<ColumnIndex, std::size_t> taken;
        for (const auto *tested : heaviestFirst)
            if (const Feature &feature = tested->first;
                feature.labels.empty() ||
                ++taken[feature.column] < m_context->filling.filled().schema()[feature.column].labels.size())
                features.push_back(feature);
        std::ranges::sort(features);
        return features;
    }

    const RegressionContext *m_context;
    NodeIndex m_node;
    std::span<WeightedRow> m_rows;
    std::map<Feature, double> m_tested; ///< With the weight of the nodes that test each.
};

/// A training error is raised by (n + 2v)/(n − v) for v parameters.
PruningLog weighByRegressions(const Tree &tree, std::span<const Regression> regressions)
{
    struct Fit {
        double error;
        double parameters;
        double adjusted(double rows) const
        {
            return error * (rows > parameters ? (rows + 2 * parameters) / (rows - parameters) : 10);
        }
    };
    std::vector<Fit> fits;
    fits.reserve(tree.size());
    for (const Regression &regression : regressions)
        fits.push_back({regression.error, static_cast<double>(regression.sum.addends.size()) + 1});
    const double negligible = 1e-5 * std::get<Constant>(tree[Tree::root].predictor).deviation;

    PruningLog log;
    for (const NodeIndex node : innerNodesUpwards(tree)) {
        const double rows = tree[node].weight;
        PruningWeighed &step = log.emplace_back(
            PruningWeighed{tree[node].id, PruningWeighed::Outcome::MadeLeaf, fits[node].adjusted(rows)});
        Fit subtree{0, 1};
        for (const NodeIndex child : tree[node].children) {
            subtree = {std::hypot(subtree.error, fits[child].error * std::sqrt(tree[child].weight / rows)),
                       subtree.parameters + fits[child].parameters};
            step.errorsOfBranches.push_back(fits[child].error);
        }
        step.errorsAsSubtree = subtree.adjusted(rows);
        if (step.errorsAsLeaf > step.errorsAsSubtree && step.errorsAsLeaf >= negligible) {
            step.outcome = PruningWeighed::Outcome::Kept;
            fits[node] = subtree;
        }
    }
    return log;
}

/// On the way up, each node's answer is blended with its parent's as n rows to 15.
LinearSum smoothedAt(const Tree &tree, NodeIndex node, std::span<const Regression> regressionOfId)
{
    constexpr double parentsRows = 15;
    LinearSum sum;
    double share = 1;
    const std::vector<NodeIndex> path = tree.pathTo(node);
    for (std::size_t step = 0; step < path.size(); ++step) {
        const double own =
            step + 1 < path.size() ? parentsRows / (tree[path[step + 1]].weight + parentsRows) : 1;
        sum.add(regressionOfId[static_cast<std::size_t>(tree[path[step]].id)].sum, share * own);
        share *= 1 - own;
    }
    return sum;
}

GrowthPlan planM5p(const Training &training)
{
    return planModelTree(training, GapFilling(training.data, labelledRows(training.data, training.rows)));
}

Body learnM5p(const Training &training)
{
    return growModelTree(training, GapFilling(training.data, labelledRows(training.data, training.rows)));
}

} // namespace

std::vector<Option> modelTreeOptions()
{
    const ModelTreeOptions &options = optionsOfModelTree();
    return {options.unpruned, options.unsmoothed, options.constants, options.leastRows};
}

GrowthPlan planModelTree(const Training &training, const GapFilling &filling)
{
    const SearchRules rules{.measure = Measure::RootOfVariance,
                            .twoWay = true,
                            .groupsLabels = true,
                            .leastBranchWeight = 2 - weightTolerance,
                            .leastSideShare = 0.2,
                            .leastSideCap = HUGE_VAL};
    const SpreadPolicy::Limits limits{0.05 * 0.05, training.settings.number(optionsOfModelTree().leastRows)};
    GrowthPlan plan{.rows = labelledRows(training.data, training.rows), .filled = filling.filled()};
    plan.policy =
        std::make_unique<OnFilledGaps<SpreadPolicy>>(filling, rules, limits, training.data, plan.rows);
    return plan;
}

Tree growModelTree(const Training &training, const GapFilling &filling)
{
    constexpr std::size_t rowsWorthSharing = 300;
    const ModelTreeOptions &options = optionsOfModelTree();
    const Settings &settings = training.settings;
    GrowthPlan plan = planModelTree(training, filling);
    Tree tree = growTree(training.data, plan, training.task.part(0, 0.5), training.observer);
    if (tree[Tree::root].isLeaf())
        return tree;

    std::vector<Regression> regressions;
    regressions.reserve(tree.size());
    for (NodeIndex node = 0; node < tree.size(); ++node) {
        const auto &spread = std::get<Constant>(tree.predictorAt(node));
        regressions.push_back({{spread.value}, spread.deviation});
    }
    sortByRow(plan.rows);
    const RegressionContext context{filling, tree, regressions, !settings.isOn(options.constants),
                                    training.task};
    RegressionVisit root(context, Tree::root, plan.rows);
    TreeWalk<RegressionVisit>::run(root, rowsWorthSharing);
    if (!settings.isOn(options.unpruned)) {
        const PruningLog log = weighByRegressions(tree, regressions);
        tree = carryOut(std::move(tree), log, {Phase::PruningByModels}, training.observer);
    }
    const Tree &shape = tree;
    return std::move(tree).edited([&](std::span<Node> nodes) {
        for (NodeIndex node = 0; node < nodes.size(); ++node) {
            if (!nodes[node].isLeaf())
                continue;
            LinearSum sum = settings.isOn(options.unsmoothed)
                                ? regressions[static_cast<std::size_t>(nodes[node].id)].sum
                                : smoothedAt(shape, node, regressions);
            if (sum.isFinite())
                nodes[node].formula = Shared<LeafModel>(std::move(sum));
        }
    });
}

const Learner &m5p()
{
    static const Learner learner{
        .declaration = {.name = "M5P",
                        .summary = "A tree with a linear formula in each leaf, for a numeric class.",
                        .options = modelTreeOptions(),
                        .idleFlags = {{"L"}}},
        .abilities = {.numericClass = true, .mostClasses = 0},
        .learn = learnM5p,
        .planGrowth = planM5p,
        .waysToGrow = {{LeafReason::Pruned, "\"Do not prune\" (-N) would keep them."}},
        .pseudocode = {{Cue::Weigh, "fit a linear model; make it a leaf if that errs no more"},
                       {Cue::Finish, "blend each leaf's model with those above; return the tree"}}};
    return learner;
}

} // namespace coppice
