#include "core/edits/column_edits.h"

#include "core/cells/date_pattern.h"
#include "core/cells/date_text.h"
#include "core/cells/number_text.h"
#include "core/data/dates.h"
#include "core/edits/label_edits.h"
#include "core/support/errors.h"
#include "core/support/text.h"

#include <fmt/format.h>

#include <numeric>

namespace coppice {
namespace {

void requireFreeName(const Schema &schema, std::string_view name)
{
    if (name.empty())
        throw Error("A column needs a name.");
    if (schema.find(name))
        throw Error(fmt::format("There is already a column {}.", inQuotes(name)));
}

/// The columns in this order, with the class following its column.
Dataset withColumns(const Dataset &data, const std::vector<ColumnIndex> &order)
{
    Dataset::Parts parts = data.parts();
    parts.columns.clear();
    parts.schema.attributes.clear();
    for (const ColumnIndex column : order) {
        parts.columns.push_back(data.column(column));
        parts.schema.attributes.push_back(data.schema()[column]);
    }
    const auto place = std::ranges::find(order, data.schema().classColumn);
    const ColumnIndex classColumn = place == order.end() ? parts.schema.lastNotIgnored()
                                                         : static_cast<ColumnIndex>(place - order.begin());
    return Dataset(std::move(parts)).withClass(classColumn);
}

std::vector<ColumnIndex> allColumns(const Dataset &data)
{
    std::vector<ColumnIndex> columns(data.columnCount());
    std::iota(columns.begin(), columns.end(), 0);
    return columns;
}

using ValueReader = std::function<std::optional<double>(const std::string &)>;

/// Numbers are read by the one decimal mark that suits most of the texts.
ValueReader readerFor(ColumnType type, DateOrder order, const Labels &labels)
{
    if (type == ColumnType::Date)
        return [order, compact = DatePattern("yyyyMMdd")](const std::string &text) {
            const std::optional<double> date = readDate(text).in(order);
            return date || text.size() != 8 ? date : compact.read(text);
        };
    std::ptrdiff_t commasLead = 0;
    labels.forEach([&](const Label &label) {
        commasLead += (readNumber(label.text, DecimalMark::Comma) ? 1 : 0) -
                      (readNumber(label.text, DecimalMark::Point) ? 1 : 0);
    });
    return [mark = commasLead > 0 ? DecimalMark::Comma : DecimalMark::Point](const std::string &text) {
        const auto number = readNumber(text, mark);
        return number ? std::optional(number->value) : std::nullopt;
    };
}

} // namespace

Dataset blankTable(const std::vector<std::string> &names)
{
    Dataset data(Dataset::Parts{.name = "Untitled"});
    for (const std::string &name : names)
        data = withColumnInserted(data, data.columnCount(), {.name = name, .type = ColumnType::Nominal});
    return data.withClass(data.columnCount() - 1);
}

std::string unusedName(const Schema &schema, const std::string &stem)
{
    std::string name = stem;
    for (int number = 2; schema.find(name); ++number)
        name = fmt::format("{} {}", stem, number);
    return name;
}

Dataset withColumnInserted(const Dataset &data, ColumnIndex at, Attribute attribute,
                           std::optional<Column> cells)
{
    attribute.name = std::string(trimmed(attribute.name));
    requireFreeName(data.schema(), attribute.name);
    Dataset::Parts parts = data.parts();
    attribute.id = static_cast<ColumnId>(parts.columnIdsUsed++);
    parts.columns.insert(parts.columns.begin() + at,
                         cells ? *std::move(cells)
                               : Column::allMissing(data.rowCount(), attribute.hasLabels()));
    parts.schema.attributes.insert(parts.schema.attributes.begin() + at, std::move(attribute));
    if (data.columnCount() > 0 && at <= parts.schema.classColumn)
        ++parts.schema.classColumn;
    return Dataset(std::move(parts));
}

Dataset withoutColumns(const Dataset &data, std::span<const ColumnIndex> columns)
{
    std::vector<ColumnIndex> kept = allColumns(data);
    std::erase_if(kept,
                  [&](ColumnIndex column) { return std::ranges::find(columns, column) != columns.end(); });
    if (kept.empty())
        throw Error("A table needs at least one column.");
    return withColumns(data, kept);
}

Dataset withColumnMoved(const Dataset &data, ColumnIndex from, ColumnIndex to)
{
    std::vector<ColumnIndex> order = allColumns(data);
    order.erase(order.begin() + from);
    order.insert(order.begin() + to, from);
    return from == to ? data : withColumns(data, order);
}

Dataset withColumnRenamed(const Dataset &data, ColumnIndex column, std::string_view name)
{
    name = trimmed(name);
    if (name == data.schema()[column].name)
        return data;
    requireFreeName(data.schema(), name);
    Dataset::Parts parts = data.parts();
    parts.schema.attributes[column].name = name;
    return Dataset(std::move(parts));
}

Dataset withColumnsIgnored(const Dataset &data, std::span<const ColumnIndex> columns, bool ignored)
{
    Dataset::Parts parts = data.parts();
    for (const ColumnIndex column : columns) {
        if (ignored && column == parts.schema.classColumn)
            throw Error("The class cannot be ignored. Choose another class first.");
        parts.schema.attributes[column].ignored = ignored;
    }
    return Dataset(std::move(parts));
}

Retyped withColumnRetyped(const Dataset &data, ColumnIndex column, ColumnType type, DateOrder order)
{
    const Attribute &before = data.schema()[column];
    if (type == before.type)
        return {data};
    if (type == ColumnType::Text && column == data.schema().classColumn)
        throw Error("The class cannot be text. Choose another class first.");
    Dataset::Parts parts = data.parts();
    Attribute &attribute = parts.schema.attributes[column];
    if (type == ColumnType::Nominal || type == ColumnType::Text) {
        if (before.hasLabels())
            dropUnusedLabels(parts, column);
        else
            turnIntoLabels(parts, column, LabelOrder::Ascending);
        attribute.type = type;
        return {Dataset(std::move(parts))};
    }

    Retyped retyped;
    const ValueReader read = readerFor(type, order, before.labels);
    const RankedColumn &ranks = data.column(column).ranks();
    std::vector<double> converted{missingValue};
    for (const double cell : std::span(ranks.values()).subspan(1))
        converted.push_back(before.type == ColumnType::Date
                                ? cell / millisecondsPerDay
                                : read(before.textOf(cell)).value_or(missingValue));
    std::vector<double> cells(data.rowCount());
    ranks.withCodes([&](const auto *codes) {
        for (RowIndex row = 0; row < cells.size(); ++row) {
            cells[row] = converted[codes[row]];
            if (isMissing(cells[row]) && codes[row] != missingCode && retyped.lostCells++ == 0)
                retyped.lostExample = data.cellText(row, column);
        }
    });
    attribute = {.id = before.id, .name = before.name, .type = type, .ignored = before.ignored};
    parts.columns[column] = Column::ofCells(std::move(cells), false);
    retyped.data = Dataset(std::move(parts));
    return retyped;
}

} // namespace coppice
