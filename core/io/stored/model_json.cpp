#include "core/io/stored/model_json.h"

#include "core/io/read_options.h"
#include "core/io/stored/body_json.h"
#include "core/io/stored/formula_json.h"
#include "core/io/stored/schema_json.h"
#include "core/support/overloaded.h"

#include <algorithm>

namespace coppice {
namespace {

Json derivedToJson(const DerivedColumn &column)
{
    Json json{{"source", column.source}};
    std::visit(
        Overloaded{
            [](const DerivedColumn::Copied &) {},
            [&](const DerivedColumn::Binned &bins) { json["binned"] = thresholdsToJson(bins.thresholds); },
            [&](const DerivedColumn::Grouped &group) { json["grouped"] = group.kept; },
            [&](const DerivedColumn::Filled &filling) { json["filled"] = filling.cell; },
            [&](const DerivedColumn::Rescaled &scale) { json["rescaled"] = {scale.zero, scale.one}; },
            [&](const DerivedColumn::Indicated &one) { json["indicated"] = one.label; },
        },
        column.rule);
    return json;
}

DerivedColumn::Rule ruleFromJson(const Json &json, const Attribute &input)
{
    constexpr const char *misfit = "a filter does not suit its column";
    if (json.contains("binned")) {
        require(!input.hasLabels(), misfit);
        return DerivedColumn::Binned{thresholdsFromJson(json.at("binned"))};
    }
    if (json.contains("grouped")) {
        require(input.hasLabels(), misfit);
        DerivedColumn::Grouped group;
        for (const Json &label : listIn(json.at("grouped")))
            group.kept.push_back(indexIn(label, input.labels.size()));
        return group;
    }
    if (json.contains("filled")) {
        const double cell = numberIn(json.at("filled"));
        require(canBeCellOf(input, cell), misfit);
        return DerivedColumn::Filled{cell};
    }
    if (json.contains("rescaled")) {
        require(!input.hasLabels(), misfit);
        return DerivedColumn::Rescaled{numberIn(json.at("rescaled").at(0)),
                                       numberIn(json.at("rescaled").at(1))};
    }
    if (json.contains("indicated"))
        return DerivedColumn::Indicated{indexIn(json.at("indicated"), input.labels.size())};
    require(json.size() == 1, "a filter does something that is not known");
    return DerivedColumn::Copied();
}

FittedFilter filterFromJson(const Json &json, const Schema &input)
{
    FittedFilter filter{json.at("spec")};
    const std::vector<ColumnIndex> predictors = input.predictors();
    std::set<std::pair<ColumnIndex, LabelIndex>> made;
    for (const Json &column : listIn(json.at("columns"))) {
        const ColumnIndex source = indexIn(column.at("source"), input.size());
        filter.columns.push_back({source, ruleFromJson(column, input[source])});
        const auto *indicated = std::get_if<DerivedColumn::Indicated>(&filter.columns.back().rule);
        require(made.emplace(source, indicated ? indicated->label : missingLabel).second,
                "a filter makes the same column twice");
        require(std::holds_alternative<DerivedColumn::Copied>(filter.columns.back().rule) ||
                    std::ranges::binary_search(predictors, source),
                "a filter changes a column that is not learned from");
    }
    require(filter.columns.empty() ||
                std::ranges::count(filter.columns, input.classColumn, &DerivedColumn::source) == 1,
            "a filter loses the class");
    return filter;
}

} // namespace

Json modelToJson(const Model &model)
{
    Json json{{"learner", model.learner()},
              {"schema", schemaToJson(model.inputSchema())},
              {"filters", Json::array()}};
    for (const FittedFilter &filter : model.filters()) {
        Json columns = Json::array();
        for (const DerivedColumn &column : filter.columns)
            columns.push_back(derivedToJson(column));
        json["filters"].push_back({{"spec", filter.spec}, {"columns", std::move(columns)}});
    }
    addBody(json, model.body());
    if (model.isEdited())
        json["edited"] = true;
    return json;
}

Model modelFromJson(const Json &json)
{
    Schema input = schemaFromJson(json.at("schema"));
    for (const Attribute &attribute : input.attributes)
        require(attribute.labels.empty() || (attribute.type != ColumnType::Text && !attribute.ignored),
                "it has the labels of a column that is not learned from");
    Schema schema = input;
    std::vector<FittedFilter> filters;
    for (const Json &filter : listIn(json.at("filters")))
        schema = filters.emplace_back(filterFromJson(filter, schema)).applyTo(schema);
    Model model(std::move(input), std::move(filters), json.at("learner"), bodyIn(json, schema),
                json.value("edited", false) ? Origin::User : Origin::Learner);
    require(std::ranges::includes(model.inputSchema().predictors(), model.usedColumns()),
            "it tests a column that is not learned from");
    return model;
}

} // namespace coppice
