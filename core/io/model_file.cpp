#include "core/io/model_file.h"

#include "core/io/files.h"
#include "core/io/project_file.h"
#include "core/io/stored/model_json.h"

namespace coppice {
namespace {

constexpr std::string_view modelFormat = "coppice-model";

} // namespace

std::string modelToText(const Model &model)
{
    Json json = modelToJson(model);
    json["format"] = modelFormat;
    json["version"] = modelFormatVersion;
    return json.dump() + "\n";
}

Model modelFromText(std::string_view text, const std::string &name)
{
    return readStored(text, name + " is not a whole Coppice model", [&](const Json &json) {
        requireFormat(json, modelFormat, modelFormatVersion, name);
        return modelFromJson(json);
    });
}

void saveModel(const Model &model, const std::filesystem::path &path)
{
    writeFile(path, modelToText(model));
}

Model loadModel(const std::filesystem::path &path)
{
    const std::string bytes = readFile(path);
    if (isProject(path, bytes))
        throw Error(path.filename().string() +
                    " is a project, not a model. Open it in the window, and use Model, Save the Model.");
    return modelFromText(bytes, path.filename().string());
}

} // namespace coppice
