#pragma once

#include <QChar>
#include <QFont>
#include <QFontMetricsF>
#include <QHash>
#include <QString>
#include <QStringList>
#include <QStringView>

#include <cmath>

namespace coppice {

/// Measures text by adding up its characters, since shaping every caption of a large model takes seconds.
class TextRuler {
public:
    explicit TextRuler(const QFont &font) : m_metrics(font) {}

    double widthOf(const QString &text)
    {
        double width = 0;
        for (const QChar character : text) {
            if (character.isSurrogate())
                return m_metrics.horizontalAdvance(text);
            double &advance = m_advances[character];
            if (advance == 0)
                advance = m_metrics.horizontalAdvance(character);
            width += advance;
        }
        return width;
    }

    QString fitted(const QString &text, double width)
    {
        return widthOf(text) <= width ? text : m_metrics.elidedText(text, Qt::ElideMiddle, width);
    }

    /// Breaks a long text in two, as near its middle as a space or a joining mark allows.
    QStringList linesOf(const QString &text, double width)
    {
        if (widthOf(text) <= width * 0.75)
            return {text};
        qsizetype best = 0;
        for (qsizetype at = 3; at + 2 < text.size(); ++at)
            if (QStringView(u" /_-").contains(text[at - 1]) && !(text[at - 1] == '-' && text[at].isDigit()) &&
                std::abs(2 * at - text.size()) < std::abs(2 * best - text.size()))
                best = at;
        if (best == 0)
            return {fitted(text, 1.6 * width)};
        return {fitted(text.left(best).trimmed(), 1.4 * width), fitted(text.mid(best), 1.4 * width)};
    }

private:
    QFontMetricsF m_metrics;
    QHash<QChar, double> m_advances;
};

} // namespace coppice
