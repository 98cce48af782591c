#include "core/io/lesson_file.h"

#include "core/io/files.h"
#include "core/io/stored/json_fields.h"
#include "core/support/text.h"

namespace coppice {
namespace {

constexpr std::uint32_t lessonFormatVersion = 1;

std::string textIn(const Json &json, const char *key)
{
    if (!json.contains(key) || !json.at(key).is_string())
        throw Damaged("it needs a text for " + inQuotes(key));
    return json.at(key);
}

LessonPart partIn(const Json &json, const std::filesystem::path &folder)
{
    const std::string data = textIn(json, "data");
    try {
        LessonPart part{data.starts_with("sample:") ? data : (folder / data).string(),
                        {},
                        LearnerSpec::parse(textIn(json, "learner")),
                        json.contains("folds") ? indexIn(json.at("folds")) : 0,
                        json.value("introduction", ""),
                        json.value("conclusion", "")};
        part.reading.className = json.value("class", "");
        part.reading.ignored = json.value("ignore", std::vector<std::string>());
        std::vector<FilterSpec> filters;
        for (const std::string &line : json.value("filters", std::vector<std::string>()))
            filters.push_back(FilterSpec::parse(line));
        part.spec.setFilters(std::move(filters));
        return part;
    } catch (const UsageError &error) {
        std::string cause = error.what();
        throw Damaged(cause.substr(0, cause.size() - 1));
    }
}

} // namespace

Lesson loadLesson(const std::filesystem::path &path)
{
    const std::string name = path.filename().string();
    return readStored(readFile(path), name + " is not a lesson that can be opened", [&](const Json &json) {
        requireFormat(json, "coppice-lesson", lessonFormatVersion, name);
        Lesson lesson{textIn(json, "title"), json.value("summary", "")};
        for (const Json &part : listIn(json.at("parts")))
            lesson.parts.push_back(partIn(part, path.parent_path()));
        require(!lesson.parts.empty(), "it has no parts");
        return lesson;
    });
}

} // namespace coppice
