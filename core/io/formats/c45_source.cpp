#include "core/io/formats/c45_source.h"

#include "core/io/files.h"
#include "core/io/source_text.h"
#include "core/support/text.h"

#include <fmt/format.h>

#include <unordered_set>

namespace coppice {
namespace {

/// Reads the words of both files. A bar starts a comment, a backslash escapes, and a full stop ends an entry
/// only where a space follows it.
class C45Tokenizer {
public:
    struct Word {
        std::string text;
        char end; ///< ',', ':', '.', or '\n' for the end of a line or of the text.
    };

    C45Tokenizer(const SourceText &source, std::size_t offset)
        : m_source(source), m_text(source.text()), m_at(offset)
    {
    }

    std::size_t offset() const { return m_at; }
    bool atEnd() const { return m_at >= m_text.size(); }

    Word next(bool endsAtColon)
    {
        Word word{.end = '\n'};
        const std::size_t start = m_at;
        while (!atEnd()) {
            const char byte = m_text[m_at];
            if (isLineEnd(byte) || byte == '|') {
                m_at = m_source.nextLine(m_at);
                break;
            }
            ++m_at;
            if (byte == ',' || (byte == ':' && endsAtColon) ||
                (byte == '.' &&
                 (atEnd() || m_text[m_at] == '|' || trimmed(m_text.substr(m_at, 1)).empty()))) {
                word.end = byte;
                break;
            }
            word.text += byte == '\\' && !atEnd() ? m_text[m_at++] : byte;
        }
        word.text = std::string(trimmed(word.text));
        const std::string_view checked = word.text;
        m_source.check({&checked, 1}, start);
        return word;
    }

private:
    const SourceText &m_source;
    std::string_view m_text;
    std::size_t m_at;
};

struct NamesEntry {
    std::size_t offset = 0;
    std::string name; ///< Empty for the first entry, which gives the classes.
    std::vector<std::string> words;
};

/// A list may run over several lines after a comma or the colon, and may leave out its full stop.
std::vector<NamesEntry> readEntries(const SourceText &names)
{
    std::vector<NamesEntry> entries;
    bool isOpen = false;
    for (C45Tokenizer tokens(names, 0); !tokens.atEnd();) {
        const std::size_t offset = tokens.offset();
        C45Tokenizer::Word word = tokens.next(!isOpen || entries.back().words.empty());
        if (word.text.empty() && word.end != '.')
            continue;
        if (!isOpen && !word.text.empty())
            entries.push_back({offset});
        if (word.end == ':' && !isOpen)
            entries.back().name = std::move(word.text);
        else if (!word.text.empty())
            entries.back().words.push_back(std::move(word.text));
        isOpen = word.end == ',' || word.end == ':';
    }
    return entries;
}

SourceColumn columnOf(const NamesEntry &entry, const SourceText &names)
{
    if (entry.name.empty() || entry.words.empty())
        names.fail(entry.offset, "an attribute should be declared here, as in \"size: continuous.\"");
    if (entry.words.front().starts_with('='))
        names.fail(entry.offset,
                   fmt::format("{} is defined by a formula. Take it out, and add it as a computed column.",
                               inQuotes(entry.name)));
    const std::string keyword = entry.words.size() == 1 ? lowerCase(entry.words.front()) : "";
    SourceColumn column{.name = entry.name, .type = ColumnType::Nominal, .isIgnored = keyword == "ignore"};
    if (keyword == "continuous")
        column.type = ColumnType::Numeric;
    else if (keyword == "date" || keyword == "timestamp")
        column.type = ColumnType::Date;
    else if (keyword == "ignore" || keyword == "label" || keyword == "time")
        column.type = ColumnType::Text;
    else if (!keyword.starts_with("discrete"))
        column.labels = entry.words;
    if (constexpr std::string_view ordered = "[ordered]";
        !column.labels.empty() && column.labels.front().starts_with(ordered))
        column.labels.front() =
            std::string(trimmed(std::string_view(column.labels.front()).substr(ordered.size())));
    if (std::unordered_set(column.labels.begin(), column.labels.end()).size() < column.labels.size())
        names.fail(entry.offset, fmt::format("{} has a label twice.", inQuotes(entry.name)));
    return column;
}

class C45Source : public TableSource {
public:
    C45Source(const SourceText &names, std::vector<NamesEntry> entries, SourceText rows)
        : m_rows(std::move(rows))
    {
        fileName = m_rows.name();
        names.checkColumnCount(entries.size() - 1, entries.back().offset);
        std::unordered_set<std::string> taken;
        for (const NamesEntry &entry : std::span(entries).subspan(1)) {
            columns.push_back(columnOf(entry, names));
            if (!taken.insert(entry.name).second)
                names.fail(entry.offset,
                           fmt::format("the attribute {} is declared twice.", inQuotes(entry.name)));
            // C5.0 lets the first entry name an attribute, instead of listing the classes.
            if (entries.front().words == std::vector{entry.name})
                classColumn = columns.size() - 1;
        }
        if (!classColumn) {
            for (entries.front().name = "class"; taken.contains(entries.front().name);)
                entries.front().name += '\'';
            names.checkColumnCount(columns.size() + 1, entries.back().offset);
            columns.push_back(columnOf(entries.front(), names));
        }
        notes.push_back({"The columns are declared in " + names.name() + "."});
        m_blockStarts = m_rows.blocksOfLines(0, columns.size());
    }

