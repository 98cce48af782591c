#include "core/io/formats/xlsx_source.h"

#include "core/io/formats/xlsx_workbook.h"
#include "core/support/text.h"

#include <fmt/format.h>

#include <map>

namespace coppice {
namespace {

/// One sheet's filled cells, held as text. Each record is as wide as the widest row.
class SheetRecords : public RecordSource {
public:
    SheetRecords(const Workbook &workbook, const Workbook::Sheet &sheet, const std::string &fileName,
                 const Task &task)
        : m_place(fmt::format("{}, sheet {}", fileName, inQuotes(sheet.name)))
    {
        std::size_t row = 0;
        std::size_t column = 0;
        workbook.forEachElement(sheet.entry, task, [&](QXmlStreamReader &xml) {
            if (xml.name() == u"row") {
                row = std::max<std::size_t>(xml.attributes().value(QLatin1String("r")).toUInt(), row + 1);
                column = 0;
            } else if (xml.name() == u"c") {
                column = std::max(columnNumberOf(xml.attributes().value(QLatin1String("r"))), column + 1);
                const QString type = xml.attributes().value(QLatin1String("t")).toString();
                add(row, column, workbook.readCell(xml), type.isEmpty() || type == "n");
            } else if (xml.name() == u"mergeCell") {
                fillMerged(xml.attributes().value(QLatin1String("ref")).toString());
            }
        });
        storedNumbers = m_numbers;
        if (m_rows.size() * m_width > limits::cells)
            throw ReadError(m_place + " is past the limit of " + counted(limits::cells, "cell") + ".");
    }

    bool isEmpty() const { return m_rows.empty(); }

    /// More than a title or a few notes.
    bool holdsTable() const { return m_rows.size() > 1 && m_cells.size() > m_rows.size(); }

    std::size_t blockCount() const override { return (m_rows.size() + rowsInBlock - 1) / rowsInBlock; }
    std::size_t expectedRecords(std::size_t block) const override
    {
        return std::min(rowsInBlock, m_rows.size() - block * rowsInBlock);
    }
    std::string placeOf(std::size_t position) const override
    {
        return fmt::format("{}, row {}", m_place, position);
    }

    void scan(std::size_t block, const RecordVisitor &visit) const override
    {
        Record record;
        for (std::size_t index = block * rowsInBlock; index < block * rowsInBlock + expectedRecords(block);
             ++index) {
            const Row &row = m_rows[index];
            for (record.position = index == 0 ? 1 : m_rows[index - 1].number + 1;
                 record.position < row.number; ++record.position) {
                record.cells.assign(1, "");
                if (!visit(record))
                    return;
            }
            record.cells.assign(m_width, "");
            for (auto [merged, end] = m_merged.equal_range(index); merged != end; ++merged)
                record.cells[merged->second.column] = textOf(merged->second);
            for (const Cell &cell : cellsOf(index))
                record.cells[cell.column] = textOf(cell);
            if (!visit(record))
                return;
        }
    }

private:
    static constexpr std::size_t rowsInBlock = 4096;

    // The format's own limits.
    static constexpr std::size_t mostRows = 1'048'576;
    static constexpr std::size_t mostColumns = 16'384;

    struct Cell {
        std::size_t start;
        std::uint32_t length;
        std::uint16_t column;
        bool isNumber;
    };

    struct Row {
        std::size_t number;
        std::size_t firstCell;
    };

    /// "AB12" is in column 28.
    static std::size_t columnNumberOf(QStringView reference)
    {
        std::size_t number = 0;
        for (const QChar letter : reference.left(4))
            if (letter >= 'A' && letter <= 'Z')
                number = 26 * number + (letter.unicode() - 'A' + 1);
        return number;
    }

    std::string_view textOf(const Cell &cell) const
    {
        return std::string_view(cell.isNumber ? m_numbers : m_text).substr(cell.start, cell.length);
    }

    std::span<const Cell> cellsOf(std::size_t index) const
    {
        const std::size_t end = index + 1 < m_rows.size() ? m_rows[index + 1].firstCell : m_cells.size();
        return std::span(m_cells).first(end).subspan(m_rows[index].firstCell);
    }

