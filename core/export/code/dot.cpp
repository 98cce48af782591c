#include "core/export/code/formats.h"
#include "core/model/formula_wording.h"
#include "core/support/errors.h"
#include "core/support/overloaded.h"

#include <fmt/format.h>

#include <map>

namespace coppice {
namespace {

/// Graphviz reads backslashes and entities in a label, and breaks its lines at "\n".
std::string dotLabel(std::string_view text)
{
    constexpr std::size_t longest = 4000;
    std::string label;
    for (const char letter : text) {
        if (label.size() > longest && (letter & 0xC0) != 0x80)
            return "label=\"" + label + "…\"";
        if (letter == '"' || letter == '\\' || letter == '\n')
            label += {'\\', letter == '\n' ? 'n' : letter};
        else if (letter == '&')
            label += "&amp;";
        else
            label += static_cast<unsigned char>(letter) < ' ' ? ' ' : letter;
    }
    return "label=\"" + label + "\"";
}

std::string dotNode(std::size_t node, std::string_view text, bool answers)
{
    return fmt::format("    n{} [{}{}];\n", node, dotLabel(text),
                       answers ? ", style=\"rounded,filled\"" : "");
}

std::string dotEdge(std::size_t from, std::size_t to, std::string_view text)
{
    return fmt::format("    n{} -> n{} [{}];\n", from, to, dotLabel(text));
}

std::string dotOfTree(const Tree &tree, const Schema &schema, const AlternatingTree *alternating = nullptr)
{
    std::string text;
    for (NodeIndex node = 0; node < tree.size(); ++node) {
        const Node &own = tree[node];
        const bool holdsValue = alternating != nullptr && tree.depthOf(node) % 2 == 0;
        const std::string rows = "\n" + weightText(own.weight) + (own.weight == 1 ? " row" : " rows");
        if (holdsValue)
            text += dotNode(
                node, signedText(alternating->predictions[static_cast<std::size_t>(own.id)].value) + rows,
                true);
        else
            text += dotNode(node,
                            (own.isLeaf() ? predictionText(tree, node, schema)
                                          : subjectText(own.test().branches().front(), schema)) +
                                rows,
                            own.isLeaf());
        if (node != Tree::root)
            text += dotEdge(own.parent, node,
                            alternating == nullptr || holdsValue ? branchText(tree.conditionOf(node), schema)
                                                                 : "");
    }
    return text;
}

/// A list is a chain, and rules of no order all hang from one start.
std::string dotOfRules(const RuleSet &set, const Schema &schema)
{
    const RuleList &list = set.parts();
    const bool isList = list.policy.conflict == Conflict::First;
    const std::size_t start = list.otherwiseIndex() + std::size_t{1};
    std::string text =
        dotNode(start, fmt::format("When several rules fire, {}", nameOf(list.policy.conflict)), false);
    std::map<RuleIndex, std::size_t> lastUnder;
    for (RuleIndex rule = 0; rule <= list.otherwiseIndex(); ++rule) {
        const bool isDefault = rule == list.otherwiseIndex();
        const std::string answer = isDefault && !list.hasDefault()
                                       ? std::string(nameOf(list.policy.unmatched))
                                       : predictionText(list[rule], schema);
        text += dotNode(rule,
                        isDefault ? "otherwise " + answer
                                  : fmt::format("if {}\nthen {}{}",
                                                termsText(list[rule].terms, schema, Symbols::Typeset), answer,
                                                list[rule].enabled ? "" : " [off]"),
                        true);
        const RuleIndex parent = set.parentOf(rule);
        if (lastUnder.contains(parent) && (isList || parent != noRule))
            text += dotEdge(lastUnder[parent], rule, "if not");
        else
            text += dotEdge(parent == noRule ? start : parent, rule, parent == noRule ? "" : "except");
        lastUnder[parent] = rule;
    }
    return text;
}

} // namespace

std::string dotOf(const Model &model)
{
    const Schema &schema = model.schema();
    const std::string graph = std::visit(
        Overloaded{[&](const Tree &tree) { return dotOfTree(tree, schema); },
                   [&](const RuleSet &set) { return dotOfRules(set, schema); },
                   [&](const AlternatingTree &tree) { return dotOfTree(tree.shape(), schema, &tree); },
                   [](const auto &) -> std::string {
                       throw Error(
                           "Graphviz can draw one tree or one set of rules, and this model is neither.");
                   }},
        unwrapped(model.body()));
    std::string caption = titleOf(model, model.learner()) + ", predicting " + schema.classAttribute().name;
    for (const FittedFilter &filter : model.filters())
        caption += "\nafter " + filter.spec;
    return fmt::format("digraph model {{\n    graph [{}];\n    node [shape=box];\n{}}}\n", dotLabel(caption),
                       graph);
}

} // namespace coppice
