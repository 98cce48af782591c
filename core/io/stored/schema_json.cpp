#include "core/io/stored/schema_json.h"

#include <unordered_set>

namespace coppice {
namespace {

Json attributeToJson(const Attribute &attribute)
{
    Json json{{"id", attribute.id}, {"name", attribute.name}, {"type", nameOf(attribute.type)}};
    if (attribute.ignored)
        json["ignored"] = true;
    if (attribute.hasLabels()) {
        json["labels"] = textsOf(attribute.labels);
        Json &ids = json["labelIds"] = Json::array();
        attribute.labels.forEach([&](const Label &label) { ids.push_back(label.id); });
    }
    return json;
}

Attribute attributeFromJson(const Json &json)
{
    const auto type = columnTypeNamed(json.at("type").get<std::string>());
    if (!type)
        throw Damaged("a column has an unknown type");
    Attribute attribute{.id = static_cast<ColumnId>(indexIn(json.at("id"))),
                        .name = json.at("name"),
                        .type = *type,
                        .ignored = json.value("ignored", false)};
    if (attribute.hasLabels()) {
        std::vector<Label> labels;
        std::unordered_set<std::string_view> texts;
        for (const Json &text : listIn(json.at("labels"))) {
            require(texts.insert(text.get_ref<const std::string &>()).second,
                    "a column has the same label twice");
            labels.push_back({static_cast<LabelId>(indexIn(json.at("labelIds").at(labels.size()))), text});
        }
        attribute.labels = Labels(std::move(labels));
    }
    return attribute;
}

} // namespace

Json schemaToJson(const Schema &schema)
{
    Json columns = Json::array();
    for (const Attribute &attribute : schema.attributes)
        columns.push_back(attributeToJson(attribute));
    return {{"class", schema.classColumn}, {"columns", std::move(columns)}};
}

Schema schemaFromJson(const Json &json)
{
    Schema schema;
    std::unordered_set<std::string> names;
    for (const Json &column : listIn(json.at("columns"))) {
        schema.attributes.push_back(attributeFromJson(column));
        require(names.insert(schema.attributes.back().name).second, "two columns have the same name");
    }
    schema.classColumn = indexIn(json.at("class"), schema.size());
    return schema;
}

} // namespace coppice
