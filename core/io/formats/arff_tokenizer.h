#pragma once

#include "core/io/source_text.h"

#include <array>
#include <deque>

namespace coppice {

/// Splits ARFF into words. Commas count as white space, and a comment ends its line.
class ArffTokenizer {
public:
    enum class Kind : std::uint8_t { Word, Quoted, OpenBrace, CloseBrace, LineEnd };

    struct Token {
        Kind kind;
        std::string_view text;

        bool isText() const { return kind == Kind::Word || kind == Kind::Quoted; }
    };

    ArffTokenizer(const SourceText &source, std::size_t offset)
        : m_source(source),
          m_at(source.text().data() + offset),
          m_end(source.text().data() + source.text().size())
    {
    }

    std::size_t offset() const { return static_cast<std::size_t>(m_at - m_source.text().data()); }
    bool atEnd() const { return m_at == m_end; }

    /// Stays at a line's end until nextLine is called.
    Token next()
    {
        // The text ends with a null, which is of neither kind, so these loops need no other limit.
        while (kindOf(*m_at) == Byte::Space)
            ++m_at;
        const char *const start = m_at;
        if (kindOf(*m_at) != Byte::Plain)
            return nextOther();
        while (kindOf(*m_at) >= Byte::Quote)
            ++m_at;
        return {Kind::Word, {start, m_at}};
    }

    /// Quoted tokens of earlier lines are no longer valid afterwards.
    void nextLine();

private:
    enum class Byte : std::uint8_t { Space, Other, Quote, Plain };

    static constexpr std::array<Byte, 256> byteKinds = [] {
        std::array<Byte, 256> kinds{};
        for (std::size_t byte = ' ' + 1; byte < kinds.size(); ++byte)
            kinds[byte] = Byte::Plain;
        kinds[','] = Byte::Space;
        kinds['\''] = kinds['"'] = Byte::Quote;
        kinds['\0'] = kinds['\n'] = kinds['\r'] = kinds['%'] = kinds['{'] = kinds['}'] = Byte::Other;
        return kinds;
    }();

    static Byte kindOf(char byte) { return byteKinds[static_cast<unsigned char>(byte)]; }

    Token nextOther();
    std::string_view takeQuoted();

    const SourceText &m_source;
    const char *m_at;
    const char *m_end;
    std::deque<std::string> m_unescaped;
};

} // namespace coppice
