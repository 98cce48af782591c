#include "core/export/model_text.h"

#include "core/export/model_tables.h"
#include "core/export/rules_text.h"
#include "core/model/formula_wording.h"
#include "core/model/tree_rules.h"
#include "core/support/overloaded.h"
#include "core/support/text.h"

#include <fmt/format.h>

namespace coppice {
namespace {

std::string indentOf(std::size_t depth)
{
    std::string text;
    for (std::size_t level = 0; level < depth; ++level)
        text += "|   ";
    return text;
}

std::string leafText(const Tree &tree, NodeIndex node, const Schema &schema)
{
    if (const Shared<LeafModel> &formula = tree.answererOf(node).formula; formula && !tree[node].conclusion)
        return ": " + formulaAnswerText(*formula, tree[node].weight, schema);
    return ": " + answerText(tree.answerAt(node), tree[node].weight, tree[node].errors(), schema);
}

/// The models that take more than a line.
std::string leafModelsText(const Tree &tree, const Schema &schema)
{
    std::string text;
    for (NodeIndex node = 0; node < tree.size(); ++node) {
        const Shared<LeafModel> &formula = tree[node].formula;
        if (tree[node].isLeaf() && formula && !std::holds_alternative<LinearSum>(*formula))
            text += fmt::format("{}:\n{}\n",
                                node == Tree::root
                                    ? "For all rows"
                                    : "Where " + termsText(termsTo(tree, node), schema, Symbols::Ascii),
                                alignedTable(formulaTable(*formula, schema), "lr"));
    }
    return text;
}

std::string alternatingText(const AlternatingTree &tree, const Schema &schema)
{
    const Tree shape = tree.shape();
    std::string text = fmt::format(": {:+.3f}\n", tree.predictions.front().value);
    for (NodeIndex node = 1; node < shape.size(); ++node)
        if (const auto prediction = static_cast<std::size_t>(shape[node].id); shape.depthOf(node) % 2 == 0)
            text +=
                fmt::format("{}({}) {}: {:+.3f}\n", indentOf(shape.depthOf(node) / 2), (prediction + 1) / 2,
                            conditionText(shape.conditionOf(node), schema, Symbols::Ascii),
                            tree.predictions[prediction].value);
    return text + "\n" + describe(tree, schema) + "\n";
}

std::string bodyText(const Body &body, const Schema &schema);

std::string membersText(const Ensemble &ensemble, const Schema &schema)
{
    if (ensemble.members.size() == 1 && ensemble.combining != Combining::OnePerClass)
        return bodyText(ensemble.members.front().body, schema) + "\n";
    std::string text;
    for (std::size_t place = 0; place < ensemble.members.size(); ++place) {
        const Member &member = ensemble.members[place];
        const bool isOfClass = ensemble.combining == Combining::OnePerClass;
        text += fmt::format("Member {}{}:\n{}\n", place + 1,
                            ensemble.combining == Combining::WeightedVote
                                ? fmt::format(", with a vote of {:.3f}", member.weight)
                                : "",
                            bodyText(member.body, isOfClass
                                                      ? againstTheRest(schema, static_cast<LabelIndex>(place))
                                                      : schema));
    }
    return text;
}

std::string bodyText(const Body &body, const Schema &schema)
{
    const std::string size = sizeText(body);
    return std::visit(
        Overloaded{
            [&](const Tree &tree) {
                return fmt::format("{}\n{}{}, {}\n", outline(tree, schema), leafModelsText(tree, schema),
                                   size, counted(tree.size(), "node"));
            },
            [&](const RuleSet &set) { return fmt::format("{}\n{}\n", rulesOutline(set, schema), size); },
            [&](const Associations &found) { return associationsText(found, schema); },
            [&](const Bayes &bayes) {
                return fmt::format("{}\n{}\n", alignedTable(formulaTable(bayes, schema), "lr"),
                                   describe(bayes));
            },
            [&](const Neighbours &neighbours) { return describe(neighbours) + "\n"; },
            [&](const AlternatingTree &tree) { return alternatingText(tree, schema) + size + "\n"; },
            [&](const Ensemble &ensemble) {
                return membersText(ensemble, schema) + describe(ensemble, schema) + "\n" + size + "\n";
            }},
        body);
}

} // namespace

std::string outline(const Tree &tree, const Schema &schema)
{
    if (tree[Tree::root].isLeaf())
        return leafText(tree, Tree::root, schema) + "\n";
    std::string text;
    for (NodeIndex node = 1; node < tree.size(); ++node) {
        text +=
            indentOf(tree.depthOf(node) - 1) + conditionText(tree.conditionOf(node), schema, Symbols::Ascii);
        if (tree[node].isLeaf())
            text += leafText(tree, node, schema);
        text += '\n';
    }
    return text;
}

std::string modelText(const Model &model, Members members)
{
    constexpr std::size_t mostLeavesListed = 300;
    const Schema &schema = model.schema();
    std::string text = titleOf(model, model.learner()) +
                       (model.associations() ? "" : ", predicting " + schema.classAttribute().name) + "\n";
    for (const FittedFilter &filter : model.filters())
        text += "after " + filter.spec + "\n";
    const Ensemble *ensemble = model.ensemble();
    if (!ensemble || members == Members::All || ensemble->members.size() == 1 ||
        model.size() <= mostLeavesListed)
        text += "\n" + bodyText(model.body(), schema);
    else
        text +=
            fmt::format("\n{}\n{}; export prints them all\n", describe(*ensemble, schema), sizeText(model));
    if (const std::vector<TextRow> importance =
            ensemble ? importanceTable(model.body(), schema) : std::vector<TextRow>();
        !importance.empty())
        text += "\n" + alignedTable(importance, "lr");
    return text;
}

} // namespace coppice
