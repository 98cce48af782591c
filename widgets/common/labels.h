#pragma once

#include "core/data/schema.h"

#include <QLabel>
#include <QString>

#include <string_view>

namespace coppice {

inline QString toQt(std::string_view text)
{
    return QString::fromUtf8(text.data(), static_cast<qsizetype>(text.size()));
}

/// Users' text on one line and of a bounded length, for a cell or a caption.
QString oneLine(std::string_view text);

/// The kind of a drag whose data is a column's index, as text.
inline constexpr const char *columnMimeType = "application/x-coppice-column";

QStringList namesOf(const Schema &schema);

/// Users' text for a tooltip, which would otherwise take tags in it for markup.
QString plainTip(const QString &text);

/// Users' text for a button or a menu, which would otherwise take an ampersand for a shortcut.
QString plainCaption(QString text);

/// "1,000", or "3.69" for a fraction of rows.
QString countText(double weight);

/// "1 row", "1,000 rows"
QString rowsText(double weight);

/// A heading's first letter in upper case.
QString sentenceCase(QString text);

enum class TextRole : std::uint8_t { Plain, Muted, Heading, Title };

/// A label that wraps and shows plain text only.
QLabel *makeLabel(TextRole role, const QString &text = {}, const QString &objectName = {});

/// What an empty view shows: what to do next.
QLabel *makeHint(const QString &text);

QFont scaledFont(QFont font, double factor, QFont::Weight weight = QFont::Normal);

/// Gives a widget the two names that tests and screen readers find it by.
template <class Widget>
Widget *named(Widget *widget, const QString &objectName, const QString &accessibleName)
{
    widget->setObjectName(objectName);
    widget->setAccessibleName(accessibleName);
    return widget;
}

} // namespace coppice
