#include "fuzz/targets.h"

#include "core/edits/tree_text.h"
#include "core/experiments/experiment.h"
#include "core/io/lesson_file.h"
#include "core/io/model_file.h"
#include "core/io/project_file.h"
#include "core/io/table_reader.h"
#include "core/model/division.h"
#include "fuzz/parts.h"
#include "fuzz/seeds.h"
#include "fuzz/uses.h"

#include <QTemporaryDir>

#include <array>
#include <fstream>

namespace coppice::fuzzing {
namespace {

/// For the parsers that take a path. It is written without waiting for the disk.
std::filesystem::path scratchFile(const char *name, std::string_view contents)
{
    static const QTemporaryDir folder;
    std::filesystem::path path = folder.filePath(name).toStdString();
    std::filesystem::remove(path);
    std::ofstream(path, std::ios::binary) << contents;
    return path;
}

/// As a user does, it tries each of the other ways to read the file that the reader offers.
void runTable(const std::filesystem::path &path, const std::string &bytes)
{
    std::vector<Remedy> remedies;
    try {
        const LoadedTable table = parseTable(path, bytes);
        use(table.data);
        for (const Note &note : table.notes)
            remedies.insert(remedies.end(), note.remedies.begin(), note.remedies.end());
    } catch (const ReadError &error) {
        remedies = error.remedies();
        if (remedies.empty())
            throw;
    }
    if (remedies.empty())
        return;
    ReadOptions options;
    remedies[bytes.size() % remedies.size()].apply(options);
    glimpseTable(path, bytes, options);
    use(parseTable(path, bytes, options).data);
}

void runNamesAndData(std::string_view input)
{
    const std::vector<std::string_view> parts = partsOf(input, 2);
    runTable(scratchFile("input.data", parts[1]).replace_extension(".names"), std::string(parts[0]));
}

void runTree(std::string_view input)
{
    const Dataset &data = mixedTable();
    use(Model(data.schema(), {}, "J48",
              recounted(parseTree(input, "input", data.schema()), data, allRows(data))));
}

void runLesson(std::string_view input)
{
    for (const LessonPart &part : loadLesson(scratchFile("input.lesson", input)).parts)
        use(part.spec);
}

void runExperiment(std::string_view input)
{
    const Experiment experiment = parseExperiment(input, "input");
    experimentText(experiment);
    for (const LearnerSpec &spec : experiment.learners)
        use(spec);
}

constexpr std::array<Target, 9> targets{{
    {"arff", [](std::string_view input) { runTable("input.arff", std::string(input)); }},
    {"csv", [](std::string_view input) { runTable("input.csv", std::string(input)); }},
    {"xlsx", [](std::string_view input) { runTable("input.xlsx", zipOf(workbookEntries, input)); }},
    {"c45", runNamesAndData},
    {"tree", runTree},
    {"model", [](std::string_view input) { use(modelFromText(input, "input")); }, true, modelSeeds},
    {"project", [](std::string_view input) { use(parseProject("input", zipOf(projectEntries, input))); },
     true, projectSeeds},
    {"lesson", runLesson, true, lessonSeeds},
    {"experiment", runExperiment, true, experimentSeeds},
}};

} // namespace

std::vector<std::string> Target::seeds() const
{
    std::vector<std::string> all = filesIn("tests/fuzz/seeds/" + std::string(name));
    if (moreSeeds != nullptr)
        std::ranges::move(moreSeeds(), std::back_inserter(all));
    return all;
}

std::span<const Target> allTargets()
{
    return targets;
}

} // namespace coppice::fuzzing
