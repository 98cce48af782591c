#include "core/io/table_reader.h"
#include "core/io/table_writer.h"
#include "core/support/parallel.h"
#include "core/support/text.h"

#include <fmt/format.h>

namespace coppice {
namespace {

std::optional<std::string> lossInColumn(const Dataset &saved, const Dataset &read, ColumnIndex column)
{
    const Attribute &before = saved.schema()[column];
    const Attribute &after = read.schema()[column];
    const std::string name = inQuotes(before.name);
    if (after.name != before.name)
        return fmt::format("{} will be read back as {}.", name, inQuotes(after.name));
    if (after.type != before.type)
        return fmt::format("{} will be read back as {}, unless you say that it is {}.", name,
                           nameOf(after.type), nameOf(before.type));
    for (RowIndex row = 0; row < saved.rowCount(); ++row) {
        const double cell = saved.cell(row, column);
        const double again = read.cell(row, column);
        const bool comparesLabels = before.hasLabels() && !isMissing(cell) && !isMissing(again);
        if (comparesLabels
                ? before.label(static_cast<LabelIndex>(cell)) != after.label(static_cast<LabelIndex>(again))
                : !areSameCell(cell, again))
            return fmt::format("{} in {} will be read back as {}.", inQuotes(before.textOf(cell)), name,
                               isMissing(again) ? "missing" : inQuotes(after.textOf(again)));
    }
    return std::nullopt;
}

/// CSV declares nothing, so the only sure way to know how it will be read is to read it.
void addLossesOfReading(std::vector<std::string> &losses, const std::string &text, const Dataset &data,
                        const Task &task)
{
    Dataset read;
    try {
        read = parseTable("the saved file", text, {}, task).data;
    } catch (const ReadError &error) {
        losses.push_back(fmt::format("Opening it again will need a choice to be made: {}", error.what()));
        return;
    }
    if (read.rowCount() != data.rowCount() || read.columnCount() != data.columnCount()) {
        losses.emplace_back("To get every row and column back, say when you open it that the first row is "
                            "the header, and keep all rows.");
        return;
    }
    std::vector<std::optional<std::string>> byColumn(data.columnCount());
    forEachInParallel(byColumn.size(), task.silent(), [&](std::size_t column) {
        byColumn[column] = lossInColumn(data, read, static_cast<ColumnIndex>(column));
    });
    std::vector<std::string> reordered;
    for (ColumnIndex column = 0; column < data.columnCount(); ++column) {
        const Attribute &attribute = data.schema()[column];
        if (const std::optional<std::string> &loss = byColumn[column])
            losses.push_back(*loss);
        else if (attribute.type == ColumnType::Nominal &&
                 textsOf(attribute.labels) != textsOf(read.schema()[column].labels))
            reordered.push_back(attribute.name);
    }
    if (!reordered.empty())
        losses.push_back(fmt::format("The order of the labels, and any that no row has, are not kept for {}.",
                                     listInQuotes(reordered)));
}

} // namespace

std::vector<std::string> lossesIn(const std::string &text, const Dataset &data, TableFormat format,
                                  const Task &task)
{
    const Schema &schema = data.schema();
    std::vector<std::string> losses;
    if (format != TableFormat::Arff) {
        addLossesOfReading(losses, text, data, task);
        bool isWeighted = false;
        data.parts().weights.forEach([&](double weight) { isWeighted = isWeighted || weight != 1; });
        if (isWeighted)
            losses.emplace_back("The rows' weights are not kept. ARFF keeps them.");
    }
    if (schema.classColumn + 1 != schema.size())
        losses.push_back(fmt::format("The last column will be taken for the class, and not {}.",
                                     inQuotes(schema.classAttribute().name)));
    std::vector<std::string> ignored;
    std::vector<std::string> grouped;
    for (const Attribute &attribute : schema.attributes) {
        if (attribute.ignored)
            ignored.push_back(attribute.name);
        if (attribute.hierarchy)
            grouped.push_back(attribute.name);
    }
    if (!ignored.empty())
        losses.push_back(fmt::format("{} will no longer be ignored.", listInQuotes(ignored)));
    if (!grouped.empty())
        losses.push_back(fmt::format("The hierarchy of {} is not kept.", listInQuotes(grouped)));
    return losses;
}

} // namespace coppice
