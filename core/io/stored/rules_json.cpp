#include "core/io/stored/rules_json.h"

#include "core/io/read_options.h"
#include "core/io/stored/condition_json.h"
#include "core/io/stored/formula_json.h"
#include "core/io/stored/predictor_json.h"

#include <algorithm>
#include <array>

namespace coppice {
namespace {

constexpr std::array<std::string_view, 6> conflictNames{"first", "widest",  "mostAccurate",
                                                        "vote",  "average", "noAnswer"};
constexpr std::array<std::string_view, 3> unmatchedNames{"default", "noAnswer", "nearest"};

Json ruleToJson(const Rule &rule)
{
    Json json{{"id", rule.id}, {"weight", rule.weight}, {"terms", Json::array()}};
    addPredictor(json, rule.predictor);
    addFormula(json, rule.formula);
    for (const Term &term : rule.terms) {
        Json &stored = json["terms"].emplace_back(conditionToJson(term.condition));
        if (term.unknownShare > 0)
            stored["ifUnknown"] = term.unknownShare;
    }
    if (rule.depth > 0)
        json["depth"] = rule.depth;
    if (rule.conclusion)
        json["class"] = *rule.conclusion;
    if (!rule.enabled)
        json["disabled"] = true;
    return json;
}

Rule ruleOfJson(const Json &json, const Schema &schema)
{
    Rule rule{.id = static_cast<RuleId>(indexIn(json.at("id"))),
              .depth = json.contains("depth") ? indexIn(json.at("depth")) : 0,
              .weight = weightIn(json.at("weight")),
              .predictor = predictorIn(json, schema),
              .enabled = !json.value("disabled", false),
              .formula = formulaIn(json, schema)};
    if (json.contains("class"))
        rule.conclusion = indexIn(json.at("class"), schema.classCount());
    for (const Json &term : listIn(json.at("terms"))) {
        rule.terms.push_back({conditionFromJson(term, schema),
                              term.contains("ifUnknown") ? weightIn(term.at("ifUnknown")) : 0});
        require(rule.terms.back().unknownShare <= 1, "a share is above 1");
        require(rule.terms.back().condition.column != schema.classColumn, "a rule tests the class");
    }
    return rule;
}

std::vector<ItemIndex> itemsIn(const Json &json, const Associations &found)
{
    std::vector<ItemIndex> items;
    for (const Json &item : listIn(json))
        items.push_back(indexIn(item, found.items.size()));
    return items;
}

} // namespace

Json rulesToJson(const RuleSet &set)
{
    const RulePolicy &policy = set.policy();
    Json json{{"conflict", nameIn(conflictNames, policy.conflict)},
              {"unmatched", nameIn(unmatchedNames, policy.unmatched)},
              {"estimate", nameIn(estimateNames, policy.estimate)},
              {"table", policy.isTable},
              {"scales", Json::array()},
              {"rules", Json::array()},
              {"otherwise", ruleToJson(set.parts().otherwise)}};
    for (const ColumnScale &scale : policy.scales)
        json["scales"].push_back({scale.weight, scale.range});
    for (const Rule &rule : set.rules())
        json["rules"].push_back(ruleToJson(rule));
    return json;
}

RuleSet rulesFromJson(const Json &json, const Schema &schema)
{
    RuleList list{.otherwise = ruleOfJson(json.at("otherwise"), schema),
                  .policy = {enumIn<Conflict>(json.at("conflict"), conflictNames),
                             enumIn<Unmatched>(json.at("unmatched"), unmatchedNames),
                             enumIn<Estimate>(json.at("estimate"), estimateNames), json.at("table")}};
    for (const Json &scale : listIn(json.at("scales")))
        list.policy.scales.push_back({weightIn(scale.at(0)), weightIn(scale.at(1))});
    require(list.policy.scales.empty() || list.policy.scales.size() == schema.size(),
            "the rules' scales do not fit the columns");
    require(!isMissing(list.otherwise.prediction()) && list.otherwise.terms.empty() &&
                list.otherwise.depth == 0,
            "the default rule is not one");
    for (const Json &rule : listIn(json.at("rules")))
        list.rules.push_back(ruleOfJson(rule, schema));
    return RuleSet(std::move(list));
}

Json associationsToJson(const Associations &found)
{
    Json json{{"total", found.total},   {"support", found.support}, {"leastWeight", found.leastWeight},
              {"cycles", found.cycles}, {"items", Json::array()},   {"levels", Json::array()},
              {"rules", Json::array()}};
    for (const Condition &item : found.items)
        json["items"].push_back(conditionToJson(item));
    for (const ItemSets &level : found.levels)
        json["levels"].push_back(
            {{"length", level.length}, {"items", level.items}, {"weights", level.weights}});
    for (const AssociationRule &rule : found.rules)
        json["rules"].push_back({{"premise", rule.premise},
                                 {"consequent", rule.consequent},
                                 {"rows", {rule.rows.premise, rule.rows.consequent, rule.rows.both}}});
    return json;
}

Associations associationsFromJson(const Json &json, const Schema &schema)
{
    Associations found{.total = weightIn(json.at("total")),
                       .support = weightIn(json.at("support")),
                       .leastWeight = weightIn(json.at("leastWeight")),
                       .cycles = indexIn(json.at("cycles"))};
    for (const Json &item : listIn(json.at("items")))
        found.items.push_back(conditionFromJson(item, schema));
    for (const Json &stored : listIn(json.at("levels"))) {
        ItemSets level{indexIn(stored.at("length")), itemsIn(stored.at("items"), found)};
        require(level.length > 0 && level.items.size() % level.length == 0,
                "item sets have the wrong length");
        level.weights = weightsIn(stored.at("weights"), level.items.size() / level.length);
        found.levels.push_back(std::move(level));
    }
    for (const Json &rule : listIn(json.at("rules"))) {
        const std::vector<double> rows = weightsIn(rule.at("rows"), 3);
        require(std::ranges::min(rows) > 0 && found.total > 0, "an association rule has no rows");
        found.rules.push_back({itemsIn(rule.at("premise"), found),
                               itemsIn(rule.at("consequent"), found),
                               {rows[0], rows[1], rows[2], found.total}});
    }
    return found;
}

} // namespace coppice
