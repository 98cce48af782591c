#include "core/io/stored/condition_json.h"

#include "core/io/stored/formula_json.h"
#include "core/support/overloaded.h"

#include <algorithm>
#include <optional>

namespace coppice {
namespace {

Json boundToJson(const Bound &bound)
{
    const Threshold &threshold = bound.threshold;
    return {{"value", threshold.value},
            {"inclusive", bound.inclusive},
            {"parts", {threshold.below, threshold.above}}};
}

std::optional<Bound> boundFromJson(const Json &range, const char *key)
{
    if (!range.contains(key))
        return std::nullopt;
    const Json &json = range.at(key);
    return Bound{
        {numberIn(json.at("value")), numberIn(json.at("parts").at(0)), numberIn(json.at("parts").at(1))},
        json.at("inclusive")};
}

} // namespace

Json conditionToJson(const Condition &condition)
{
    Json json{{"column", condition.column}};
    std::visit(Overloaded{
                   [&](const InRange &range) {
                       Json &bounds = json["range"] = Json::object();
                       if (range.lower)
                           bounds["lower"] = boundToJson(*range.lower);
                       if (range.upper)
                           bounds["upper"] = boundToJson(*range.upper);
                   },
                   [&](const AmongLabels &set) { json["labels"] = set.labels; },
                   [&](const InRegion &region) {
                       json["region"] = {{"yColumn", region.yColumn}, {"corners", Json::array()}};
                       for (const auto &[x, y] : region.corners)
                           json["region"]["corners"].push_back({x, y});
                   },
                   [&](const BelowPlane &plane) { json["plane"] = sumToJson(plane.sum); },
                   [&](const IsMissing &) { json["missing"] = true; },
               },
               condition.test);
    if (condition.negated)
        json["negated"] = true;
    return json;
}

Condition conditionFromJson(const Json &json, const Schema &schema)
{
    Condition condition{indexIn(json.at("column"), schema.size()), IsMissing(), json.value("negated", false)};
    const Attribute &attribute = schema[condition.column];
    if (json.contains("range")) {
        require(!attribute.hasLabels(), "a threshold is set on a column of labels");
        condition.test =
            InRange{boundFromJson(json.at("range"), "lower"), boundFromJson(json.at("range"), "upper")};
    } else if (json.contains("region")) {
        InRegion region{indexIn(json.at("region").at("yColumn"), schema.size())};
        for (const Json &corner : listIn(json.at("region").at("corners")))
            region.corners.push_back({numberIn(corner.at(0)), numberIn(corner.at(1))});
        require(region.corners.size() > 1 && !attribute.hasLabels() && !schema[region.yColumn].hasLabels(),
                "a region is not one");
        condition.test = std::move(region);
    } else if (json.contains("plane")) {
        const LinearSum sum = sumFromJson(json.at("plane"), schema);
        require(!sum.addends.empty() &&
                    std::ranges::none_of(sum.columns(),
                                         [&](ColumnIndex column) { return schema[column].hasLabels(); }) &&
                    !attribute.hasLabels(),
                "a plane is not one");
        condition.test = BelowPlane{sum};
    } else if (json.contains("labels")) {
        require(attribute.hasLabels(), "labels are tested on a column of numbers");
        AmongLabels set;
        for (const Json &label : listIn(json.at("labels")))
            set.labels.push_back(indexIn(label, attribute.labels.size()));
        require(std::ranges::is_sorted(set.labels), "a condition's labels are out of order");
        condition.test = std::move(set);
    } else {
        require(json.at("missing") == true, "a condition tests nothing");
    }
    return condition;
}

} // namespace coppice
