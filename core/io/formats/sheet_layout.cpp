#include "core/io/formats/sheet_layout.h"

#include "core/cells/date_text.h"
#include "core/cells/number_text.h"
#include "core/support/text.h"

#include <fmt/format.h>

#include <deque>
#include <map>
#include <set>
#include <utility>

namespace coppice {
namespace {

struct SampleRow {
    std::size_t position = 0;
    std::size_t number = 0; ///< From 1, counting blank rows too.
    bool followsBlank = false;
    std::vector<std::string> cells;

    std::size_t filled() const
    {
        return cells.size() - static_cast<std::size_t>(std::ranges::count(cells, ""));
    }
    std::string_view operator[](std::size_t column) const
    {
        return column < cells.size() ? cells[column] : std::string_view();
    }

    std::string_view firstText() const
    {
        return *std::ranges::find_if(cells, [](const std::string &cell) { return !cell.empty(); });
    }
};

using Rows = std::span<const SampleRow>;

/// Gives `take` each row that is not blank, from a block on, until it returns false.
template <class Take>
void sampleRows(const RecordSource &records, std::size_t firstBlock, Take take)
{
    std::size_t number = 0;
    bool wasBlank = false;
    bool wantsMore = true;
    for (std::size_t block = firstBlock; wantsMore && block < records.blockCount(); ++block) {
        records.scan(block, [&](const Record &record) {
            ++number;
            const bool isBlank = std::ranges::all_of(record.cells, &std::string_view::empty);
            if (!isBlank)
                wantsMore = take(
                    SampleRow{record.position, number, wasBlank, {record.cells.begin(), record.cells.end()}});
            wasBlank = isBlank;
            return wantsMore;
        });
    }
}

enum class Content : std::uint8_t { Nothing, Value, Word };

Content contentOf(std::string_view cell)
{
    if (cell.empty() || cell == "?" || isMissingMark(cell))
        return Content::Nothing;
    const bool isValue = readNumber(cell, DecimalMark::Point) || readNumber(cell, DecimalMark::Comma) ||
                         readDate(cell).isDate();
    return isValue ? Content::Value : Content::Word;
}

/// How a row compares with those below it.
struct Likeness {
    std::size_t wordsAboveValues = 0;
    std::size_t valuesAboveValues = 0;
    std::size_t recurringLabels = 0;
    std::size_t strangeLabels = 0;
    bool valuesCountUp = true; ///< As years do in a header.

    bool namesValues() const
    {
        return wordsAboveValues > 0 && (wordsAboveValues >= valuesAboveValues || valuesCountUp);
    }

