#include "core/io/table_reader.h"

#include "core/io/columns/block_reading.h"
#include "core/io/columns/table_review.h"
#include "core/io/columns/type_inference.h"
#include "core/io/files.h"
#include "core/io/formats/open_source.h"
#include "core/support/text.h"

namespace coppice {
namespace {

ColumnIndex requireColumn(const TableSource &source, std::span<const std::string> names,
                          std::string_view name)
{
    try {
        return columnNamed(names, name);
    } catch (const Error &error) {
        throw ReadError(source.fileName + ": " + error.what());
    }
}

std::optional<ColumnType> typeAskedFor(const ReadOptions &options, const std::string &name)
{
    const auto asked = options.types.find(name);
    return asked == options.types.end() ? std::nullopt : std::optional(asked->second);
}

std::vector<ColumnPlan> planColumns(const TableSource &source, const ReadOptions &options,
                                    std::vector<Note> &notes, const Task &task)
{
    const auto isAsDeclared = [&](const SourceColumn &column) {
        return column.type && typeAskedFor(options, column.name).value_or(*column.type) == column.type;
    };
    std::vector<std::size_t> undeclared;
    for (std::size_t column = 0; column < source.columns.size(); ++column)
        if (!isAsDeclared(source.columns[column]))
            undeclared.push_back(column);
    const std::vector<ColumnProfile> profiles = profileColumns(source, undeclared, options, task);
    const TypeInference inference(source, profiles, options, notes);

    std::vector<ColumnPlan> plans;
    std::vector<std::string> unnamed;
    for (std::size_t index = 0; index < source.columns.size(); ++index) {
        const SourceColumn &column = source.columns[index];
        if (column.isUnnamed && profiles[index].values() == 0 && !profiles[index].marks)
            continue;
        if (column.isUnnamed && source.hasHeader)
            unnamed.push_back(column.name);
        Attribute attribute{.id = static_cast<ColumnId>(plans.size()), .name = column.name};
        const auto stated =
            typeAskedFor(options, column.name) ? typeAskedFor(options, column.name) : column.type;
        attribute.type = stated ? *stated : inference.typeOf(index);
        const bool hasDeclaredLabels = attribute.type == ColumnType::Nominal && isAsDeclared(column);
        if (hasDeclaredLabels)
            attribute.labels = makeLabels(column.labels);
        plans.push_back(inference.planFor(index, std::move(attribute)));
        if (hasDeclaredLabels)
            plans.back().newLabels = ColumnPlan::NewLabels::Refused;
    }
    if (!unnamed.empty())
        notes.push_back({"Columns without a name were given one: " + listInQuotes(unnamed) + "."});
    if (plans.empty())
        throw ReadError(source.fileName + " is empty.");
    return plans;
}

/// The class is the last column that is not ignored, unless one is named.
Dataset withRoles(Dataset::Parts parts, const TableSource &source, const ReadOptions &options)
{
    const std::vector<std::string> names = parts.schema.names();
    for (const std::string &name : options.ignored)
        parts.schema.attributes[requireColumn(source, names, name)].ignored = true;
    ColumnIndex classColumn = parts.schema.size() - 1;
    while (classColumn > 0 && parts.schema[classColumn].ignored)
        --classColumn;
    if (!options.className.empty())
        classColumn = requireColumn(source, names, options.className);
    return Dataset(std::move(parts)).withClass(classColumn);
}

} // namespace

LoadedTable readTable(const std::filesystem::path &path, const ReadOptions &options, const Task &task)
{
    return parseTable(path, readFile(path, task.part(0, 0.1)), options, task.part(0.1, 1));
}

LoadedTable parseTable(const std::filesystem::path &path, std::string bytes, const ReadOptions &options,
                       const Task &task)
{
    const std::unique_ptr<TableSource> source = openSource(path, std::move(bytes), options, {}, task);
    const std::vector<std::string> names = source->names();
    for (const auto &[name, type] : options.types)
        requireColumn(*source, names, name);
    for (const std::string &name : options.mergeCase)
        requireColumn(*source, names, name);

    const bool isDeclared = source->columns.front().type.has_value();
    const double profiling = isDeclared ? 0 : 0.45;
    std::vector<Note> notes = source->notes;
    const std::vector<ColumnPlan> plans = planColumns(*source, options, notes, task.part(0, profiling));
    ReadBlocks read = readBlocks(*source, plans, options, 0, source->blockCount(), task.part(profiling, 1));
    Dataset data = withRoles(std::move(read.parts), *source, options);
    if (!isDeclared)
        data = reviewTable(std::move(data), *source, options, notes);
    return {std::move(data), std::move(notes)};
}

} // namespace coppice