    /// A cell that is merged down a column, as in "A2:A5", belongs to each of its rows.
    void fillMerged(const QString &range)
    {
        const QString from = range.section(':', 0, 0);
        const QString to = range.section(':', 1);
        const auto rowNumberOf = [](const QString &reference) -> std::size_t {
            return QStringView(std::ranges::find_if(reference, [](QChar c) { return c.isDigit(); }),
                               reference.end())
                .toUInt();
        };
        const auto top = std::ranges::lower_bound(m_rows, rowNumberOf(from), {}, &Row::number);
        if (columnNumberOf(from) != columnNumberOf(to) || top == m_rows.end() ||
            top->number != rowNumberOf(from))
            return;
        auto index = static_cast<std::size_t>(top - m_rows.begin());
        const std::span<const Cell> cells = cellsOf(index);
        const auto cell = std::ranges::find(cells, columnNumberOf(from) - 1, &Cell::column);
        const std::size_t bottom = cell == cells.end() ? 0 : rowNumberOf(to);
        for (++index; index < m_rows.size() && m_rows[index].number <= bottom; ++index)
            m_merged.emplace(index, *cell);
        if (m_merged.size() > 20 * m_cells.size())
            throw ReadError(m_place + " has too many merged cells.");
    }

    void add(std::size_t row, std::size_t column, const std::optional<std::string> &text, bool isNumber)
    {
        if (!text)
            throw ReadError(fmt::format("{}, row {}: a formula was saved without its result. Open the "
                                        "workbook in a spreadsheet and save it again.",
                                        m_place, row));
        if (text->empty())
            return;
        if (row == 0 || row > mostRows || column > mostColumns || text->size() > limits::bytesInCell ||
            m_text.size() + m_numbers.size() > limits::bytesInZipEntry / 4)
            throw ReadError(m_place + " has cells past the limits of a workbook.");
        if (m_rows.empty() || m_rows.back().number != row)
            m_rows.push_back({row, m_cells.size()});
        std::string &store = isNumber ? m_numbers : m_text;
        m_cells.push_back({store.size(), static_cast<std::uint32_t>(text->size()),
                           static_cast<std::uint16_t>(column - 1), isNumber});
        store += *text;
        m_width = std::max(m_width, column);
    }

    std::string m_place;
    std::string m_text;
    std::string m_numbers;
    std::vector<Cell> m_cells;
    std::multimap<std::size_t, Cell> m_merged; ///< By the index of the row.
    std::vector<Row> m_rows;
    std::size_t m_width = 0;
};

Remedy remedyOfSheet(const std::string &name)
{
    return {"Read the sheet " + inQuotes(name), [name](ReadOptions &options) { options.sheet = name; }};
}

/// Offers a few of the sheets.
std::vector<Remedy> remediesOfSheets(std::span<const std::string> names)
{
    std::vector<Remedy> remedies;
    for (const std::string &name : names.first(std::min<std::size_t>(names.size(), 2)))
        remedies.push_back(remedyOfSheet(name));
    return remedies;
}

std::size_t findSheet(std::span<const std::string> names, const std::string &wanted,
                      const std::string &fileName)
{
    if (const auto named = std::ranges::find(names, wanted); named != names.end())
        return static_cast<std::size_t>(named - names.begin());
    if (const std::size_t number = QString::fromStdString(wanted).toUInt();
        number >= 1 && number <= names.size())
        return number - 1;
    throw ReadError(fmt::format("{} has no sheet {}. Its sheets are {}.", fileName, inQuotes(wanted),
                                listInQuotes(names)),
                    remediesOfSheets(names));
}

} // namespace

std::unique_ptr<TableSource> openWorkbook(const ZipReader &zip, const ReadOptions &options,
                                          const ExpectedSheet &expected, const Task &task)
{
    const Workbook workbook(zip, task.silent());
    std::vector<std::string> names;
    std::vector<std::size_t> candidates;
    for (const Workbook::Sheet &sheet : workbook.sheets()) {
        if (!sheet.isHidden)
            candidates.push_back(names.size());
        names.push_back(sheet.name);
    }
    if (!options.sheet.empty())
        candidates = {findSheet(names, options.sheet, zip.fileName())};

    std::unique_ptr<SheetRecords> records;
    std::string chosen;
    for (const std::size_t index : candidates) {
        auto read = std::make_unique<SheetRecords>(workbook, workbook.sheets()[index], zip.fileName(), task);
        if (!read->isEmpty() && (!records || read->holdsTable())) {
            records = std::move(read);
            chosen = names[index];
        }
        if (records && records->holdsTable())
            break;
    }
    std::vector<std::string> others = names;
    std::erase(others, records ? chosen : options.sheet);
    if (!records)
        throw ReadError(zip.fileName() + (options.sheet.empty() ? " is empty." : ": that sheet is empty."),
                        options.sheet.empty() ? std::vector<Remedy>() : remediesOfSheets(others));
    std::unique_ptr<TableSource> source = openSheet(std::move(records), zip.fileName(), options, expected);
    source->sheets = names;
    if (!others.empty() && options.sheet.empty())
        source->notes.insert(source->notes.begin(),
                             {fmt::format("Read the sheet {}. The workbook also has {}.", inQuotes(chosen),
                                          listInQuotes(others)),
                              remediesOfSheets(others)});
    return source;
}

} // namespace coppice
