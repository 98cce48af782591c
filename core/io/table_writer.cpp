#include "core/io/table_writer.h"

#include "core/data/dates.h"
#include "core/io/files.h"
#include "core/io/formats/csv_writing.h"
#include "core/support/parallel.h"
#include "core/support/text.h"

#include <fmt/compile.h>

#include <numeric>
#include <utility>

namespace coppice {
namespace {

/// Writes each row with `appendRow`, on all cores, and joins the pieces in order.
template <class AppendRow>
void appendRows(std::string &text, std::span<const RowIndex> rows, const Task &task, AppendRow appendRow)
{
    constexpr std::size_t rowsInPiece = 2048;
    std::vector<std::string> pieces((rows.size() + rowsInPiece - 1) / rowsInPiece);
    forEachInParallel(pieces.size(), task, [&](std::size_t piece) {
        const std::span<const RowIndex> rest = rows.subspan(piece * rowsInPiece);
        for (const RowIndex row : rest.first(std::min(rest.size(), rowsInPiece)))
            appendRow(pieces[piece], row);
    });
    text.reserve(
        std::accumulate(pieces.begin(), pieces.end(), text.size(),
                        [](std::size_t size, const std::string &piece) { return size + piece.size(); }));
    for (std::string &piece : pieces)
        text += std::exchange(piece, {});
}

CellBlock allCells(const Dataset &data)
{
    CellBlock block{std::vector<RowIndex>(data.rowCount()), std::vector<ColumnIndex>(data.columnCount())};
    std::iota(block.rows.begin(), block.rows.end(), 0);
    std::iota(block.columns.begin(), block.columns.end(), 0);
    return block;
}

void appendNumber(std::string &line, double number)
{
    fmt::format_to(std::back_inserter(line), FMT_COMPILE("{}"), number);
}

void appendArffWord(std::string &line, std::string_view word)
{
    const auto isPlain = [](char c) {
        return c > ' ' && c < 0x7F && std::string_view(",'\"%{}\\?@").find(c) == std::string_view::npos;
    };
    if (!word.empty() && std::ranges::all_of(word, isPlain)) {
        line += word;
        return;
    }
    line += '\'';
    for (const char byte : word) {
        if (const std::size_t known = std::string_view("\n\r\t\\'").find(byte);
            known != std::string_view::npos)
            line.append(1, '\\').append(1, std::string_view("nrt\\'")[known]);
        else if (static_cast<unsigned char>(byte) < ' ')
            line += fmt::format("\\{:03o}", static_cast<int>(byte));
        else
            line += byte;
    }
    line += '\'';
}

/// As little of ISO 8601 as holds all of a column's dates: its length, and its pattern.
std::pair<std::size_t, std::string_view> dateFormOf(const Column &column)
{
    bool hasClock = false;
    bool hasFractions = false;
    column.forEach([&](double cell) {
        hasClock = hasClock || std::abs(std::fmod(cell, millisecondsPerDay)) > 0;
        hasFractions = hasFractions || std::abs(std::fmod(cell, 1000)) > 0;
    });
    if (hasFractions)
        return {23, "\"yyyy-MM-dd'T'HH:mm:ss.SSS\""};
    return hasClock ? std::pair<std::size_t, std::string_view>{19, "\"yyyy-MM-dd'T'HH:mm:ss\""}
                    : std::pair<std::size_t, std::string_view>{10, "yyyy-MM-dd"};
}

std::string arffText(const Dataset &data, const Task &task)
{
    const Schema &schema = data.schema();
    std::vector<std::size_t> dateLengths(schema.size());
    std::string text = "@relation ";
    appendArffWord(text, std::filesystem::path(data.name()).stem().string());
    text += "\n\n";
    for (ColumnIndex column = 0; column < schema.size(); ++column) {
        const Attribute &attribute = schema[column];
        appendArffWord(text += "@attribute ", attribute.name);
        if (attribute.type == ColumnType::Nominal) {
            text += " {";
            for (LabelIndex label = 0; label < attribute.labels.size(); ++label)
                appendArffWord(text += label == 0 ? "" : ",", attribute.label(label));
            text += "}\n";
        } else if (attribute.type == ColumnType::Date) {
            const auto [length, pattern] = dateFormOf(data.column(column));
            dateLengths[column] = length;
            text.append(" date ").append(pattern) += '\n';
        } else {
            text += attribute.type == ColumnType::Text ? " string\n" : " numeric\n";
        }
    }
    text += "\n@data\n";
    appendRows(text, allCells(data).rows, task, [&](std::string &line, RowIndex row) {
        constexpr std::string_view midnight = "0000-00-00T00:00:00.000";
        for (ColumnIndex column = 0; column < schema.size(); ++column) {
            const double cell = data.cell(row, column);
            if (isMissing(cell)) {
                line += '?';
            } else if (schema[column].hasLabels()) {
                appendArffWord(line, schema[column].label(static_cast<LabelIndex>(cell)));
            } else if (schema[column].type == ColumnType::Date) {
                const std::string date = isoDateText(cell);
                line.append(date).append(midnight.substr(0, dateLengths[column])
                                             .substr(std::min(date.size(), dateLengths[column])));
            } else {
                appendNumber(line, cell);
            }
            line += ',';
        }
        if (data.weight(row) != 1)
            line += fmt::format("{{{}}},", data.weight(row));
        line.back() = '\n';
    });
    return text;
}

void appendGuarded(std::string &line, const std::string &text)
{
    appendCsvCell(line, needsFormulaGuard(text) ? "'" + text : text);
}

std::string separatedText(const Dataset &data, const CellBlock &block, char separator, bool withNames,
                          const Task &task)
{
    const Schema &schema = data.schema();
    std::string text;
    for (const ColumnIndex column : withNames ? block.columns : std::vector<ColumnIndex>()) {
        appendGuarded(text, schema[column].name);
        text += column == block.columns.back() ? '\n' : separator;
    }
    appendRows(text, block.rows, task, [&](std::string &line, RowIndex row) {
        const std::size_t start = line.size();
        for (const ColumnIndex column : block.columns) {
            const double cell = data.cell(row, column);
            if (isMissing(cell))
                line += "";
            else if (schema[column].hasLabels())
                appendGuarded(line, schema[column].label(static_cast<LabelIndex>(cell)));
            else if (schema[column].type == ColumnType::Date)
                line += isoDateText(cell);
            else
                appendNumber(line, cell);
            line += separator;
        }
        line.back() = '\n';
        // A line with nothing on it would be skipped when read.
        if (withNames && line.size() - start == block.columns.size())
            line.insert(start, "?");
    });
    return text;
}

} // namespace

TableFormat tableFormatOf(const std::filesystem::path &path)
{
    const std::string extension = lowerCase(path.extension().string());
    if (extension == ".arff")
        return TableFormat::Arff;
    if (extension == ".csv" || extension == ".tsv")
        return extension == ".csv" ? TableFormat::Csv : TableFormat::Tsv;
    throw UsageError(fmt::format("End the name {} with .arff, .csv or .tsv, to say what to write.",
                                 inQuotes(path.filename().string())));
}

std::string tableToText(const Dataset &data, TableFormat format, const Task &task)
{
    return format == TableFormat::Arff
               ? arffText(data, task)
               : separatedText(data, allCells(data), format == TableFormat::Csv ? ',' : '\t', true, task);
}

std::vector<std::string> saveTable(const Dataset &data, const std::filesystem::path &path, const Task &task)
{
    const TableFormat format = tableFormatOf(path);
    const std::string text = tableToText(data, format, task.part(0, 0.5));
    std::vector<std::string> losses = lossesIn(text, data, format, task.part(0.5, 1));
    writeFile(path, text);
    return losses;
}

std::string copiedCellsText(const Dataset &data, const CellBlock &block, bool withNames, const Task &task)
{
    std::string text = block.columns.empty() ? "" : separatedText(data, block, '\t', withNames, task);
    if (block.size() == 1 && !withNames)
        text.pop_back();
    return text;
}

} // namespace coppice
