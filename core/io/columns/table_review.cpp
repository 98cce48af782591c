#include "core/io/columns/table_review.h"

#include "core/edits/label_edits.h"
#include "core/edits/row_edits.h"
#include "core/io/columns/known_labels.h"
#include "core/support/text.h"

#include <QHashFunctions>

#include <fmt/format.h>

#include <unordered_map>

namespace coppice {
namespace {

/// Whether the last row has no labels, and each of its numbers is the sum of those above it.
bool endsWithSums(const Dataset &table)
{
    if (table.rowCount() < 5)
        return false;
    const RowIndex last = table.rowCount() - 1;
    bool hasSum = false;
    for (ColumnIndex column = 0; column < table.columnCount(); ++column) {
        const double cell = table.cell(last, column);
        if (isMissing(cell))
            continue;
        if (table.schema()[column].type != ColumnType::Numeric)
            return false;
        double sum = -cell;
        std::size_t terms = 0;
        table.column(column).forEach([&](double term) {
            sum += isMissing(term) ? 0 : term;
            terms += isMissing(term) || term == 0 ? 0 : 1;
        });
        if (!(std::abs(sum - cell) <= 1e-9 * std::abs(cell)))
            return false;
        hasSum = hasSum || (cell != 0 && terms > 3);
    }
    return hasSum;
}

/// The rows that the first column calls a subtotal, and that have no other label.
std::vector<RowIndex> findSubtotals(const Dataset &table)
{
    const Attribute &first = table.schema()[0];
    std::vector<bool> namesSubtotal;
    first.labels.forEach(
        [&](const Label &label) { namesSubtotal.push_back(equalIgnoringCase(label.text, "subtotal")); });
    std::vector<RowIndex> rows;
    if (std::ranges::count(namesSubtotal, true) == 0)
        return rows;
    for (RowIndex row = 0; row < table.rowCount(); ++row) {
        bool isSubtotal =
            !isMissing(table.cell(row, 0)) && namesSubtotal[static_cast<LabelIndex>(table.cell(row, 0))];
        for (ColumnIndex column = 1; isSubtotal && column < table.columnCount(); ++column)
            isSubtotal = !table.schema()[column].hasLabels() || isMissing(table.cell(row, column));
        if (isSubtotal)
            rows.push_back(row);
    }
    return rows;
}

Dataset withoutTotals(Dataset table, std::vector<Note> &notes)
{
    if (const std::vector<RowIndex> rows = findSubtotals(table); !rows.empty()) {
        notes.push_back(
            {"Left out " + counted(rows.size(), "row") + " of subtotals.", {remedyOfKeepingRows()}});
        Dataset::Parts parts = withoutRows(table, rows).parts();
        dropUnusedLabels(parts, 0);
        table = Dataset(std::move(parts));
    }
    if (!endsWithSums(table))
        return table;
    notes.push_back(
        {"Left out the last row, which holds the totals of the others.", {remedyOfKeepingRows()}});
    return withoutRows(table, std::array{table.rowCount() - 1});
}

bool countsRows(const Column &column)
{
    double expected = column.size() < 3 ? missingValue : column[0];
    bool counts = expected == 0 || expected == 1;
    column.forEach([&](double cell) { counts = counts && cell == expected++; });
    return counts;
}

bool allDiffer(const Attribute &attribute, const Column &column)
{
    constexpr std::size_t leastRows = 20;
    if (attribute.labels.size() < leastRows)
        return false;
    std::size_t known = 0;
    column.forEach([&](double cell) { known += isMissing(cell) ? 0 : 1; });
    return known == attribute.labels.size();
}

/// For each label, the first that is the same but for letter case.
std::vector<LabelIndex> firstInAnyCase(const Labels &labels)
{
    std::unordered_map<std::string, LabelIndex> firstOfFolded;
    std::vector<LabelIndex> first;
    labels.forEach([&](const Label &label) {
        const auto index = static_cast<LabelIndex>(first.size());
        first.push_back(firstOfFolded.try_emplace(caseFolded(label.text), index).first->second);
    });
    return first;
}

void reviewLetterCase(Dataset::Parts &parts, ColumnIndex column, const ReadOptions &options,
                      std::vector<Note> &notes)
{
    const Attribute &attribute = parts.schema[column];
    const bool ignoresCase = std::ranges::count(options.mergeCase, attribute.name) > 0;
    parts.schema.attributes[column].spelling.ignoresCase = ignoresCase;
    const std::vector<LabelIndex> first = firstInAnyCase(attribute.labels);
    std::vector<std::string> variants;
    for (LabelIndex label = 0; label < first.size(); ++label) {
        if (first[label] == label)
            continue;
        if (variants.size() < 10 && std::ranges::count(variants, attribute.label(first[label])) == 0)
            variants.push_back(attribute.label(first[label]));
        variants.push_back(attribute.label(label));
    }
    if (variants.empty())
        return;
    if (ignoresCase) {
        std::vector<PlannedLabel> plan = presentLabels(attribute);
        for (LabelIndex label = 0; label < first.size(); ++label)
            plan[label].text = attribute.label(first[label]);
        relabel(parts, column, std::move(plan));
        return;
    }
    notes.push_back({fmt::format("{} has labels that differ only in letter case: {}.",
                                 inQuotes(attribute.name), listInQuotes(variants)),
                     {{"Merge them", [name = attribute.name](ReadOptions &changed) {
                           changed.mergeCase.push_back(name);
                       }}}});
}

} // namespace

Dataset reviewTable(Dataset table, const TableSource &source, const ReadOptions &options,
                    std::vector<Note> &notes)
{
    if (!options.keepAllRows)
        table = withoutTotals(std::move(table), notes);
    if (table.columnCount() == 1 && !options.separator && source.sheets.empty())
        notes.push_back({"No separator was found, so the table has one column.",
                         {{"Split it at spaces", [](ReadOptions &changed) { changed.separator = ' '; }}}});
    Dataset::Parts parts = table.parts();
    for (ColumnIndex column = 0; column < table.columnCount(); ++column) {
        Attribute &attribute = parts.schema.attributes[column];
        const std::string name = inQuotes(attribute.name);
        const bool isClass = column == parts.schema.classColumn;
        if (options.types.contains(attribute.name)) {
            // The user has spoken.
        } else if (attribute.type == ColumnType::Nominal && !isClass &&
                   allDiffer(attribute, table.column(column))) {
            attribute.type = ColumnType::Text;
            notes.push_back({name + " differs in every row, so it is kept as text and not learned from.",
                             {remedyOfType(attribute.name, ColumnType::Nominal)}});
        } else if (attribute.type == ColumnType::Numeric && isClass &&
                   holdsFewWholeNumbers(table.column(column))) {
            turnIntoLabels(parts, column, LabelOrder::FirstAppearance);
            notes.push_back({fmt::format("The class, {}, has only {}, so they are read as labels.", name,
                                         counted(attribute.labels.size(), "whole number")),
                             {remedyOfType(attribute.name, ColumnType::Numeric)}});
        } else if (attribute.type == ColumnType::Numeric && !isClass && source.hasHeader &&
                   source.columns.front().isUnnamed && attribute.name == source.columns.front().name &&
                   countsRows(table.column(column))) {
            attribute.ignored = true;
            notes.push_back({name + " only numbers the rows, so it is not learned from.",
                             {remedyOfType(attribute.name, ColumnType::Numeric)}});
        }
        if (attribute.type == ColumnType::Nominal)
            reviewLetterCase(parts, column, options, notes);
    }
    return Dataset(std::move(parts));
}

} // namespace coppice
