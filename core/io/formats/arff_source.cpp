#include "core/io/formats/arff_source.h"

#include "core/cells/number_text.h"
#include "core/io/formats/arff_tokenizer.h"
#include "core/support/text.h"

#include <fmt/format.h>

#include <charconv>
#include <unordered_set>

namespace coppice {
namespace {

using Kind = ArffTokenizer::Kind;
using Token = ArffTokenizer::Token;

class ArffSource : public TableSource {
public:
    explicit ArffSource(SourceText text) : m_text(std::move(text))
    {
        fileName = m_text.name();
        const std::size_t firstRow = readHeader();
        m_blockStarts = m_text.blocksOfLines(firstRow, columns.size());
        for (const SourceColumn &column : columns)
            m_omittedCells.emplace_back(column.labels.empty() ? zeroFor(column) : column.labels.front());
    }

    std::size_t blockCount() const override { return m_blockStarts.size() - 1; }
    std::string placeOf(std::size_t position) const override { return m_text.placeOf(position); }

    std::size_t expectedRecords(std::size_t block) const override
    {
        const std::size_t start = m_blockStarts[block];
        const std::size_t end = m_blockStarts[block + 1];
        return std::min(m_text.countLines(start, end), (end - start) / 2);
    }

    void scan(std::size_t block, const RecordVisitor &visit) const override
    {
        Record record;
        for (ArffTokenizer tokens(m_text, m_blockStarts[block]); tokens.offset() < m_blockStarts[block + 1];
             tokens.nextLine()) {
            record.position = tokens.offset();
            const Token first = tokens.next();
            if (first.kind == Kind::LineEnd)
                continue;
            const Token after = first.kind == Kind::OpenBrace ? readSparseRow(tokens, record)
                                                              : readDenseRow(tokens, first, record);
            record.weight = after.kind == Kind::LineEnd ? 1 : readWeight(tokens, after);
            m_text.check(record.cells, record.position);
            if (!visit(record))
                return;
        }
        m_text.release(m_blockStarts[block], m_blockStarts[block + 1]);
    }

private:
    static std::string_view zeroFor(const SourceColumn &column)
    {
        if (column.type == ColumnType::Numeric)
            return "0";
        if (column.type == ColumnType::Date)
            return startOfTime;
        return column.type == ColumnType::Text ? "" : std::string_view();
    }

    static std::string_view cellOf(Token token)
    {
        return token.kind == Kind::Word && token.text == "?" ? std::string_view() : token.text;
    }

    /// Returns where the rows start.
    std::size_t readHeader()
    {
        std::unordered_set<std::string> names;
        for (ArffTokenizer tokens(m_text, 0); !tokens.atEnd(); tokens.nextLine()) {
            const Token keyword = tokens.next();
            const std::size_t start = tokens.offset();
            if (keyword.kind == Kind::LineEnd || equalIgnoringCase(keyword.text, "@relation"))
                continue;
            if (equalIgnoringCase(keyword.text, "@data")) {
                if (columns.empty())
                    fail(start, "no @attribute is declared before @data.");
                return start;
            }
            if (!equalIgnoringCase(keyword.text, "@attribute"))
                fail(start, fmt::format("@attribute or @data should come next, not {}.",
                                        inQuotes(checked(keyword, tokens))));
            m_text.checkColumnCount(columns.size() + 1, start);
            columns.push_back(readAttribute(tokens));
            if (!names.insert(columns.back().name).second)
                fail(start,
                     fmt::format("the attribute {} is declared twice.", inQuotes(columns.back().name)));
        }
        throw ReadError(fileName + " has no @data line, so it is not a whole ARFF file.");
    }

    std::string checked(Token token, const ArffTokenizer &tokens) const
    {
        m_text.check({&token.text, 1}, tokens.offset());
        return std::string(token.text);
    }

    SourceColumn readAttribute(ArffTokenizer &tokens) const
    {
        const Token name = tokens.next();
        const Token type = tokens.next();
        if (!name.isText() || type.kind == Kind::LineEnd)
            fail(tokens.offset(), "@attribute needs a name and a type.");
        SourceColumn column{.name = checked(name, tokens)};
        const std::string typeName = lowerCase(checked(type, tokens));
        if (type.kind == Kind::OpenBrace) {
            column.type = ColumnType::Nominal;
            readLabels(tokens, column);
        } else if (typeName == "numeric" || typeName == "real" || typeName == "integer") {
            column.type = ColumnType::Numeric;
        } else if (typeName == "string") {
            column.type = ColumnType::Text;
        } else if (typeName == "date") {
            column.type = ColumnType::Date;
            column.datePattern = readDatePattern(tokens);
        } else if (typeName == "relational") {
            fail(tokens.offset(),
                 fmt::format(
                     "{} is a relational attribute, a table within a cell. Coppice reads flat tables only.",
                     inQuotes(column.name)));
        } else {
            fail(tokens.offset(),
                 fmt::format(
                     "{} is not a type. Use numeric, string, date or a list of labels in braces, and put a "
                     "name with spaces in quotes.",
                     inQuotes(type.text)));
        }
        return column;
    }

