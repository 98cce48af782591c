#include "core/model/tree_rules.h"

#include "core/support/errors.h"

#include <algorithm>

namespace coppice {

Terms termsTo(const Tree &tree, NodeIndex node)
{
    Terms terms;
    for (; node != Tree::root; node = tree[node].parent) {
        const Split &split = tree[tree[node].parent].test();
        const BranchIndex branch = tree.branchTo(node);
        terms.push_back({tree.conditionOf(node), split.missingBranch() == noBranch
                                                     ? split.shares()[branch]
                                                     : static_cast<double>(split.missingBranch() == branch)});
    }
    std::ranges::reverse(terms);
    return terms;
}

bool hasRules(const Body &body)
{
    return std::holds_alternative<Tree>(body) || std::holds_alternative<RuleSet>(body);
}

RuleSet rulesOf(const Body &body, const Task &task)
{
    if (!hasRules(body))
        throw Error("This kind of model cannot be written as rules.");
    const auto *tree = std::get_if<Tree>(&body);
    return tree ? rulesOf(*tree, task) : std::get<RuleSet>(body);
}

RuleSet rulesOf(const Tree &tree, const Task &task)
{
    RuleList list{.otherwise = {.predictor = tree[Tree::root].predictor},
                  .policy = {.conflict = Conflict::Average,
                             .unmatched = Unmatched::NoAnswer,
                             .estimate = tree.estimate()}};
    if (tree[Tree::root].isLeaf()) {
        list.otherwise.weight = tree[Tree::root].weight;
        list.otherwise.conclusion = tree[Tree::root].conclusion;
        list.otherwise.formula = tree[Tree::root].formula;
        list.policy.unmatched = Unmatched::Default;
        return RuleSet(std::move(list));
    }
    for (NodeIndex node = 0; node < tree.size(); ++node) {
        if (!tree[node].isLeaf())
            continue;
        task.checkpoint();
        Rule rule{.id = static_cast<RuleId>(list.rules.size() + 1),
                  .terms = termsTo(tree, node),
                  .conclusion = tree[node].conclusion,
                  .weight = tree[node].weight,
                  .predictor = tree.predictorAt(node),
                  .formula = tree.answererOf(node).formula};
        dropImpliedTerms(rule.terms);
        list.rules.push_back(std::move(rule));
    }
    return RuleSet(std::move(list));
}

} // namespace coppice
