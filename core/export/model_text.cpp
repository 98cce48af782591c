#include "core/export/model_text.h"

#include "core/export/rules_text.h"
#include "core/model/wording.h"
#include "core/support/overloaded.h"
#include "core/support/text.h"

#include <fmt/format.h>

namespace coppice {
namespace {

std::string leafText(const Tree &tree, NodeIndex node, const Schema &schema)
{
    return ": " + answerText(tree.answerAt(node), tree[node].weight, tree[node].errors(), schema);
}

} // namespace

std::string outline(const Tree &tree, const Schema &schema)
{
    if (tree[Tree::root].isLeaf())
        return leafText(tree, Tree::root, schema) + "\n";
    std::string text;
    for (NodeIndex node = 1; node < tree.size(); ++node) {
        for (std::size_t level = 1; level < tree.depthOf(node); ++level)
            text += "|   ";
        text += conditionText(tree.conditionOf(node), schema, Symbols::Ascii);
        if (tree[node].isLeaf())
            text += leafText(tree, node, schema);
        text += '\n';
    }
    return text;
}

std::string modelText(const Model &model)
{
    const Schema &schema = model.schema();
    const Overloaded bodyText{[&](const Tree &tree) {
                                  return fmt::format("{}\n{}, {}\n", outline(tree, schema), sizeText(model),
                                                     counted(tree.size(), "node"));
                              },
                              [&](const RuleSet &set) {
                                  return fmt::format("{}\n{}\n", rulesOutline(set, schema), sizeText(model));
                              },
                              [&](const Associations &found) { return associationsText(found, schema); }};
    std::string filters;
    for (const FittedFilter &filter : model.filters())
        filters += "after " + filter.spec + "\n";
    return fmt::format("{}{}\n{}\n{}", titleOf(model, model.learner()),
                       model.associations() ? "" : ", predicting " + schema.classAttribute().name, filters,
                       std::visit(bodyText, model.body()));
}

} // namespace coppice
