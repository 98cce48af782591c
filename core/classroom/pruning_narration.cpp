#include "core/classroom/pruning_narration.h"

#include "core/learners/trees/textbook_pruning.h"
#include "core/model/wording.h"
#include "core/support/text.h"

#include <fmt/format.h>

#include <array>
#include <numeric>

namespace coppice {
namespace {

using Outcome = PruningWeighed::Outcome;

std::string errorsText(const Node &node)
{
    return std::holds_alternative<Constant>(node.predictor)
               ? weightText(node.weight)
               : weightText(node.errors()) + "/" + weightText(node.weight);
}

/// What the figures of a phase are.
std::string_view unitOf(Phase phase)
{
    switch (phase) {
    case Phase::Collapsing:
        return "training errors";
    case Phase::PruningOnHeldOutRows:
        return "errors on the pruning rows";
    case Phase::PruningByLength:
        return "bits";
    case Phase::PruningByCost:
        return "errors with the price of its added leaves";
    case Phase::PruningByModels:
        return "error, raised for its parameters";
    default:
        return "estimated errors";
    }
}

void narrateTest(Narration &told, const PruningWeighed &step, const Tree &tree, NodeIndex node,
                 const Schema &schema)
{
    const ChiSquaredTest test = testChiSquared(tableOfChildren(tree, node));
    told.table.lines = {{"branch", "classes"}};
    for (const NodeIndex child : tree[node].children)
        told.table.lines.push_back(
            {branchText(tree.conditionOf(child), schema), classesText(tree[child].predictor, schema)});
    told.working = {{"χ²", fmt::format("{}, with {} degrees of freedom", figureText(test.statistic),
                                       weightText(test.freedom))},
                    {"chance", figureText(test.chance)}};
    told.text = fmt::format(
        "Branches would differ this much by luck with a chance of {}, which is {} the level of {:g}. {}",
        figureText(test.chance), step.outcome == Outcome::Kept ? "within" : "above", step.errorsAsLeaf,
        step.outcome == Outcome::Kept ? "The split stays." : "The split goes.");
}

void addTextbookWorking(Narration &told, const PruningWeighed &step, const Tree &tree, NodeIndex node,
                        double z)
{
    const Node &parent = tree[node];
    const double f = parent.errors() / parent.weight;
    std::vector<std::string> terms;
    for (BranchIndex branch = 0; branch < parent.children.size(); ++branch)
        if (const double weight = tree[parent.children[branch]].weight; weight > 0)
            terms.push_back(fmt::format("{}/{} × {}", weightText(weight), weightText(parent.weight),
                                        figureText(step.errorsOfBranches[branch] / weight)));
    told.working = {{"e", "(f + z²/2N + z·√(f/N − f²/N + z²/4N²)) / (1 + z²/N)"},
                    {"as a leaf", fmt::format("f = {} = {}, N = {}, z = {:g}, so e = {}", errorsText(parent),
                                              figureText(f), weightText(parent.weight), z,
                                              figureText(step.errorsAsLeaf / parent.weight))},
                    {"as a subtree", fmt::format("{} = {}", fmt::join(terms, " + "),
                                                 figureText(step.errorsAsSubtree / parent.weight))}};
}

void addWorking(Narration &told, const PruningWeighed &step, Phase phase, const Node &node)
{
    std::vector<std::string> terms;
    const double ofTest = step.errorsAsSubtree -
                          std::accumulate(step.errorsOfBranches.begin(), step.errorsOfBranches.end(), 0.0);
    if (phase == Phase::PruningByLength || phase == Phase::PruningByCost)
        terms.push_back(figureText(ofTest) + " for the test");
    for (const double errors : step.errorsOfBranches)
        if (errors > 0)
            terms.push_back(figureText(errors));
    const std::string sum = terms.size() > 1 && terms.size() < 12 && phase != Phase::PruningByModels
                                ? fmt::format("{} = ", fmt::join(terms, " + "))
                                : "";
    const std::string addition = phase == Phase::Pruning
                                     ? fmt::format("{} errors + {} for doubt = ", weightText(node.errors()),
                                                   figureText(step.errorsAsLeaf - node.errors()))
                                     : "";
    told.working = {{"as a leaf", addition + figureText(step.errorsAsLeaf)},
                    {"as a subtree", sum + figureText(step.errorsAsSubtree)}};
}

} // namespace

std::string describePruning(const ScopeOpened &scope)
{
    switch (scope.phase) {
    case Phase::Collapsing:
        return "First, from the root down, any subtree that makes no fewer training errors than a leaf would "
               "is collapsed.";
    case Phase::PruningOnHeldOutRows:
        return fmt::format("The {} that were held out now go down the tree. From the leaves up, a subtree "
                           "stays only if it errs less on them than a leaf would.",
                           rowWeightText(totalWeight(scope.rows)));
    case Phase::PruningByTextbook:
        return fmt::format(
            "Training errors flatter a tree, so each rate is raised to the top of its confidence interval, "
            "with z = {:g}. From the leaves up, a subtree stays only if it then beats a leaf.",
            scope.parameter);
    case Phase::PruningBySignificance:
        return fmt::format("From the leaves up, a split whose branches are all leaves stays only if they "
                           "differ by the χ² test at the level of {:g}.",
                           scope.parameter);
    case Phase::PruningByCost:
        return fmt::format("Each leaf now costs as much as {} errors. From the leaves up, a subtree stays "
                           "only if it saves more errors than its added leaves cost.",
                           figureText(scope.parameter));
    case Phase::PruningByModels:
        return "Each node gets a linear model of the attributes that are tested below it. A root mean "
               "squared error is raised by (n + 2v)/(n − v) for n rows and v parameters. From the leaves up, "
               "a subtree stays only if it then beats the model.";
    case Phase::PruningByLength:
        return "A tree and the list of its errors are a message. From the leaves up, a subtree stays only if "
               "it makes that message shorter than a leaf would.";
    default:
        return fmt::format(
            "Training errors flatter a tree, so each leaf's are raised to the top of a confidence interval "
            "({:g}), the more so the fewer its rows. "
            "From the leaves up, a subtree must then beat the simpler choices by a tenth of an error.",
            scope.parameter);
    }
}

void narratePruning(Narration &told, const PruningWeighed &step, const ScopeOpened &scope, const Tree &tree,
                    NodeIndex node, const Schema &schema)
{
    if (scope.phase == Phase::PruningBySignificance) {
        narrateTest(told, step, tree, node, schema);
        return;
    }
    const bool isRate = scope.phase == Phase::PruningByTextbook;
    const auto figureOf = [&](double errors, const Node &of) {
        return figureText(isRate && of.weight > 0 ? errors / of.weight : errors);
    };
    const Node &parent = tree[node];
    told.table.lines = {
        {"", schema.hasNominalClass() ? "wrong" : "rows",
         isRate ? "e" : std::string(unitOf(scope.phase).substr(0, unitOf(scope.phase).find_first_of(" ,")))}};
    for (BranchIndex branch = 0; branch < step.errorsOfBranches.size(); ++branch) {
        const NodeIndex child = parent.children[branch];
        told.table.lines.push_back({branchText(tree.conditionOf(child), schema),
                                    tree[child].isLeaf() ? errorsText(tree[child])
                                                         : counted(tree.leafCount(child), "leaf", "leaves"),
                                    figureOf(step.errorsOfBranches[branch], tree[child])});
    }
    told.table.marked = told.table.lines.size();
    told.table.lines.push_back({"as one leaf", errorsText(parent), figureOf(step.errorsAsLeaf, parent)});
    if (isRate)
        addTextbookWorking(told, step, tree, node, scope.parameter);
    else
        addWorking(told, step, scope.phase, parent);

    told.text =
        fmt::format("As a subtree it has {} {}, and as a leaf {}.",
                    isRate ? "an estimated error rate of" : figureText(step.errorsAsSubtree),
                    isRate ? figureOf(step.errorsAsSubtree, parent) : std::string(unitOf(scope.phase)),
                    figureOf(step.errorsAsLeaf, parent));
    if (step.errorsAsBranch && !tree[parent.children[step.branch]].isLeaf()) {
        const std::string branch = branchText(tree.conditionOf(parent.children[step.branch]), schema);
        told.text += fmt::format(" With all its rows sent to its heaviest branch, {}, it would have {}.",
                                 branch, figureText(*step.errorsAsBranch));
        told.working.push_back(
            {"raised", fmt::format("all {} down the subtree at {}: {}", rowWeightText(parent.weight), branch,
                                   figureText(*step.errorsAsBranch))});
    }
    constexpr std::array<std::string_view, 3> outcomes{" The subtree stays.", " It is pruned to a leaf.",
                                                       " That branch is raised to take its place."};
    told.text += outcomes.at(static_cast<std::size_t>(step.outcome));
}

} // namespace coppice
