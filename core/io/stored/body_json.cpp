#include "core/io/stored/body_json.h"

#include "core/io/read_options.h"
#include "core/io/stored/condition_json.h"
#include "core/io/stored/formula_json.h"
#include "core/io/stored/predictor_json.h"
#include "core/io/stored/rules_json.h"
#include "core/io/stored/schema_json.h"
#include "core/io/stored/tree_json.h"
#include "core/support/overloaded.h"
#include "core/support/parallel.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <numeric>

namespace coppice {
namespace {

constexpr std::array<std::string_view, 3> closenessNames{"equal", "inverse", "similarity"};
constexpr std::array<std::string_view, 5> combiningNames{"average", "weightedVote", "onePerClass",
                                                         "leastCost", "threshold"};

Json neighboursToJson(const KeptRows &kept)
{
    Json json{{"k", kept.k},
              {"power", kept.power},
              {"normalises", kept.normalises},
              {"votes", nameIn(closenessNames, kept.closeness)},
              {"errorsByK", kept.errorsByK},
              {"classes", kept.classes},
              {"columns", Json::array()}};
    for (const WeightedRow &row : kept.rows) {
        json["rows"].push_back(row.row);
        json["weights"].push_back(row.weight);
    }
    for (const KeptRows::Dimension &dimension : kept.dimensions)
        json["columns"].push_back(
            {{"column", dimension.column}, {"weight", dimension.weight}, {"cells", dimension.cells}});
    return json;
}

/// A missing cell is null.
std::vector<double> cellsIn(const Json &json, const Attribute &attribute, std::size_t count)
{
    require(listIn(json).size() == count, "a column has the wrong length");
    std::vector<double> cells;
    cells.reserve(count);
    for (const Json &stored : json) {
        const double cell = cells.emplace_back(stored.is_null() ? missingValue : numberIn(stored));
        require(canBeCellOf(attribute, cell), "a cell is no label of its column");
    }
    return cells;
}

Neighbours neighboursFromJson(const Json &json, const Schema &schema)
{
    const std::size_t count = listIn(json.at("rows")).size();
    KeptRows kept{.classes = cellsIn(json.at("classes"), schema.classAttribute(), count),
                  .k = indexIn(json.at("k")),
                  .power = numberIn(json.at("power")),
                  .normalises = json.at("normalises"),
                  .closeness = enumIn<Closeness>(json.at("votes"), closenessNames),
                  .errorsByK = weightsIn(json.at("errorsByK"), json.at("errorsByK").size())};
    require(count > 0 && kept.k > 0 && kept.power >= 1 && kept.power <= 20 &&
                std::ranges::none_of(kept.classes, [](double cell) { return isMissing(cell); }),
            "its neighbours cannot vote");
    for (const double weight : weightsIn(json.at("weights"), count))
        kept.rows.push_back({indexIn(json.at("rows").at(kept.rows.size())), weight});
    for (const Json &stored : listIn(json.at("columns"))) {
        const ColumnIndex column = indexIn(stored.at("column"), schema.size());
        kept.dimensions.push_back({column, schema[column].hasLabels(), weightIn(stored.at("weight")),
                                   cellsIn(stored.at("cells"), schema[column], count)});
        require(kept.dimensions.back().weight <= 1e9, "a weight is too large");
    }
    return Neighbours(std::move(kept));
}

Json alternatingToJson(const AlternatingTree &tree)
{
    Json json{{"tests", Json::array()}};
    for (const auto &[value, counts] : tree.predictions)
        json["predictions"].push_back({{"value", value}, {"counts", counts.weights()}});
    for (const auto &[parent, condition] : tree.tests)
        json["tests"].emplace_back(conditionToJson(condition))["under"] = parent;
    return json;
}

AlternatingTree alternatingFromJson(const Json &json, const Schema &schema)
{
    AlternatingTree tree;
    for (const Json &stored : listIn(json.at("predictions"))) {
        tree.predictions.push_back(
            {numberIn(stored.at("value")), ClassCounts(weightsIn(stored.at("counts"), 2))});
        require(std::abs(tree.predictions.back().value) < 1e100, "a value is too large");
    }
    for (const Json &stored : listIn(json.at("tests")))
        tree.tests.push_back(
            {indexIn(stored.at("under"), 2 * tree.tests.size() + 1), conditionFromJson(stored, schema)});
    require(schema.classCount() == 2 && tree.predictions.size() == 2 * tree.tests.size() + 1,
            "an alternating tree is not one");
    return tree;
}

Json ensembleToJson(const Ensemble &ensemble)
{
    // JSON in memory takes ten times the room of its text, so a large ensemble's members are each a text of
    // their own.
    constexpr std::size_t mostLeavesInPlace = 20'000;
    const bool isLarge =
        std::transform_reduce(ensemble.members.begin(), ensemble.members.end(), std::size_t{0}, std::plus(),
                              [](const Member &member) { return sizeOf(member.body); }) > mostLeavesInPlace;
    Json::array_t members(ensemble.members.size());
    forEachInParallel(members.size(), {}, [&](std::size_t place) {
        addBody(members[place] = {{"weight", ensemble.members[place].weight}}, ensemble.members[place].body);
        if (isLarge)
            members[place] = members[place].dump();
    });
    Json json{{"combining", nameIn(combiningNames, ensemble.combining)}, {"members", std::move(members)}};
    if (!ensemble.costs.empty())
        json["costs"] = ensemble.costs;
    if (ensemble.outOfBagError)
        json["outOfBagError"] = *ensemble.outOfBagError;
    if (!ensemble.tunedLearner.empty())
        json["tuned"] = {
            {"learner", ensemble.tunedLearner}, {"values", Json::array()}, {"errors", Json::array()}};
    for (const auto &[value, error] : ensemble.trials) {
        json["tuned"]["values"].push_back(value);
        json["tuned"]["errors"].push_back(error);
    }
    if (ensemble.combining == Combining::Threshold)
        json.update({{"class", ensemble.singledOut}, {"threshold", ensemble.threshold}});
    return json;
}

Ensemble ensembleFromJson(const Json &json, const Schema &schema, std::size_t depth)
{
    constexpr std::size_t deepest = 16;
    const std::size_t classes = schema.classCount();
    Ensemble ensemble{enumIn<Combining>(json.at("combining"), combiningNames)};
    const bool isByClass = ensemble.combining == Combining::OnePerClass;
    const Json::array_t &members = listIn(json.at("members"));
    require(depth < deepest && !members.empty() && (!isByClass || members.size() == classes) &&
                (classes > 0 || ensemble.combining == Combining::Average),
            "an ensemble is not one");
    ensemble.members.resize(members.size(), {Bayes()});
    forEachInParallel(members.size(), {}, [&](std::size_t place) {
        const Json parsed =
            members[place].is_string() ? parseStored(members[place].get_ref<const std::string &>()) : Json();
        const Json &stored = parsed.is_null() ? members[place] : parsed;
        Member &member = ensemble.members[place];
        member = {isByClass
                      ? bodyIn(stored, againstTheRest(schema, static_cast<LabelIndex>(place)), depth + 1)
                      : bodyIn(stored, schema, depth + 1),
                  weightIn(stored.at("weight"))};
        require(!std::holds_alternative<Associations>(member.body) && member.weight < 1e100,
                "a member cannot vote");
    });
    if (json.contains("costs") || ensemble.combining == Combining::LeastCost)
        ensemble.costs = weightsIn(json.at("costs"), classes * classes);
    if (json.contains("outOfBagError"))
        ensemble.outOfBagError = weightIn(json.at("outOfBagError"));
    if (json.contains("tuned")) {
        ensemble.tunedLearner = json.at("tuned").at("learner");
        for (const Json &error : listIn(json.at("tuned").at("errors")))
            ensemble.trials.emplace_back(json.at("tuned").at("values").at(ensemble.trials.size()),
                                         weightIn(error));
    }
    if (ensemble.combining == Combining::Threshold) {
        ensemble.singledOut = indexIn(json.at("class"), classes);
        ensemble.threshold = weightIn(json.at("threshold"));
    }
    return ensemble;
}

} // namespace

void addBody(Json &json, const Body &body)
{
    std::visit(
        Overloaded{
            [&](const Tree &tree) { json["tree"] = treeToJson(tree); },
            [&](const RuleSet &set) { json["ruleSet"] = rulesToJson(set); },
            [&](const Associations &found) { json["associations"] = associationsToJson(found); },
            [&](const Bayes &bayes) { json["bayes"] = bayesToJson(bayes); },
            [&](const Neighbours &neighbours) { json["neighbours"] = neighboursToJson(neighbours.parts()); },
            [&](const AlternatingTree &tree) { json["alternatingTree"] = alternatingToJson(tree); },
            [&](const Ensemble &ensemble) { json["ensemble"] = ensembleToJson(ensemble); }},
        body);
}

Body bodyIn(const Json &json, const Schema &schema, std::size_t depth)
{
    if (json.contains("ruleSet"))
        return rulesFromJson(json.at("ruleSet"), schema);
    if (json.contains("associations"))
        return associationsFromJson(json.at("associations"), schema);
    if (json.contains("bayes"))
        return bayesFromJson(json.at("bayes"), schema);
    if (json.contains("neighbours"))
        return neighboursFromJson(json.at("neighbours"), schema);
    if (json.contains("alternatingTree"))
        return alternatingFromJson(json.at("alternatingTree"), schema);
    if (json.contains("ensemble"))
        return ensembleFromJson(json.at("ensemble"), schema, depth);
    return treeFromJson(json.at("tree"), schema);
}

} // namespace coppice
