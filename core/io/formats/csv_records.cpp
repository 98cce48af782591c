#include "core/io/formats/csv_records.h"

#include "core/support/text.h"

#include <fmt/format.h>

#include <deque>
#include <map>

namespace coppice {
namespace {

constexpr std::string_view noBreakSpace = "\u00A0";

/// Reads records by RFC 4180, allowing spaces round cells and any line ends.
class CsvTokenizer {
public:
    CsvTokenizer(const SourceText &source, char separator)
        : m_source(source), m_text(source.text()), m_separator(separator)
    {
    }

    /// Fills in the record that starts at `at`, and returns where the next one starts.
    std::size_t read(std::size_t at, Record &record)
    {
        record.position = at;
        record.cells.clear();
        if (!m_unquoted.empty())
            m_unquoted.clear();
        for (;; ++at) {
            at = skipSpaces(at);
            const auto closing = byteAt(at) == '"' ? findClosingQuote(at) : std::nullopt;
            if (closing) {
                record.cells.push_back(unquote(m_text.substr(at + 1, *closing - at - 1)));
                at = skipSpaces(*closing + 1);
            } else {
                const std::size_t start = at;
                while (!endsCell(at))
                    ++at;
                record.cells.push_back(withoutSpaces({m_text.data() + start, at - start}));
            }
            if (byteAt(at) != m_separator)
                return m_source.nextLine(at);
            if (record.cells.size() >= limits::columns)
                m_source.checkColumnCount(record.cells.size() + 1, record.position);
        }
    }

    /// Where the first record that starts after `target` does, given that one starts at `at`.
    std::size_t findRecordAfter(std::size_t at, std::size_t target) const
    {
        for (std::size_t next = m_source.nextLine(target);;) {
            const std::size_t quote = m_text.substr(0, next).find('"', at);
            if (quote == std::string_view::npos)
                return next;
            at = (startsCell(quote) ? findClosingQuote(quote) : std::nullopt).value_or(quote) + 1;
            if (at >= next)
                next = m_source.nextLine(at);
        }
    }

private:
    /// The text ends with a null, so the byte just past it can be read.
    char byteAt(std::size_t at) const { return *(m_text.data() + at); }
    bool isSpace(char byte) const { return byte == ' ' || (byte == '\t' && m_separator != '\t'); }
    bool endsCell(std::size_t at) const
    {
        return byteAt(at) == m_separator || isLineEnd(byteAt(at)) || at == m_text.size();
    }

    std::size_t skipSpaces(std::size_t at) const
    {
        while (isSpace(byteAt(at)) && byteAt(at) != m_separator)
            ++at;
        return at;
    }

    bool startsCell(std::size_t at) const
    {
        while (at > 0 && isSpace(byteAt(at - 1)) && byteAt(at - 1) != m_separator)
            --at;
        return at == 0 || endsCell(at - 1);
    }

    std::string_view withoutSpaces(std::string_view cell) const
    {
        while (!cell.empty() && (isSpace(cell.back()) || cell.ends_with(noBreakSpace)))
            cell.remove_suffix(isSpace(cell.back()) ? 1 : noBreakSpace.size());
        while (!cell.empty() && (isSpace(cell.front()) || cell.starts_with(noBreakSpace)))
            cell.remove_prefix(isSpace(cell.front()) ? 1 : noBreakSpace.size());
        return cell;
    }

    /// Nothing if the quotes are only part of the cell, as in `"Big" Joe`.
    std::optional<std::size_t> findClosingQuote(std::size_t opening) const
    {
        std::size_t quote = m_text.find('"', opening + 1);
        while (quote != std::string_view::npos && byteAt(quote + 1) == '"')
            quote = m_text.find('"', quote + 2);
        if (quote != std::string_view::npos && endsCell(skipSpaces(quote + 1)))
            return quote;
        if (quote == std::string_view::npos ||
            std::ranges::any_of(m_text.substr(opening, quote - opening), isLineEnd))
            m_source.fail(opening, "a quote is opened and never closed. To keep a quote in a cell, write it "
                                   "twice, within quotes.");
        return std::nullopt;
    }

