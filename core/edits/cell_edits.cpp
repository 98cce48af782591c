#include "core/edits/cell_edits.h"

#include "core/cells/date_text.h"
#include "core/cells/number_text.h"
#include "core/edits/row_edits.h"
#include "core/support/text.h"

#include <fmt/format.h>

#include <unordered_map>

namespace coppice {
namespace {

bool meansMissing(std::string_view text)
{
    return text.empty() || text == "?";
}

double readTypedNumber(std::string_view text, const std::string &name)
{
    const auto withPoint = readNumber(text, DecimalMark::Point);
    const auto withComma = readNumber(text, DecimalMark::Comma);
    if (withPoint && withComma && withPoint->value != withComma->value &&
        text.find(',') != std::string_view::npos)
        throw Error(
            fmt::format("{} could be {} or {}. Write it with a point for decimals, and no other mark.",
                        inQuotes(text), exactText(withPoint->value), exactText(withComma->value)));
    if (const auto number = withPoint ? withPoint : withComma)
        return number->value;
    throw Error(fmt::format("{} is not {}, and {} holds numbers.", inQuotes(text),
                            isInfinite(text) ? "finite" : "a number", inQuotes(name)));
}

double readTypedDate(std::string_view text, const Attribute &attribute)
{
    const WrittenDate date = readDate(text);
    if (const auto cell =
            attribute.spelling.dateOrder ? date.in(*attribute.spelling.dateOrder) : std::nullopt)
        return *cell;
    if (date.dayFirst && date.monthFirst && date.dayFirst != date.monthFirst)
        throw Error(
            fmt::format("{} could have the day or the month first. Write the year first, as in 2021-12-31.",
                        inQuotes(text)));
    if (const auto cell = date.dayFirst ? date.dayFirst : date.monthFirst)
        return *cell;
    throw Error(fmt::format("{} is not a date, and {} holds dates. Write it as in 2021-12-31.",
                            inQuotes(text), inQuotes(attribute.name)));
}

/// The type for a blank column. A class of whole numbers is a class of labels.
ColumnType typeOfEntries(std::span<const std::string_view> texts, bool isClass)
{
    bool isBlank = true;
    bool allNumbers = true;
    bool allWhole = true;
    bool allDates = true;
    for (const std::string_view text : texts) {
        if (meansMissing(text))
            continue;
        const auto number =
            isCodeWithLeadingZero(text)
                ? std::nullopt
                : readPlainNumber(text, text.find(',') == std::string_view::npos ? DecimalMark::Point
                                                                                 : DecimalMark::Comma);
        isBlank = false;
        allNumbers = allNumbers && number;
        allWhole = allWhole && number && *number == std::floor(*number);
        allDates = allDates && readDate(text).isDate();
    }
    if (isBlank || (isClass && allWhole))
        return ColumnType::Nominal;
    if (allNumbers)
        return ColumnType::Numeric;
    return allDates ? ColumnType::Date : ColumnType::Nominal;
}

/// Looks the texts up in one pass over the labels, which may be a million, and adds those that are not there.
std::vector<double> cellsOfLabels(Attribute &attribute, std::span<const std::string_view> texts,
                                  NewLabels newLabels)
{
    std::unordered_map<std::string_view, LabelIndex> labelOfText;
    for (const std::string_view text : texts)
        labelOfText.emplace(text, missingLabel);
    LabelIndex index = 0;
    attribute.labels.forEach([&](const Label &label) {
        if (const auto wanted = labelOfText.find(label.text); wanted != labelOfText.end())
            wanted->second = index;
        ++index;
    });
    std::vector<double> cells;
    std::vector<std::string> unknown;
    for (const std::string_view text : texts) {
        LabelIndex &label = labelOfText[text];
        if (label == missingLabel && !meansMissing(text)) {
            label = index++;
            unknown.emplace_back(text);
        }
        cells.push_back(label == missingLabel || text.empty() ? missingValue : label);
    }
    if (unknown.empty())
        return cells;
    if (newLabels == NewLabels::Refuse && attribute.type == ColumnType::Nominal && !attribute.labels.empty())
        throw UnknownLabels(fmt::format("{} {} of {} yet.", listInQuotes(unknown),
                                        unknown.size() == 1 ? "is not a label" : "are not labels",
                                        inQuotes(attribute.name)));
    std::vector<Label> added;
    added.reserve(unknown.size());
    for (std::uint32_t id = attribute.labelIdsUsed(); std::string & text : unknown)
        added.push_back({static_cast<LabelId>(id++), std::move(text)});
    attribute.labels = attribute.labels.spliced(attribute.labels.size(), 0, added);
    return cells;
}

} // namespace

double readEntry(const Attribute &attribute, std::string_view text)
{
    text = trimmed(text);
    if (meansMissing(text) || isMissingMark(text))
        return missingValue;
    return attribute.type == ColumnType::Date ? readTypedDate(text, attribute)
                                              : readTypedNumber(text, attribute.name);
}

Dataset withEntries(const Dataset &data, const CellBlock &block, const TextAt &textAt, NewLabels newLabels)
{
    if (block.size() == 0)
        return data;
    const RowIndex rowsNeeded = block.rows.back() + 1;
    bool isChanged = rowsNeeded > data.rowCount();
    Dataset::Parts parts =
        (isChanged ? withRowsInserted(data, data.rowCount(), rowsNeeded - data.rowCount()) : data).parts();
    std::vector<std::string_view> texts(block.rows.size());
    for (std::size_t place = 0; place < block.columns.size(); ++place) {
        const ColumnIndex column = block.columns[place];
        Attribute &attribute = parts.schema.attributes[column];
        Column &stored = parts.columns[column];
        for (std::size_t row = 0; row < texts.size(); ++row)
            texts[row] = textAt(row, place);
        if (attribute.type == ColumnType::Nominal && attribute.labels.empty()) {
            attribute.type = typeOfEntries(texts, column == parts.schema.classColumn);
            stored = Column::allMissing(stored.size(), attribute.hasLabels());
        }
        std::vector<double> cells(texts.size());
        if (attribute.hasLabels())
            cells = cellsOfLabels(attribute, texts, newLabels);
        else
            std::ranges::transform(texts, cells.begin(),
                                   [&](std::string_view text) { return readEntry(attribute, text); });
        if (!std::ranges::equal(block.rows, cells,
                                [&](RowIndex row, double cell) { return areSameCell(stored[row], cell); })) {
            stored = stored.updated(block.rows, cells);
            isChanged = true;
        }
    }
    return isChanged ? Dataset(std::move(parts)) : data;
}

Dataset filledDown(const Dataset &data, const CellBlock &block)
{
    if (block.rows.size() < 2)
        return data;
    Dataset::Parts parts = data.parts();
    for (const ColumnIndex column : block.columns)
        parts.columns[column] = data.column(column).updated(
            block.rows, std::vector(block.rows.size(), data.cell(block.rows.front(), column)));
    return Dataset(std::move(parts));
}

} // namespace coppice