    bool isHeader() const
    {
        if (wordsAboveValues + valuesAboveValues == 0)
            return strangeLabels > 0;
        return namesValues() ||
               (valuesAboveValues > 1 && valuesCountUp && strangeLabels > 0 && recurringLabels == 0);
    }
};

bool holdsValues(Rows rows, std::size_t column)
{
    std::ptrdiff_t lead = 0;
    for (const SampleRow &row : rows.first(std::min<std::size_t>(rows.size(), 50))) {
        const Content content = contentOf(row[column]);
        lead += (content == Content::Value ? 1 : 0) - (content == Content::Word ? 1 : 0);
    }
    return lead > 0;
}

bool recursBelow(const SampleRow &row, Rows below, std::size_t column)
{
    return std::ranges::any_of(below, [&](const SampleRow &other) {
        return other[column] == row[column] && other.cells != row.cells;
    });
}

Likeness likenessOf(const SampleRow &row, Rows below)
{
    Likeness likeness;
    std::optional<double> previous;
    for (std::size_t column = 0; column < row.cells.size(); ++column) {
        const Content content = contentOf(row[column]);
        if (content == Content::Nothing)
            continue;
        if (!holdsValues(below, column)) {
            ++(recursBelow(row, below, column) ? likeness.recurringLabels : likeness.strangeLabels);
        } else if (content == Content::Word) {
            ++likeness.wordsAboveValues;
        } else {
            ++likeness.valuesAboveValues;
            const auto number = readPlainNumber(row[column]);
            likeness.valuesCountUp =
                likeness.valuesCountUp && number && (!previous || *number == *previous + 1);
            previous = number;
        }
    }
    // A whole row may recur as a repeated header does, but then none of its cells recurs anywhere else.
    if (likeness.recurringLabels > 0 && std::ranges::count(below, row.cells, &SampleRow::cells) > 0)
        likeness.recurringLabels += std::exchange(likeness.strangeLabels, 0);
    return likeness;
}

bool isHeader(Rows rows)
{
    if (rows.size() == 1)
        return std::ranges::none_of(
            rows.front().cells, [](const std::string &cell) { return contentOf(cell) == Content::Value; });
    const Likeness likeness = likenessOf(rows.front(), rows.subspan(1));
    // An identifier never recurs, but names are not mostly the same few labels.
    const std::set<std::string_view> different(rows.front().cells.begin(), rows.front().cells.end());
    if (likeness.wordsAboveValues == 0 && likeness.recurringLabels > 2 * different.size())
        return false;
    return likeness.isHeader();
}

/// The commonest number of cells in a row; of equals, the one that comes first.
std::size_t usualWidth(Rows rows)
{
    std::map<std::size_t, std::size_t> rowsOfWidth;
    for (const SampleRow &row : rows)
        ++rowsOfWidth[row.cells.size()];
    const auto commonness = [&](const SampleRow &row) {
        return std::pair(rowsOfWidth[row.cells.size()], row.cells.size() > 1);
    };
    return std::ranges::max_element(rows, {}, commonness)->cells.size();
}

/// The place of a full row of names that has nothing but comments and the like above it, or else 0.
std::size_t findPlainHeader(Rows rows, std::size_t fullest)
{
    constexpr std::size_t most = 12;
    for (std::size_t i = 0; i < most && i + 2 < rows.size(); ++i) {
        const SampleRow &row = rows[i];
        const Likeness likeness = likenessOf(row, rows.subspan(i + 1));
        const bool hasValue = std::ranges::any_of(
            row.cells, [](const std::string &cell) { return contentOf(cell) == Content::Value; });
        const bool isRemark = row[0].starts_with("# ") || (row.filled() < fullest && !row[0].empty()) ||
                              (hasValue && likeness.wordsAboveValues > 0);
        if (!isRemark || likeness.recurringLabels > 0) {
            const bool isFullOfNames = !hasValue && row.filled() == fullest && likeness.recurringLabels == 0;
            return isFullOfNames && likeness.namesValues() ? i : 0;
        }
    }
    return 0;
}

/// How many rows stand above the table.
std::size_t countTitleRows(Rows rows)
{
    constexpr std::size_t most = 50;
    const std::size_t width = usualWidth(rows);
    const std::size_t fullest = std::ranges::max_element(rows, {}, &SampleRow::filled)->filled();
    const auto isTitle = [&](std::size_t i) {
        if (2 * rows[i].filled() <= fullest && (rows[i].cells.size() != width || rows[i].filled() <= 2))
            return true;
        // A fuller one gives itself away by the gap and the header after it.
        const Rows rest = rows.subspan(i + 1);
        return rest.size() > 1 && rest.front().followsBlank &&
               (rows[i].cells.size() != rest.front().cells.size()
                    ? isHeader(rest)
                    : likenessOf(rest.front(), rest.subspan(1)).namesValues());
    };
    std::size_t titles = findPlainHeader(rows, fullest);
    while (titles < most && titles + 1 < rows.size() && isTitle(titles))
        ++titles;
    // Above a table without a header, a row of the table's width is a sparse row of it, or its sparse header.
    if (titles > 0 && !isHeader(rows.subspan(titles)))
        while (titles > 0 && rows[titles - 1].cells.size() == width)
            --titles;
    return titles;
}

std::optional<std::size_t> findRowOfNames(Rows rows, std::span<const std::string> names)
{
    const std::set<std::string_view> wanted(names.begin(), names.end());
    const auto matches = [&](const SampleRow &row) {
        return std::ranges::count_if(row.cells,
                                     [&](const std::string &cell) { return wanted.contains(cell); });
    };
    const auto best =
        std::ranges::max_element(rows.first(std::min<std::size_t>(rows.size(), 50)), {}, matches);
    return matches(*best) > 0 ? std::optional(static_cast<std::size_t>(best - rows.begin())) : std::nullopt;
}

bool isUnitsRow(Rows rows)
{
    if (rows.size() < 3)
        return false;
    const Likeness likeness = likenessOf(rows.front(), rows.subspan(1));
    return likeness.wordsAboveValues > (likeness.strangeLabels > 0 ? 1 : 0) &&
           likeness.valuesAboveValues == 0 && likeness.recurringLabels == 0;
}

bool isTotalsRow(const SampleRow &row, Rows sample)
{
    static const std::set<std::string, std::less<>> words{"total", "totals",  "grand total", "subtotal",
                                                          "sum",   "average", "mean",        "gesamt",
                                                          "summe", "totaal",  "totale",      "somme"};
    std::string_view label = row.firstText();

    label.remove_suffix(label.ends_with(':') ? 1 : 0);
    // A firm called Total has labels that other rows have too.
    const auto sharesLabel = [&](const SampleRow &other) {
        for (std::size_t column = 0; column < row.cells.size(); ++column)
            if (other[column] == row[column] && contentOf(row[column]) == Content::Word)
                return other.position != row.position;
        return false;
    };
    return words.contains(lowerCase(label)) && std::ranges::none_of(sample, sharesLabel) &&
           std::ranges::any_of(row.cells,
                               [](const std::string &cell) { return contentOf(cell) == Content::Value; });
}

class LayoutFinder {
public:
    LayoutFinder(const RecordSource &records, const ReadOptions &options)
        : m_records(records), m_options(options)
    {
    }