    std::string_view unquote(std::string_view cell)
    {
        if (std::ranges::none_of(cell, [](char byte) { return byte == '"' || byte == '\r'; }))
            return cell;
        std::string &plain = m_unquoted.emplace_back();
        for (std::size_t at = 0; at < cell.size(); ++at) {
            plain += cell[at] == '\r' ? '\n' : cell[at];
            at += cell[at] == '"' || cell.substr(at, 2) == "\r\n" ? 1 : 0;
        }
        return plain;
    }

    const SourceText &m_source;
    std::string_view m_text;
    char m_separator;
    std::deque<std::string> m_unquoted;
};

/// How well a separator cuts the first rows into one number of cells.
struct Fit {
    std::size_t width = 1;
    std::size_t rows = 0;
};

Fit fitOf(const SourceText &text, std::size_t start, char separator)
{
    constexpr std::size_t sampleRows = 200;
    std::map<std::size_t, std::size_t> rowsOfWidth;
    CsvTokenizer tokenizer(text, separator);
    Record record;
    std::size_t rows = 0;
    try {
        for (std::size_t at = start; at < text.text().size() && rows < sampleRows;) {
            at = tokenizer.read(at, record);
            if (record.cells.size() > 1 || !record.cells.front().empty()) {
                ++rowsOfWidth[record.cells.size()];
                ++rows;
            }
        }
    } catch (const ReadError &) {
        // With the wrong separator, quotes seem not to close. With the right one, the real scan says so.
        rows = std::max<std::size_t>(rows, 1);
    }
    Fit best;
    for (const auto &[width, count] : rowsOfWidth)
        if (width > 1 && count >= best.rows)
            best = {width, count};
    return 3 * best.rows > rows ? best : Fit();
}

} // namespace

CsvRecords::CsvRecords(SourceText text, std::optional<char> separator, const Task &task)
    : m_text(std::move(text))
{
    std::size_t start = 0;
    std::string_view firstLine = m_text.text().substr(0, m_text.nextLine(0));
    firstLine.remove_prefix(firstLine.starts_with('"') ? 1 : 0);
    if (firstLine.size() > 4 && firstLine.size() < 9 && equalIgnoringCase(firstLine.substr(0, 4), "sep=") &&
        !isLineEnd(firstLine[4])) {
        separator = separator.value_or(firstLine[4]);
        start = m_text.nextLine(0);
    }
    // On a tie the comma comes last, since it is the one that also stands within numbers and sentences.
    Fit best;
    m_separator = separator.value_or(',');
    for (const char candidate : separator ? std::string(1, *separator) : std::string("\t;|,")) {
        if (const Fit fit = fitOf(m_text, start, candidate); fit.rows > best.rows) {
            best = fit;
            m_separator = candidate;
        }
    }
    m_width = best.width;
    findBlocks(start, task);
}

void CsvRecords::findBlocks(std::size_t start, const Task &task)
{
    const CsvTokenizer tokenizer(m_text, m_separator);
    for (; start < m_text.text().size();
         start = tokenizer.findRecordAfter(start, start + SourceText::blockSize(m_width))) {
        task.checkpoint();
        m_text.release(m_blockStarts.empty() ? start : m_blockStarts.back(), start);
        m_blockStarts.push_back(start);
    }
    m_blockStarts.push_back(m_text.text().size());
}

void CsvRecords::scan(std::size_t block, const RecordVisitor &visit) const
{
    CsvTokenizer tokenizer(m_text, m_separator);
    Record record;
    for (std::size_t at = m_blockStarts[block]; at < m_blockStarts[block + 1];) {
        at = tokenizer.read(at, record);
        m_text.check(record.cells, record.position);
        if (!visit(record))
            return;
    }
    m_text.release(m_blockStarts[block], m_blockStarts[block + 1]);
}

std::size_t CsvRecords::expectedRecords(std::size_t block) const
{
    return m_text.countRows(m_blockStarts[block], m_blockStarts[block + 1], m_width);
}

std::string separatorText(char separator)
{
    return separator == '\t' ? "a tab" : fmt::format("'{}'", separator);
}

} // namespace coppice
