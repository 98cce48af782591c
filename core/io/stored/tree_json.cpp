#include "core/io/stored/tree_json.h"

#include "core/io/stored/condition_json.h"
#include "core/io/stored/formula_json.h"
#include "core/io/stored/predictor_json.h"

#include <array>
#include <cmath>
#include <numeric>

namespace coppice {
namespace {

constexpr std::array<std::string_view, 2> originNames{"learner", "user"};
constexpr std::array<std::string_view, 12> reasonNames{
    "none",      "noRows", "pure",   "tooFewRows", "noUsefulSplit", "depthLimit",
    "collapsed", "pruned", "raised", "unexplored", "littleSpread",  "backfitted"};

Json nodeToJson(const Node &node)
{
    Json json{{"id", node.id}, {"weight", node.weight}};
    addPredictor(json, node.predictor);
    addFormula(json, node.formula);
    if (node.split) {
        for (const Condition &branch : node.split->branches())
            json["branches"].push_back(conditionToJson(branch));
        json["shares"] = node.split->shares();
        json["children"] = node.children;
        if (node.split->missingBranch() != noBranch)
            json["missingTo"] = node.split->missingBranch();
    } else {
        json["leaf"] = nameIn(reasonNames, node.leafReason);
    }
    if (node.origin != Origin::Learner)
        json["origin"] = nameIn(originNames, node.origin);
    if (node.conclusion)
        json["class"] = *node.conclusion;
    if (node.annotation != Annotation())
        json["annotation"] = {{"name", node.annotation.name()}, {"note", node.annotation.note()}};
    if (node.locked)
        json["locked"] = true;
    return json;
}

Node nodeFromJson(const Json &json, const Schema &schema)
{
    Node node{.id = static_cast<NodeId>(indexIn(json.at("id"))),
              .weight = weightIn(json.at("weight")),
              .predictor = predictorIn(json, schema),
              .origin =
                  json.contains("origin") ? enumIn<Origin>(json.at("origin"), originNames) : Origin::Learner,
              .locked = json.value("locked", false),
              .formula = formulaIn(json, schema)};
    if (json.contains("class"))
        node.conclusion = indexIn(json.at("class"), schema.classCount());
    if (json.contains("annotation"))
        node.annotation = {json.at("annotation").at("name"), json.at("annotation").at("note")};
    if (!json.contains("branches")) {
        node.leafReason = enumIn<LeafReason>(json.at("leaf"), reasonNames);
        return node;
    }
    std::vector<Condition> branches;
    for (const Json &branch : listIn(json.at("branches")))
        branches.push_back(conditionFromJson(branch, schema));
    Split split(std::move(branches));
    for (const Condition &branch : split.branches())
        require(branch.columns() == split.branches().front().columns(),
                "a split's branches test different columns");
    split.setShares(weightsIn(json.at("shares"), split.branchCount()));
    require(std::abs(std::accumulate(split.shares().begin(), split.shares().end(), 0.0) - 1) < 1e-6,
            "a split's shares do not add up to 1");
    require(split.column() != schema.classColumn, "a split tests the class");
    node.split =
        json.contains("missingTo") ? split.withMissingTo(indexIn(json.at("missingTo"))) : std::move(split);
    for (const Json &child : listIn(json.at("children")))
        node.children.push_back(indexIn(child));
    return node;
}

} // namespace

Json treeToJson(const Tree &tree)
{
    Json nodes = Json::array();
    for (const Node &node : tree.nodes())
        nodes.push_back(nodeToJson(node));
    return {{"estimate", nameIn(estimateNames, tree.estimate())}, {"nodes", std::move(nodes)}};
}

Tree treeFromJson(const Json &json, const Schema &schema)
{
    std::vector<Node> nodes;
    for (const Json &node : listIn(json.at("nodes")))
        nodes.push_back(nodeFromJson(node, schema));
    const std::size_t stored = nodes.size();
    Tree tree(std::move(nodes), enumIn<Estimate>(json.at("estimate"), estimateNames));
    require(tree.size() == stored, "some nodes are not in the tree");
    require(std::holds_alternative<ClassCounts>(tree[Tree::root].predictor) ||
                std::holds_alternative<Constant>(tree[Tree::root].predictor),
            "the root predicts nothing");
    return tree;
}

} // namespace coppice