    std::size_t blockCount() const override { return m_blockStarts.size() - 1; }
    std::string placeOf(std::size_t position) const override { return m_rows.placeOf(position); }

    std::size_t expectedRecords(std::size_t block) const override
    {
        return m_rows.countRows(m_blockStarts[block], m_blockStarts[block + 1], columns.size());
    }

    void scan(std::size_t block, const RecordVisitor &visit) const override
    {
        Record record;
        std::vector<std::string> words;
        for (C45Tokenizer tokens(m_rows, m_blockStarts[block]); tokens.offset() < m_blockStarts[block + 1];) {
            record.position = tokens.offset();
            words.clear();
            for (char end = ','; end == ',';) {
                C45Tokenizer::Word word = tokens.next(false);
                words.push_back(std::move(word.text));
                end = word.end;
            }
            if (words.size() == 1 && words.front().empty())
                continue;
            if (words.size() != columns.size())
                fail(record.position,
                     fmt::format("the row has {}, but {} are declared.", counted(words.size(), "value"),
                                 counted(columns.size(), "column")));
            record.cells.assign(words.begin(), words.end());
            std::ranges::replace_if(
                record.cells, [](std::string_view cell) { return cell.empty() || cell == "?"; },
                std::string_view());
            if (!visit(record))
                return;
        }
    }

private:
    SourceText m_rows;
    std::vector<std::size_t> m_blockStarts;
};

/// Many a .names file is only a description in prose, beside a .data that is plain CSV.
bool declaresColumns(std::span<const NamesEntry> entries)
{
    const auto declarations = std::ranges::count_if(
        entries, [](const NamesEntry &entry) { return !entry.name.empty() && !entry.words.empty(); });
    return entries.size() > 1 && entries.front().name.empty() && !entries[1].name.empty() &&
           10 * declarations >= 8 * (std::ssize(entries) - 1);
}

} // namespace

std::unique_ptr<TableSource> openNamesAndData(const std::filesystem::path &path, const FileBytes &bytes,
                                              const ReadOptions &options, const Task &task)
{
    const auto sibling = [&](const char *extension) {
        return std::filesystem::path(path).replace_extension(extension);
    };
    const bool isNames = path.extension() == ".names";
    std::error_code noSuchFile;
    if (!isNames && ((path.extension() != ".data" && path.extension() != ".test") ||
                     !std::filesystem::exists(sibling(".names"), noSuchFile)))
        return nullptr;
    const SourceText names(sibling(".names").filename().string(),
                           isNames ? bytes : readFile(sibling(".names")), options.encoding);
    std::vector<NamesEntry> entries = readEntries(names);
    if (!declaresColumns(entries)) {
        if (isNames)
            throw ReadError(
                names.name() +
                " does not declare classes and attributes as C4.5 does. Open the .data file instead.");
        return nullptr;
    }
    const std::filesystem::path rows = isNames ? sibling(".data") : path;
    return std::make_unique<C45Source>(names, std::move(entries),
                                       SourceText(rows.filename().string(),
                                                  isNames ? readFile(rows, task.silent()) : bytes,
                                                  options.encoding));
}

} // namespace coppice
