#include "core/io/formats/arff_tokenizer.h"

#include <QString>

#include <charconv>

namespace coppice {
namespace {

/// Takes the character code that follows a backslash: up to three octal digits, or u and four hexadecimal
/// ones.
std::optional<char16_t> takeCharacterCode(std::string_view &text)
{
    const bool isUnicode = text.starts_with('u');
    const std::string_view digits = isUnicode ? text.substr(1, 4) : text.substr(0, 3);
    std::uint16_t code = 0;
    const auto [end, problem] = std::from_chars(digits.begin(), digits.end(), code, isUnicode ? 16 : 8);
    if (problem != std::errc() || (isUnicode && end - digits.begin() != 4))
        return std::nullopt;
    text = {end, text.end()};
    return code;
}

std::string unescape(std::string_view text)
{
    constexpr std::string_view letters = "abfnrtv";
    constexpr std::string_view controls = "\a\b\f\n\r\t\v";
    std::string plain;
    QString codes; // Gathered, since one character may take two.
    while (!text.empty()) {
        const bool isEscaped = text.front() == '\\';
        text.remove_prefix(isEscaped ? 1 : 0);
        if (const auto code = isEscaped ? takeCharacterCode(text) : std::nullopt) {
            codes += QChar(*code);
            continue;
        }
        if (!codes.isEmpty())
            plain += std::exchange(codes, {}).toStdString();
        const std::size_t control = isEscaped ? letters.find(text.front()) : std::string_view::npos;
        plain += control == std::string_view::npos ? text.front() : controls[control];
        text.remove_prefix(1);
    }
    return plain + codes.toStdString();
}

} // namespace

void ArffTokenizer::nextLine()
{
    m_at = m_source.text().data() + m_source.nextLine(offset());
    if (!m_unescaped.empty())
        m_unescaped.clear();
}

ArffTokenizer::Token ArffTokenizer::nextOther()
{
    if (kindOf(*m_at) == Byte::Quote)
        return {Kind::Quoted, takeQuoted()};
    if (*m_at == '{' || *m_at == '}') {
        const std::string_view brace(m_at++, 1);
        return {brace == "{" ? Kind::OpenBrace : Kind::CloseBrace, brace};
    }
    if (*m_at == '\0' && !atEnd())
        m_source.fail(offset(), "there is a null byte, so the file is damaged or is not text.");
    return {Kind::LineEnd, {}};
}

std::string_view ArffTokenizer::takeQuoted()
{
    const std::size_t opening = offset();
    const char quote = *m_at++;
    const char *const start = m_at;
    bool hasEscapes = false;
    for (bool isEscaped = false; atEnd() || isEscaped || *m_at != quote; ++m_at) {
        if (atEnd() || isLineEnd(*m_at))
            m_source.fail(opening, "a quote is opened and never closed.");
        isEscaped = !isEscaped && *m_at == '\\';
        hasEscapes = hasEscapes || isEscaped;
    }
    const std::string_view text(start, m_at++);
    return hasEscapes ? m_unescaped.emplace_back(unescape(text)) : text;
}

} // namespace coppice
