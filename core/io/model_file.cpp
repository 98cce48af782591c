#include "core/io/model_file.h"

#include "core/io/files.h"
#include "core/io/stored/schema_json.h"
#include "core/io/stored/tree_json.h"

#include <fmt/format.h>

namespace coppice {
namespace {

constexpr std::string_view formatName = "coppice-model";

Model modelFromJson(const Json &json, const std::string &name)
{
    require(json.is_object() && json.contains("format") && json.at("format") == formatName,
            "it is JSON of some other kind");
    const std::uint32_t version = indexIn(json.at("version"));
    if (version > modelFormatVersion)
        throw Error(fmt::format("{} was saved in format {} by a newer Coppice, and this one reads up to "
                                "format {}. Upgrade Coppice to open it.",
                                name, version, modelFormatVersion));
    Schema schema = schemaFromJson(json.at("schema"));
    require(schema.classAttribute().type != ColumnType::Text && !schema.classAttribute().ignored,
            "its class is not one that can be predicted");
    Tree tree = treeFromJson(json.at("tree"), schema);
    Model model(std::move(schema), json.at("learner"), std::move(tree));
    require(std::ranges::includes(model.schema().predictors(), model.usedColumns()),
            "it tests a column that is not learned from");
    return model;
}

} // namespace

std::string modelToText(const Model &model)
{
    Json json{{"format", formatName},
              {"version", modelFormatVersion},
              {"learner", model.learner()},
              {"schema", schemaToJson(model.schema())}};
    std::visit([&](const Tree &tree) { json["tree"] = treeToJson(tree); }, model.body());
    return json.dump() + "\n";
}

Model modelFromText(std::string_view text, const std::string &name)
{
    const auto refusal = [&](std::string_view cause) {
        return Error(fmt::format("{} is not a whole Coppice model: {}.", name, cause));
    };
    try {
        return modelFromJson(Json::parse(text), name);
    } catch (const Json::parse_error &error) {
        throw refusal(error.byte > text.size() ? "it is cut short"
                                               : fmt::format("it stops being JSON at byte {}", error.byte));
    } catch (const Json::exception &) {
        throw refusal("a field is missing or of the wrong type");
    } catch (const Damaged &damage) {
        throw refusal(damage.what());
    } catch (const std::invalid_argument &) {
        throw refusal("its nodes do not form a tree");
    }
}

void saveModel(const Model &model, const std::filesystem::path &path)
{
    writeFile(path, modelToText(model));
}

Model loadModel(const std::filesystem::path &path)
{
    return modelFromText(readFile(path), path.filename().string());
}

} // namespace coppice