    SheetLayout find(Rows rows, const ExpectedSheet &expected)
    {
        rows = takeHeader(rows, expected.names);
        // Where answers must line up with rows, a wrong guess here would shift them all.
        if (!m_options.keepAllRows && !expected.keepsEmptyRows && !m_layout.header.empty() &&
            isUnitsRow(rows)) {
            leaveOut(rows.front(), "a row of units");
            m_layout.firstPosition = rows.front().position + 1;
            rows = rows.subspan(1);
        }
        settleWidth(rows);
        if (!m_options.keepAllRows && !rows.empty())
            takeFooter(rows);
        return std::move(m_layout);
    }

private:
    Rows takeHeader(Rows rows, std::span<const std::string> expectedNames)
    {
        std::size_t first = 0;
        bool hasHeader = true;
        if (m_options.headerRow) {
            hasHeader = *m_options.headerRow > 0;
            while (first + 1 < rows.size() && rows[first].number < *m_options.headerRow)
                ++first;
        } else if (const auto named = findRowOfNames(rows, expectedNames)) {
            first = *named;
        } else {
            first = countTitleRows(rows);
            const bool expectsNone = !expectedNames.empty() && expectedNames.front() == "column 1";
            hasHeader = !expectsNone && isHeader(rows.subspan(first));
            if (!hasHeader)
                m_layout.notes.push_back(
                    {"The first row looks like the rest, so it is read as data and the columns are numbered.",
                     {{"Use it as the header",
                       [row = rows[first].number](ReadOptions &o) { o.headerRow = row; }}}});
        }
        if (first > 0)
            m_layout.notes.push_back(
                {fmt::format("Left out {} above the table, starting with {}.", counted(first, "row"),
                             inQuotes(rows.front().firstText()))});
        if (hasHeader)
            m_layout.header = rows[first].cells;
        m_layout.firstPosition = rows[first].position + (hasHeader ? 1 : 0);
        return rows.subspan(first + (hasHeader ? 1 : 0));
    }

    /// The header decides, unless it and the rows differ only by a separator at the end of each line.
    void settleWidth(Rows rows)
    {
        std::vector<std::string> &header = m_layout.header;
        m_layout.width = rows.empty() ? header.size() : usualWidth(rows);
        if (header.empty())
            return;
        const auto isEmptyFrom = [](const std::vector<std::string> &cells, std::size_t column) {
            return std::all_of(cells.begin() + static_cast<std::ptrdiff_t>(std::min(column, cells.size())),
                               cells.end(), [](const std::string &cell) { return cell.empty(); });
        };
        const auto fitsHeader = [&](const SampleRow &row) { return isEmptyFrom(row.cells, header.size()); };
        if (!isEmptyFrom(header, m_layout.width) || !std::ranges::all_of(rows, fitsHeader))
            m_layout.width = header.size();
        header.resize(m_layout.width);
    }

    void takeFooter(Rows sample)
    {
        constexpr std::size_t most = 8;
        std::deque<SampleRow> tail;
        sampleRows(m_records, m_records.blockCount() - 1, [&](SampleRow row) {
            if (row.position > sample.front().position)
                tail.push_back(std::move(row));
            if (tail.size() > most)
                tail.pop_front();
            return true;
        });
        // Footnotes are lone words or sentences below a gap, or such as "Source: …".
        auto footer = tail.end();
        for (auto row = tail.end(); m_layout.width > 2 && row != tail.begin();) {
            --row;
            if (row->filled() != 1 || contentOf(row->firstText()) != Content::Word)
                break;
            if (row->followsBlank || (*row)[0].find(": ") != std::string_view::npos ||
                (*row)[0].starts_with('*'))
                footer = row;
        }
        const auto footnotes = footer;
        while (footer != tail.begin() && isTotalsRow(*std::prev(footer), sample))
            --footer;
        if (footer != tail.end())
            m_layout.endPosition = footer->position;
        for (auto row = footer; row != tail.end(); ++row)
            leaveOut(*row, row < footnotes ? "a row of totals" : "a footnote");
    }

    void leaveOut(const SampleRow &row, std::string_view what)
    {
        m_layout.notes.push_back(
            {fmt::format("{}: left out {}, starting with {}.", m_records.placeOf(row.position), what,
                         inQuotes(row.firstText())),
             {remedyOfKeepingRows()}});
    }

    const RecordSource &m_records;
    const ReadOptions &m_options;
    SheetLayout m_layout;
};

} // namespace

SheetLayout findLayout(const RecordSource &records, const std::string &fileName, const ReadOptions &options,
                       const ExpectedSheet &expected)
{
    constexpr std::size_t enoughCells = 20'000;
    constexpr std::size_t enoughRows = 60;
    std::vector<SampleRow> rows;
    std::size_t cells = 0;
    sampleRows(records, 0, [&](SampleRow row) {
        cells += row.cells.size();
        rows.push_back(std::move(row));
        return cells < enoughCells || rows.size() < enoughRows + options.headerRow.value_or(0);
    });
    if (rows.empty())
        throw ReadError(fileName + " is empty.");
    if (options.headerRow > rows.back().number)
        throw ReadError(
            fmt::format("{} has no row {} to take as its header.", fileName, options.headerRow.value_or(0)));
    return LayoutFinder(records, options).find(rows, expected);
}

} // namespace coppice
