#include "core/io/columns/known_labels.h"

#include <QString>

namespace coppice {

std::string appearanceOf(std::string_view text)
{
    if (std::ranges::all_of(text, [](char byte) { return static_cast<unsigned char>(byte) < 0x80; }))
        return std::string(text);
    return QString::fromUtf8(QByteArrayView(text))
        .normalized(QString::NormalizationForm_C)
        .remove(QChar(0x200B))
        .remove(QChar(QChar::ByteOrderMark))
        .toStdString();
}

std::string caseFolded(const std::string &text)
{
    return QString::fromStdString(text).toCaseFolded().toStdString();
}

KnownLabels::KnownLabels(const Attribute &attribute) : m_ignoresCase(attribute.spelling.ignoresCase)
{
    attribute.labels.forEach([&](const Label &label) {
        const LabelIndex index = m_exact.add(label.text);
        if (std::string key = keyOf(label.text); key != label.text)
            m_byKey.try_emplace(std::move(key), index);
    });
}

LabelIndex KnownLabels::findAlike(std::string_view cell) const
{
    const std::string key = keyOf(cell);
    const auto found = m_byKey.find(key);
    return found == m_byKey.end() ? m_exact.find(key) : found->second;
}

std::string KnownLabels::keyOf(std::string_view text) const
{
    return m_ignoresCase ? caseFolded(appearanceOf(text)) : appearanceOf(text);
}

} // namespace coppice
