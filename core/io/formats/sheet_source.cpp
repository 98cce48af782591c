#include "core/io/formats/sheet_source.h"

#include "core/io/formats/csv_writing.h"
#include "core/io/formats/sheet_layout.h"
#include "core/support/text.h"

#include <fmt/format.h>

#include <unordered_map>
#include <unordered_set>

namespace coppice {
namespace {

class SheetSource : public TableSource {
public:
    SheetSource(std::unique_ptr<RecordSource> records, SheetLayout layout, bool keepsEmptyRows)
        : m_records(std::move(records)), m_layout(std::move(layout)), m_keepsEmptyRows(keepsEmptyRows)
    {
        notes = std::move(m_layout.notes);
        storedNumbers = m_records->storedNumbers;
        nameColumns();
    }

    std::size_t blockCount() const override { return m_records->blockCount(); }
    std::size_t expectedRecords(std::size_t block) const override
    {
        return m_records->expectedRecords(block);
    }
    std::string placeOf(std::size_t position) const override { return m_records->placeOf(position); }

    void scan(std::size_t block, const RecordVisitor &visit) const override
    {
        m_records->scan(block, [&](Record &record) {
            if (record.position < m_layout.firstPosition || record.position >= m_layout.endPosition ||
                !isRow(record))
                return true;
            for (std::string_view &cell : record.cells)
                cell = cell.empty() || cell == "?" ? std::string_view() : withoutFormulaGuard(cell);
            return visit(record);
        });
    }

private:
    bool isRow(const Record &record) const
    {
        const bool hasEveryCell = record.cells.size() == m_layout.width;
        if (std::ranges::all_of(record.cells, &std::string_view::empty))
            return m_keepsEmptyRows && hasEveryCell;
        if (!hasEveryCell)
            fail(record.position,
                 fmt::format("the row has {}, but the table has {}. {}", counted(record.cells.size(), "cell"),
                             counted(m_layout.width, "column"),
                             record.cells.size() > m_layout.width
                                 ? "A cell that holds the separator needs double quotes round it."
                                 : "An empty cell still needs its separator."));
        if (m_layout.width > 1 && std::ranges::equal(record.cells, m_layout.header))
            fail(record.position,
                 "the header is repeated here, as if two files had been joined. If so, delete this line.",
                 {{"Read the first row as data", [](ReadOptions &options) { options.headerRow = 0; }}});
        return true;
    }

    void nameColumns()
    {
        std::vector<std::string> given(m_layout.width);
        std::ranges::transform(m_layout.header, given.begin(),
                               [](std::string_view name) { return std::string(withoutFormulaGuard(name)); });
        std::unordered_set<std::string> taken(given.begin(), given.end());
        std::unordered_map<std::string, std::size_t> uses;
        std::vector<std::string> renamed;
        for (std::size_t column = 0; column < given.size(); ++column) {
            const bool isUnnamed = given[column].empty();
            const std::string stem = isUnnamed ? fmt::format("column {}", column + 1) : given[column];
            std::string name = stem;
            std::size_t &count = uses[stem];
            const bool isFree = ++count == 1 && (!isUnnamed || taken.insert(name).second);
            if (!isFree) {
                count = std::max<std::size_t>(count, 2);
                while (!taken.insert(name = fmt::format("{} ({})", stem, count)).second)
                    ++count;
                renamed.push_back(name);
            }
            columns.push_back({.name = name, .isUnnamed = isUnnamed});
        }
        hasHeader = !m_layout.header.empty();
        if (!renamed.empty())
            notes.push_back({"Repeated names were made unique: " + listInQuotes(renamed) + "."});
    }

    std::unique_ptr<RecordSource> m_records;
    SheetLayout m_layout;
    bool m_keepsEmptyRows;
};

} // namespace

std::unique_ptr<TableSource> openSheet(std::unique_ptr<RecordSource> records, const std::string &fileName,
                                       const ReadOptions &options, const ExpectedSheet &expected)
{
    SheetLayout layout = findLayout(*records, fileName, options, expected);
    auto source =
        std::make_unique<SheetSource>(std::move(records), std::move(layout), expected.keepsEmptyRows);
    source->fileName = fileName;
    return source;
}

} // namespace coppice