    DatePattern readDatePattern(ArffTokenizer &tokens) const
    {
        const Token format = tokens.next();
        const std::string text = format.isText() ? checked(format, tokens) : std::string(DatePattern::usual);
        try {
            return DatePattern(text);
        } catch (const Error &error) {
            fail(tokens.offset(), error.what());
        }
    }

    void readLabels(ArffTokenizer &tokens, SourceColumn &column) const
    {
        const std::size_t start = tokens.offset();
        std::unordered_set<std::string> seen;
        bool startsLine = false;
        for (Token token = tokens.next(); token.kind != Kind::CloseBrace; token = tokens.next()) {
            const bool isKeyword = startsLine && token.kind == Kind::Word && token.text.starts_with('@');
            startsLine = token.kind == Kind::LineEnd;
            if (token.kind == Kind::OpenBrace || isKeyword || (startsLine && tokens.atEnd()))
                fail(start, fmt::format("the labels of {} have no closing brace.", inQuotes(column.name)));
            if (startsLine) {
                tokens.nextLine();
                continue;
            }
            column.labels.push_back(checked(token, tokens));
            if (!seen.insert(column.labels.back()).second)
                fail(tokens.offset(),
                     fmt::format("{} has the label {} twice. Put labels with spaces in quotes.",
                                 inQuotes(column.name), inQuotes(token.text)));
        }
    }

    /// These two return the token after the row.
    Token readDenseRow(ArffTokenizer &tokens, Token token, Record &record) const
    {
        record.cells.clear();
        for (; token.isText(); token = tokens.next())
            record.cells.push_back(cellOf(token));
        if (record.cells.size() != columns.size())
            fail(record.position,
                 fmt::format("the row has {}, but there are {}.", counted(record.cells.size(), "value"),
                             counted(columns.size(), "attribute")));
        return token;
    }

    Token readSparseRow(ArffTokenizer &tokens, Record &record) const
    {
        record.cells = m_omittedCells;
        std::size_t least = 0;
        for (Token token = tokens.next(); token.kind != Kind::CloseBrace; token = tokens.next()) {
            const Token value = tokens.next();
            std::size_t index = 0;
            const auto [end, problem] = std::from_chars(token.text.begin(), token.text.end(), index);
            if (problem != std::errc() || end != token.text.end() || !value.isText())
                fail(record.position, "a sparse row should be pairs of a position and a value, in braces.");
            if (index < least || index >= columns.size())
                fail(record.position,
                     fmt::format("position {} is out of place. Positions ascend, from 0 to {}.", index,
                                 columns.size() - 1));
            record.cells[index] = cellOf(value);
            least = index + 1;
        }
        return tokens.next();
    }

    double readWeight(ArffTokenizer &tokens, Token opening) const
    {
        const auto weight =
            opening.kind == Kind::OpenBrace ? readPlainNumber(tokens.next().text) : std::nullopt;
        if (!weight || *weight < 0 || *weight > largestRowWeight || tokens.next().kind != Kind::CloseBrace ||
            tokens.next().kind != Kind::LineEnd)
            fail(tokens.offset(), fmt::format("only a weight from 0 to {} may follow a row, as in {{2.5}}.",
                                              largestRowWeight));
        return *weight;
    }

    SourceText m_text;
    std::vector<std::size_t> m_blockStarts;
    std::vector<std::string_view> m_omittedCells;
};

} // namespace

bool looksLikeArff(const SourceText &text)
{
    for (std::size_t start = 0; start < text.text().size(); start = text.nextLine(start)) {
        const std::string line =
            lowerCase(trimmed(text.text().substr(start, text.nextLine(start) - start)).substr(0, 10));
        if (!line.empty() && !line.starts_with('%'))
            return line.starts_with("@relation") || line.starts_with("@attribute");
    }
    return false;
}

std::unique_ptr<TableSource> openArff(SourceText text)
{
    return std::make_unique<ArffSource>(std::move(text));
}

} // namespace coppice
