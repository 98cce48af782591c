#include "core/io/stored/schema_json.h"

#include <unordered_set>

namespace coppice {
namespace {

Json allLabelsToJson(const Labels &labels)
{
    std::vector<Label> all;
    labels.forEach([&](const Label &label) { all.push_back(label); });
    return labelsToJson(all);
}

Json attributeToJson(const Attribute &attribute, const LabelsWriter &writeLabels)
{
    Json json{{"id", attribute.id}, {"name", attribute.name}, {"type", nameOf(attribute.type)}};
    if (attribute.ignored)
        json["ignored"] = true;
    if (attribute.hasLabels())
        json["labels"] = writeLabels ? writeLabels(attribute.labels) : allLabelsToJson(attribute.labels);
    if (attribute.hierarchy)
        json["hierarchy"] = *attribute.hierarchy;
    if (attribute.spelling.hasDecimalComma)
        json["decimalComma"] = true;
    if (attribute.spelling.ignoresCase)
        json["ignoresCase"] = true;
    if (attribute.spelling.dateOrder)
        json["dayFirst"] = attribute.spelling.dateOrder == DateOrder::DayFirst;
    return json;
}

Hierarchy hierarchyIn(const Json &json)
{
    Hierarchy hierarchy;
    for (const Json &entry : listIn(json))
        hierarchy[static_cast<LabelId>(indexIn(entry.at(0)))] = entry.at(1).get<std::vector<std::string>>();
    return hierarchy;
}

Attribute attributeFromJson(const Json &json, const LabelsReader &readLabels)
{
    const auto type = columnTypeNamed(json.at("type").get<std::string>());
    if (!type)
        throw Damaged("a column has an unknown type");
    Attribute attribute{.id = static_cast<ColumnId>(indexIn(json.at("id"))),
                        .name = json.at("name"),
                        .type = *type,
                        .ignored = json.value("ignored", false),
                        .spelling = {json.value("decimalComma", false), json.value("ignoresCase", false)}};
    if (json.contains("dayFirst"))
        attribute.spelling.dateOrder =
            json.at("dayFirst").get<bool>() ? DateOrder::DayFirst : DateOrder::MonthFirst;
    if (attribute.hasLabels()) {
        attribute.labels =
            readLabels ? readLabels(json.at("labels")) : Labels(labelsFromJson(json.at("labels")));
        std::unordered_set<std::string_view> texts;
        attribute.labels.forEach([&](const Label &label) {
            require(texts.insert(label.text).second, "a column has the same label twice");
        });
    }
    if (json.contains("hierarchy"))
        attribute.hierarchy = std::make_shared<const Hierarchy>(hierarchyIn(json.at("hierarchy")));
    return attribute;
}

} // namespace

bool canBeCellOf(const Attribute &attribute, double cell)
{
    return isMissing(cell) || !attribute.hasLabels() ||
           (cell >= 0 && cell < static_cast<double>(attribute.labels.size()) && cell == std::floor(cell));
}

Json labelsToJson(std::span<const Label> labels)
{
    Json texts = Json::array();
    Json ids = Json::array();
    for (const Label &label : labels) {
        texts.push_back(label.text);
        ids.push_back(label.id);
    }
    return {{"texts", std::move(texts)}, {"ids", std::move(ids)}};
}

std::vector<Label> labelsFromJson(const Json &json)
{
    const Json &ids = json.at("ids");
    std::vector<Label> labels;
    for (const Json &text : listIn(json.at("texts")))
        labels.push_back({static_cast<LabelId>(indexIn(ids.at(labels.size()))), text});
    return labels;
}

Json schemaToJson(const Schema &schema, const LabelsWriter &writeLabels)
{
    Json columns = Json::array();
    for (const Attribute &attribute : schema.attributes)
        columns.push_back(attributeToJson(attribute, writeLabels));
    return {{"class", schema.classColumn},
            {"columns", std::move(columns)},
            {"missingMarks", schema.missingMarks}};
}

Schema schemaFromJson(const Json &json, const LabelsReader &readLabels)
{
    Schema schema{.missingMarks = json.at("missingMarks")};
    std::unordered_set<std::string> names;
    for (const Json &column : listIn(json.at("columns"))) {
        schema.attributes.push_back(attributeFromJson(column, readLabels));
        require(names.insert(schema.attributes.back().name).second, "two columns have the same name");
    }
    schema.classColumn = indexIn(json.at("class"), schema.size());
    require(schema.classAttribute().type != ColumnType::Text && !schema.classAttribute().ignored,
            "its class is not one that can be predicted");
    return schema;
}

} // namespace coppice
