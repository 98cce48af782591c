#include "core/io/source_text.h"

#include "core/support/text.h"

#include <QStringDecoder>

#include <fmt/format.h>

#include <algorithm>

namespace coppice {
namespace {

bool isValidUtf8(std::string_view text)
{
    return QByteArrayView(text).isValidUtf8();
}

} // namespace

SourceText::SourceText(std::string name, FileBytes bytes, const std::string &encoding)
    : m_name(std::move(name)), m_bytes(std::move(bytes)), m_text(m_bytes.view())
{
    if (const auto marked = QStringConverter::encodingForData(m_text))
        m_encoding = QStringConverter::nameForEncoding(*marked);
    else if (!encoding.empty())
        m_encoding = encoding;

    if (QStringConverter::encodingForName(m_encoding.c_str()) != QStringConverter::Utf8) {
        QStringDecoder decoder(m_encoding.c_str());
        if (!decoder.isValid())
            throw UsageError(fmt::format("There is no encoding called {}.", inQuotes(m_encoding)));
        const QString decoded = decoder(m_text);
        m_bytes.requireWhole();
        m_bytes = decoded.toStdString();
        if (decoder.hasError())
            failOnEncoding(m_name);
    }
    if (constexpr std::string_view mark = "\xEF\xBB\xBF"; m_bytes.view().starts_with(mark))
        m_bytes.skip(mark.size());
    m_text = m_bytes.view();
    if (const std::size_t null = text().substr(0, 4096).find('\0'); null != std::string_view::npos)
        failOnEncoding(placeOf(null));
    if (trimmed(m_text).empty())
        throw ReadError(m_name + " is empty.");
    for (std::size_t from = 0, to = 0; from < m_text.size() && !m_needsChecks; from = to) {
        to = nextLine(from + (1 << 20));
        m_needsChecks = !isValidUtf8(m_text.substr(from, to - from));
        release(from, to);
    }
}

std::string SourceText::placeOf(std::size_t offset) const
{
    // Whatever is wrong at this place may only follow from that.
    m_bytes.requireWhole();
    return fmt::format("{}, line {}", m_name, countLines(0, offset));
}

void SourceText::fail(std::size_t offset, std::string_view cause, std::vector<Remedy> remedies) const
{
    throw ReadError(fmt::format("{}: {}", placeOf(offset), cause), std::move(remedies));
}

void SourceText::check(std::span<const std::string_view> cells, std::size_t offset) const
{
    if (!m_needsChecks && m_text.size() <= limits::bytesInCell)
        return;
    for (const std::string_view cell : cells) {
        if (cell.size() > limits::bytesInCell)
            fail(offset, fmt::format("a cell is longer than the limit of {} MB.", limits::bytesInCell >> 20));
        if (m_needsChecks && !isValidUtf8(cell))
            failOnEncoding(placeOf(offset));
    }
}

void SourceText::checkColumnCount(std::size_t columns, std::size_t offset) const
{
    if (columns > limits::columns)
        fail(offset, "there are more than the limit of " + counted(limits::columns, "column") + ".");
}

void SourceText::failOnEncoding(const std::string &place) const
{
    std::vector<Remedy> remedies;
    for (const std::string other : {"windows-1252", "UTF-16LE"})
        remedies.push_back(
            {"Read it as " + other, [other](ReadOptions &options) { options.encoding = other; }});
    throw ReadError(
        fmt::format("{}: this is not text in the encoding {}. If it is a table, name the encoding that "
                    "it was saved in.",
                    place, m_encoding),
        remedies);
}

std::size_t SourceText::nextLine(std::size_t offset) const
{
    while (offset < m_text.size() && !isLineEnd(m_text[offset]))
        ++offset;
    if (offset >= m_text.size())
        return m_text.size();
    return offset + (text().substr(offset, 2) == "\r\n" ? 2 : 1);
}

std::size_t SourceText::blockSize(std::size_t columns)
{
    return std::clamp<std::size_t>(columns << 10, 1 << 17, 1 << 23);
}

std::vector<std::size_t> SourceText::blocksOfLines(std::size_t start, std::size_t columns) const
{
    std::vector<std::size_t> starts;
    for (; start < m_text.size(); start = nextLine(start + blockSize(columns))) {
        release(starts.empty() ? start : starts.back(), start);
        starts.push_back(start);
    }
    starts.push_back(m_text.size());
    return starts;
}

std::size_t SourceText::countLines(std::size_t from, std::size_t to) const
{
    const std::string_view part = text().substr(from, to - from);
    std::size_t lines = 1;
    for (const char end : {'\n', '\r'})
        for (std::size_t at = part.find(end); at != std::string_view::npos; at = part.find(end, at + 1))
            lines += end == '\r' && m_text.substr(from + at + 1, 1) == "\n" ? 0 : 1;
    return lines;
}

} // namespace coppice
