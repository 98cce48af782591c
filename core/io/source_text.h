#pragma once

#include "core/io/file_bytes.h"
#include "core/io/read_options.h"

#include <algorithm>
#include <span>
#include <string>
#include <string_view>

namespace coppice {

inline bool isLineEnd(char byte)
{
    return byte == '\n' || byte == '\r';
}

/// A file's text as UTF-8. Parsers work with offsets into it, and a line is counted only for a message.
class SourceText {
public:
    /// Decodes by the byte-order mark, or else the named encoding, or else as UTF-8.
    SourceText(std::string name, FileBytes bytes, const std::string &encoding);

    const std::string &name() const { return m_name; }
    std::string_view text() const { return m_text; }

    /// Says that this stretch will not be needed soon.
    void release(std::size_t from, std::size_t to) const { m_bytes.release(from, to); }

    /// "iris.csv, line 14"
    std::string placeOf(std::size_t offset) const;
    [[noreturn]] void fail(std::size_t offset, std::string_view cause,
                           std::vector<Remedy> remedies = {}) const;

    /// Fails if any of these pieces of the text is too long or not valid. Comments are never checked.
    void check(std::span<const std::string_view> cells, std::size_t offset) const;
    void checkColumnCount(std::size_t columns, std::size_t offset) const;

    /// Where the line after the one that holds this offset starts.
    std::size_t nextLine(std::size_t offset) const;

    /// How long a block of whole lines should be for a table this wide, to be read by one thread.
    static std::size_t blockSize(std::size_t columns);

    /// Where each such block starts, and then the end, for a format whose rows are single lines.
    std::vector<std::size_t> blocksOfLines(std::size_t start, std::size_t columns) const;

    /// At least the number of lines between two offsets.
    std::size_t countLines(std::size_t from, std::size_t to) const;

    /// The same for rows that have a separator or a line end after each of their cells.
    std::size_t countRows(std::size_t from, std::size_t to, std::size_t columns) const
    {
        return std::min(countLines(from, to), (to - from) / columns + 1);
    }

private:
    [[noreturn]] void failOnEncoding(const std::string &place) const;

    std::string m_name;
    FileBytes m_bytes;
    std::string_view m_text;
    std::string m_encoding = "UTF-8";
    bool m_needsChecks = false;
};

} // namespace coppice
