#include "core/io/table_reader.h"

#include "core/edits/column_edits.h"
#include "core/io/columns/block_reading.h"
#include "core/io/columns/table_review.h"
#include "core/io/columns/type_inference.h"
#include "core/io/files.h"
#include "core/io/formats/csv_records.h"
#include "core/io/formats/csv_writing.h"
#include "core/io/formats/open_source.h"
#include "core/io/project_file.h"
#include "core/support/text.h"

namespace coppice {
namespace {

ColumnIndex requireColumn(const std::string &fileName, std::span<const std::string> names,
                          std::string_view name)
{
    try {
        return columnNamed(names, name);
    } catch (const Error &error) {
        throw ReadError(fileName + ": " + error.what());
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
        // A remark in the margin must not become the class.
        const bool isMargin =
            column.isUnnamed && source.hasHeader && !plans.empty() &&
            2 * profiles[index].values() < profiles[plans.front().source.value_or(0)].values();
        if (isMargin)
            notes.push_back(
                {inQuotes(column.name) + " has no name and few values, so it is not learned from."});
        else if (column.isUnnamed && source.hasHeader)
            unnamed.push_back(column.name);
        Attribute attribute{.id = static_cast<ColumnId>(plans.size()),
                            .name = column.name,
                            .ignored = column.isIgnored || isMargin};
        const auto stated =
            typeAskedFor(options, column.name) ? typeAskedFor(options, column.name) : column.type;
        attribute.type = stated ? *stated : inference.typeOf(index);
        const bool hasDeclaredLabels =
            attribute.type == ColumnType::Nominal && isAsDeclared(column) && !column.labels.empty();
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

/// The class is the one that the user names, or else that the file names, or else the last that is not
/// ignored.
Dataset withRoles(Dataset::Parts parts, std::optional<std::size_t> declaredClass, const ReadOptions &options,
                  std::vector<Note> &notes)
{
    const ColumnIndex last = parts.schema.lastNotIgnored();
    const std::vector<std::string> names = parts.schema.names();
    for (const std::string &name : options.ignored)
        parts.schema.attributes[requireColumn(parts.name, names, name)].ignored = true;
    auto classColumn = static_cast<ColumnIndex>(declaredClass.value_or(parts.schema.lastNotIgnored()));
    if (!options.className.empty())
        classColumn = requireColumn(parts.name, names, options.className);
    else if (!declaredClass && classColumn != last)
        notes.push_back(
            {inQuotes(names[last]) + " is ignored, so the class is " + inQuotes(names[classColumn]) + "."});
    return Dataset(std::move(parts)).withClass(classColumn);
}

LoadedTable tableOfProject(const Project &project, const std::string &fileName, const ReadOptions &options)
{
    LoadedTable loaded{project.table.data, {}, project.table.filters};
    for (const auto &[name, type] : options.types) {
        const Retyped retyped =
            withColumnRetyped(loaded.data, requireColumn(fileName, loaded.data.schema().names(), name), type,
                              options.dateOrder.value_or(DateOrder::DayFirst));
        if (retyped.lostCells > 0)
            throw ReadError(fileName + ": " + inQuotes(retyped.lostExample) + " in " + inQuotes(name) +
                            " cannot be read as " + std::string(nameOf(type)) + ".");
        loaded.data = retyped.data;
    }
    loaded.data = withRoles(loaded.data.parts(), loaded.data.schema().classColumn, options, loaded.notes);
    return loaded;
}

} // namespace

LoadedTable readTable(const std::filesystem::path &path, const ReadOptions &options, const Task &task)
{
    return parseTable(path, readFile(path, task.part(0, 0.1)), options, task.part(0.1, 1));
}

LoadedTable parseTable(const std::filesystem::path &path, std::string bytes, const ReadOptions &options,
                       const Task &task)
{
    if (isProject(path, bytes))
        return tableOfProject(parseProject(path.filename().string(), std::move(bytes), task),
                              path.filename().string(), options);
    const std::unique_ptr<TableSource> source = openSource(path, std::move(bytes), options, {}, task);
    const std::vector<std::string> names = source->names();
    for (const auto &[name, type] : options.types)
        requireColumn(source->fileName, names, name);
    for (const std::string &name : options.mergeCase)
        requireColumn(source->fileName, names, name);

    const bool isDeclared = source->columns.front().type.has_value();
    const double profiling = isDeclared ? 0 : 0.45;
    std::vector<Note> notes = source->notes;
    const std::vector<ColumnPlan> plans = planColumns(*source, options, notes, task.part(0, profiling));
    ReadBlocks read = readBlocks(*source, plans, options, 0, source->blockCount(), task.part(profiling, 1));
    Dataset data = withRoles(std::move(read.parts), source->classColumn, options, notes);
    if (!isDeclared)
        data = reviewTable(std::move(data), *source, options, notes);
    return {std::move(data), std::move(notes)};
}

TableGlimpse glimpseTable(const std::filesystem::path &path, std::string bytes, const ReadOptions &options,
                          const Task &task)
{
    constexpr std::size_t enoughRows = 200;
    const std::unique_ptr<TableSource> source = openSource(path, std::move(bytes), options, {}, task);
    std::vector<std::vector<std::string>> rows;
    const auto take = [&](const Record &record) {
        rows.emplace_back(record.cells.begin(), record.cells.end());
        return rows.size() < enoughRows;
    };
    try {
        if (source->blockCount() > 0)
            source->scan(0, take);
    } catch (const ReadError &) { // NOLINT(bugprone-empty-catch): the rows before the fault are the glimpse.
    }
    Dataset::Parts parts{.name = source->fileName};
    for (std::size_t column = 0; column < source->columns.size(); ++column) {
        std::vector<std::string> texts(rows.size());
        std::vector<double> cells(rows.size());
        for (std::size_t row = 0; row < rows.size(); ++row) {
            texts[row] = rows[row][column];
            cells[row] = texts[row].empty() ? missingValue : static_cast<double>(row);
        }
        parts.schema.attributes.push_back({static_cast<ColumnId>(column), source->columns[column].name,
                                           ColumnType::Text, makeLabels(std::move(texts))});
        parts.columns.push_back(Column::ofCells(std::move(cells), true));
    }
    parts.schema.classColumn = parts.schema.size();
    return {Dataset(std::move(parts)), source->sheets, source->columns.front().type.has_value()};
}

std::vector<std::vector<std::string>> parseCopiedCells(std::string text, const Task &task)
{
    if (trimmed(text).empty())
        return {{""}};
    const CsvRecords records(SourceText("The clipboard", std::move(text), {}), '\t', task);
    std::vector<std::vector<std::string>> rows;
    for (std::size_t block = 0; block < records.blockCount(); ++block) {
        task.checkpoint();
        records.scan(block, [&](const Record &record) {
            std::vector<std::string> &cells = rows.emplace_back();
            for (const std::string_view cell : record.cells)
                cells.emplace_back(withoutFormulaGuard(cell));
            return true;
        });
    }
    return rows;
}

} // namespace coppice
