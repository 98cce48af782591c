#include "core/classroom/model_changes.h"

#include "core/model/tree_rules.h"
#include "core/model/wording.h"
#include "core/support/text.h"

#include <fmt/format.h>

#include <map>
#include <set>

namespace coppice {
namespace {

constexpr std::size_t mostChangesListed = 30;

std::string whatItSays(const Model &model, NodeIndex node)
{
    const Tree &tree = *model.tree();
    if (tree[node].isLeaf())
        return predictionText(tree, node, model.schema());
    const Condition &first = tree[node].test().branches().front();
    return "tests " + (std::holds_alternative<InRange>(first.test) || tree[node].children.size() == 2
                           ? conditionText(first, model.schema(), Symbols::Typeset)
                           : model.schema()[first.column].name);
}

ModelChanges changesInTree(const Model &before, const Model &now)
{
    const auto branchOf = [](const Model &model, NodeIndex node) {
        return conditionText(model.tree()->conditionOf(node), model.schema(), Symbols::Typeset);
    };
    const Tree &tree = *now.tree();
    ModelChanges changes{.table = {{{"at", "was", "is"}}}};
    std::vector<NodeIndex> counterparts(tree.size(), noNode);
    counterparts[Tree::root] = Tree::root;
    for (NodeIndex node = 0; node < tree.size(); ++node) {
        const NodeIndex old = counterparts[node];
        if (old == noNode || whatItSays(before, old) != whatItSays(now, node)) {
            changes.nodes.push_back(node);
            if (old != noNode && changes.table.lines.size() <= mostChangesListed)
                changes.table.lines.push_back({node == Tree::root ? "the root" : branchOf(now, node),
                                               whatItSays(before, old), whatItSays(now, node)});
            continue;
        }
        std::map<std::string, NodeIndex> oldChildren;
        for (const NodeIndex child : (*before.tree())[old].children)
            oldChildren[branchOf(before, child)] = child;
        for (const NodeIndex child : tree[node].children)
            if (const auto found = oldChildren.find(branchOf(now, child)); found != oldChildren.end())
                counterparts[child] = found->second;
    }
    changes.summary = changes.nodes.empty()
                          ? "Its tests and answers are as they were."
                          : fmt::format("It had {}. {} new or changed, and marked.", sizeText(before),
                                        counted(changes.nodes.size(), "node is", "nodes are"));
    return changes;
}

std::set<std::string> statementsOf(const Model &model)
{
    const Schema &schema = model.schema();
    std::set<std::string> texts;
    if (const Associations *found = model.associations()) {
        for (const AssociationRule &rule : found->rules)
            texts.insert(itemsText(rule.premise, *found, schema) + " → " +
                         itemsText(rule.consequent, *found, schema));
        return texts;
    }
    std::ranges::move(ruleTextsOf(rulesOf(model.body()), schema), std::inserter(texts, texts.end()));
    return texts;
}

} // namespace

std::vector<std::string> ruleTextsOf(const RuleSet &set, const Schema &schema)
{
    std::vector<std::string> texts;
    for (const Rule &rule : set.rules())
        texts.push_back((rule.depth > 0 ? "except " : "") + termsText(rule.terms, schema, Symbols::Typeset) +
                        " → " + predictionText(rule, schema));
    if (set.parts().hasDefault())
        texts.push_back("otherwise → " + predictionText(set.parts().otherwise, schema));
    return texts;
}

ModelChanges changesBetween(const Model &before, const Model &now)
{
    ModelChanges changes{.table = {{{"rule", ""}}}};
    if (before.tree() && now.tree()) {
        changes = changesInTree(before, now);
    } else if (const auto isListed =
                   [](const Model &model) { return hasRules(model.body()) || !model.predicts(); };
               !isListed(before) || !isListed(now)) {
        changes.summary = "Before, it had " + sizeText(before) + ".";
    } else {
        const std::set<std::string> old = statementsOf(before);
        const std::set<std::string> current = statementsOf(now);
        const auto list = [&](const std::set<std::string> &from, const std::set<std::string> &other,
                              const char *fate) {
            std::size_t count = 0;
            for (const std::string &rule : from)
                if (!other.contains(rule) && ++count <= mostChangesListed / 2)
                    changes.table.lines.push_back({rule, fate});
            return count;
        };
        const std::size_t added = list(current, old, "new");
        const std::size_t gone = list(old, current, "gone");
        changes.summary = added + gone == 0
                              ? "Its rules are as they were."
                              : fmt::format("{} new, and {} gone.", counted(added, "rule is", "rules are"),
                                            counted(gone, "is", "are"));
    }
    if (changes.table.lines.size() == 1)
        changes.table = {};
    return changes;
}

} // namespace coppice
