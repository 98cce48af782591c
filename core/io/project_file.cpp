#include "core/io/project_file.h"

#include "core/io/files.h"
#include "core/io/save_device.h"
#include "core/io/stored/run_json.h"
#include "core/io/zip.h"

namespace coppice {
namespace {

constexpr std::string_view projectFormat = "coppice-project";
constexpr const char *indexEntry = "project.json";
constexpr const char *cellsEntry = "cells.bin";

/// Larger entries are stored as they are: packing them takes seconds, and could pass the limit on expansion.
constexpr std::size_t mostBytesPacked = std::size_t{16} << 20;

constexpr std::array<std::string_view, 9> comparisonNames{
    "is", "isNot", "below", "atMost", "above", "atLeast", "contains", "isMissing", "isNotMissing"};

Json stateToJson(const TableState &state, TableStoreWriter &tables)
{
    Json tests = Json::array();
    for (const RowTest &test : state.rowTests)
        tests.push_back({{"column", test.column},
                         {"comparison", nameIn(comparisonNames, test.comparison)},
                         {"value", test.value}});
    return {{"data", tables.add(state.data)},
            {"origin", originToJson(state.origin)},
            {"filters", filtersToJson(state.filters)},
            {"rowTests", std::move(tests)}};
}

TableState stateFromJson(const Json &json, const TableStoreReader &tables)
{
    TableState state{tables.table(json.at("data")), originFromJson(json.at("origin")),
                     filtersFromJson(json.at("filters"))};
    for (const Json &test : listIn(json.at("rowTests")))
        state.rowTests.push_back({static_cast<ColumnId>(indexIn(test.at("column"))),
                                  enumIn<Comparison>(test.at("comparison"), comparisonNames),
                                  test.at("value")});
    return state;
}

} // namespace

bool isProject(const std::filesystem::path &path, std::string_view bytes)
{
    constexpr std::size_t firstEntryName = 30;
    return path.extension() == ".coppice" ||
           (isZip(bytes) && bytes.substr(std::min(firstEntryName, bytes.size())).starts_with(indexEntry));
}

void saveProject(const Project &project, const std::filesystem::path &path, const Task &task)
{
    TableStoreWriter tables;
    Json json{{"format", projectFormat},
              {"version", projectFormatVersion},
              {"table", stateToJson(project.table, tables)},
              {"runs", Json::array()},
              {"view", project.view}};
    for (const Run &run : project.runs) {
        task.checkpoint();
        json["runs"].push_back(runToJson(run, tables));
    }
    json["store"] = tables.takeIndex();
    // A path need not be valid UTF-8, and must not stop the work from being saved.
    const std::string index = json.dump(-1, ' ', false, Json::error_handler_t::replace);
    writeDevice(path, [&](QIODevice &file) {
        ZipWriter zip(file);
        zip.add(indexEntry, index.size() <= mostBytesPacked,
                [&](QIODevice &entry) { writeAll(entry, index); });
        zip.add(cellsEntry, tables.cellBytes() <= mostBytesPacked,
                [&](QIODevice &entry) { tables.writeCells(entry, task); });
        zip.finish();
    });
}

Project parseProject(const std::string &name, std::string bytes, const Task &task)
{
    const ZipReader zip(name, std::move(bytes));
    QByteArray index;
    zip.stream(indexEntry, [&](QIODevice &entry, qint64 size) { index = entry.read(size); });
    return readStored({index.constData(), static_cast<std::size_t>(index.size())},
                      name + " is not a whole Coppice project", [&](const Json &json) {
                          requireFormat(json, projectFormat, projectFormatVersion, name);
                          TableStoreReader tables;
                          zip.stream(cellsEntry, [&](QIODevice &entry, qint64 size) {
                              tables.read(json.at("store"), entry, size, task);
                          });
                          Project project{.table = stateFromJson(json.at("table"), tables),
                                          .view = json.at("view")};
                          for (const Json &run : listIn(json.at("runs"))) {
                              task.checkpoint();
                              project.runs.push_back(runFromJson(run, tables));
                              require(project.runs.size() == 1 ||
                                          project.runs.back().id > std::prev(project.runs.end(), 2)->id,
                                      "its models are out of order");
                          }
                          return project;
                      });
}

Project loadProject(const std::filesystem::path &path, const Task &task)
{
    return parseProject(path.filename().string(), readFile(path, task.part(0, 0.3)), task.part(0.3, 1));
}

} // namespace coppice
