#pragma once

#include <QColor>
#include <QIcon>
#include <QPalette>

#include <cstdint>

namespace coppice {

enum class Theme : std::uint8_t { System, Light, Dark };

/// Sets the application's style, palette and font.
void applyTheme(Theme theme);

QPalette lightPalette();
bool isDark(const QPalette &palette);

/// `share` of the way from one colour to the other.
QColor mixed(const QColor &from, const QColor &to, double share);

QColor mutedText(const QPalette &palette);
QColor warningColour(const QPalette &palette);
QColor lineColour(const QPalette &palette);

/// The same for a class in every view. The first twelve can be told apart by colour-blind users.
QColor classColour(std::size_t label);

/// A line drawing from resources/icons, in the colour of the text round it.
QIcon themedIcon(const QString &name, QPalette::ColorRole role = QPalette::WindowText);
QIcon applicationIcon();

} // namespace coppice
