#include "core/export/model_text.h"

#include "core/model/wording.h"
#include "core/support/text.h"

#include <fmt/format.h>

namespace coppice {
namespace {

std::string leafText(const Tree &tree, NodeIndex node, const Schema &schema)
{
    const std::string errors = weightText(tree[node].errors());
    return fmt::format(": {} ({}{})", predictionText(tree, node, schema), weightText(tree[node].weight),
                       errors == "0" ? "" : "/" + errors);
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
    const auto bodyText = [&](const Tree &tree) {
        return fmt::format("{}\n{}, {}\n", outline(tree, model.schema()),
                           counted(tree.leafCount(), "leaf", "leaves"), counted(tree.size(), "node"));
    };
    std::string filters;
    for (const FittedFilter &filter : model.filters())
        filters += "after " + filter.spec + "\n";
    return fmt::format("{}, predicting {}\n{}\n{}", model.learner(), model.schema().classAttribute().name,
                       filters, std::visit(bodyText, model.body()));
}

} // namespace coppice
