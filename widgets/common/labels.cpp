#include "widgets/common/labels.h"

#include "core/model/wording.h"

#include <QCoreApplication>

namespace coppice {

QString oneLine(std::string_view text)
{
    constexpr std::size_t longest = 400;
    QString line = toQt(text.substr(0, longest));
    line.replace('\n', QChar(u'↵')).replace('\r', ' ').replace('\t', ' ');
    return text.size() > longest ? line.chopped(1) + u'…' : line;
}

QStringList namesOf(const Schema &schema)
{
    QStringList names;
    for (const Attribute &attribute : schema.attributes)
        names << oneLine(attribute.name);
    return names;
}

QString plainTip(const QString &text)
{
    const QString wrapping = text.size() > 70 ? "pre-wrap" : "pre";
    return text.isEmpty()
               ? text
               : "<p style='white-space:" + wrapping + "'>" + text.left(2000).toHtmlEscaped() + "</p>";
}

QString plainCaption(QString text)
{
    return text.replace('&', "&&");
}

QString countText(double weight)
{
    // Decimals are noise beside large counts.
    const double tenths = weight < 100 ? 10 : 1;
    QString text = toQt(weightText(weight < 10 ? weight : std::round(weight * tenths) / tenths));
    for (qsizetype digits = text.contains('.') ? 0 : text.size(); digits > 3; digits -= 3)
        text.insert(digits - 3, ',');
    return text;
}

QString rowsText(double weight)
{
    const QString count = countText(weight);
    return count == "1" ? QCoreApplication::translate("coppice", "1 row")
                        : QCoreApplication::translate("coppice", "%1 rows").arg(count);
}

QString sentenceCase(QString text)
{
    if (!text.isEmpty() && text.front().unicode() < 0x80)
        text.front() = text.front().toUpper();
    return text;
}

QLabel *makeLabel(TextRole role, const QString &text, const QString &objectName)
{
    auto *label = new QLabel;
    label->setObjectName(objectName);
    label->setTextFormat(Qt::PlainText);
    label->setText(text);
    label->setWordWrap(true);
    label->setMinimumWidth(1); // One long word must not widen the window.
    if (role == TextRole::Muted)
        label->setForegroundRole(QPalette::PlaceholderText);
    if (role == TextRole::Heading || role == TextRole::Title)
        label->setFont(scaledFont(label->font(), role == TextRole::Title ? 1.3 : 1, QFont::DemiBold));
    return label;
}

QLabel *makeHint(const QString &text)
{
    QLabel *hint = makeLabel(TextRole::Muted, text);
    hint->setAlignment(Qt::AlignCenter);
    hint->setMargin(16);
    return hint;
}

QFont scaledFont(QFont font, double factor, QFont::Weight weight)
{
    if (font.pixelSize() > 0)
        font.setPixelSize(qRound(font.pixelSize() * factor));
    else
        font.setPointSizeF(font.pointSizeF() * factor);
    font.setWeight(weight);
    return font;
}

} // namespace coppice
