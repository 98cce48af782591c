#include "widgets/common/theme.h"

#include <QApplication>
#include <QIconEngine>
#include <QPainter>
#include <QSvgRenderer>
#include <QToolTip>

#include <array>
#include <cmath>

namespace coppice {
namespace {

class DrawingEngine : public QIconEngine {
public:
    DrawingEngine(QString name, QPalette::ColorRole role) : m_name(std::move(name)), m_role(role) {}

    QIconEngine *clone() const override { return new DrawingEngine(m_name, m_role); }

    void paint(QPainter *painter, const QRect &rect, QIcon::Mode mode, QIcon::State state) override
    {
        painter->drawPixmap(rect, pixmap(rect.size() * painter->device()->devicePixelRatio(), mode, state));
    }

    QPixmap pixmap(const QSize &size, QIcon::Mode mode, QIcon::State /*state*/) override
    {
        QPixmap picture(size);
        picture.fill(Qt::transparent);
        QPainter painter(&picture);
        QSvgRenderer(":/icons/" + m_name + ".svg").render(&painter);
        if (m_role != QPalette::NoRole) {
            const QPalette palette = QApplication::palette();
            painter.setCompositionMode(QPainter::CompositionMode_SourceIn);
            painter.fillRect(picture.rect(), mode == QIcon::Disabled
                                                 ? palette.color(QPalette::Disabled, QPalette::Text)
                                                 : palette.color(m_role));
        }
        return picture;
    }

private:
    QString m_name;
    QPalette::ColorRole m_role;
};

QPalette paletteOf(const QColor &window, const QColor &base, const QColor &text, const QColor &accent,
                   const QColor &onAccent)
{
    QPalette palette(mixed(window, base, 0.6), window);
    palette.setColor(QPalette::Base, base);
    palette.setColor(QPalette::AlternateBase, mixed(base, text, 0.025));
    palette.setColor(QPalette::ToolTipBase, base);
    palette.setColor(QPalette::Mid, mixed(window, text, 0.16));
    palette.setColor(QPalette::Midlight, mixed(window, text, 0.07));
    palette.setColor(QPalette::Highlight, accent);
    palette.setColor(QPalette::Link, accent);
    palette.setColor(QPalette::LinkVisited, accent);
    palette.setColor(QPalette::HighlightedText, onAccent);
    palette.setColor(QPalette::PlaceholderText, mixed(text, base, 0.36));
    for (const auto role :
         {QPalette::Text, QPalette::WindowText, QPalette::ButtonText, QPalette::ToolTipText}) {
        palette.setColor(role, text);
        palette.setColor(QPalette::Disabled, role, mixed(text, window, 0.58));
    }
    palette.setColor(QPalette::Disabled, QPalette::Base, window);
    return palette;
}

QPalette darkPalette()
{
    return paletteOf(0x2A2D2F, 0x1D1F21, 0xE6E8E7, 0x56B896, 0x0E1A15);
}

constexpr const char *styleSheet = R"(
QToolBar { border: none; spacing: 4px; padding: 3px 6px; }
QToolBar#mainToolBar { border-bottom: 1px solid palette(mid); }
QStatusBar { border-top: 1px solid palette(mid); }
QStatusBar::item { border: none; }
QMainWindow::separator, QSplitter::handle { background: palette(mid); width: 1px; height: 1px; }
QTabWidget::pane { border: none; border-top: 1px solid palette(mid); }
QTabBar::tab { background: transparent; border: none; border-bottom: 2px solid transparent; padding: 6px 16px; }
QTabBar::tab:selected { border-bottom-color: palette(highlight); }
QTabBar::tab:hover, QTabBar::tab:focus { background: palette(midlight); }
QToolButton::menu-indicator { image: none; }
QDialogButtonBox { dialogbuttonbox-buttons-have-icons: 0; }
QAbstractButton[primary="true"] { background: palette(highlight); color: palette(highlighted-text); font-weight: 600;
                                  border: 1px solid palette(highlight); border-radius: 5px; padding: 2px 12px; }
QAbstractButton[primary="true"]:hover, QAbstractButton[primary="true"]:focus { border-color: palette(text); }
QAbstractButton[primary="true"]:disabled { background: palette(midlight); color: gray; border-color: palette(mid); }
QFrame[card="true"] { background: palette(base); border: 1px solid palette(mid); border-radius: 7px; }
)";

// Fusion outlines these in a darker shade, which a dark window swallows.
constexpr const char *darkStyleSheet = R"(
QToolButton:checked { background: palette(mid); border: 1px solid palette(highlight); border-radius: 3px; }
QMenu, QComboBox QAbstractItemView { border: 1px solid gray; }
QMenu::separator { background: palette(mid); height: 1px; margin: 3px 6px; }
QMenu::item:selected { background: palette(highlight); color: palette(highlighted-text); }
QTableWidget { gridline-color: palette(mid); }
QCheckBox::indicator:unchecked, QAbstractItemView::indicator:unchecked { border: 1px solid gray; border-radius: 2px; width: 12px; height: 12px; }
QSlider::groove:horizontal { background: gray; height: 2px; }
QSlider::handle:horizontal { background: palette(highlight); width: 12px; margin: -5px 0; border-radius: 6px; }
)";

} // namespace

QPalette lightPalette()
{
    return paletteOf(0xF4F5F3, Qt::white, 0x1E2422, 0x23735A, Qt::white);
}

void applyTheme(Theme theme)
{
    static const bool desktopIsDark = [] {
        const bool dark = isDark(QApplication::palette());
        QApplication::setStyle("Fusion");
        // Only where no desktop has chosen a font.
        if (QFont font = QApplication::font(); font.family() == "Sans Serif") {
            font.setFamilies({"Inter", font.family()});
            QApplication::setFont(font);
        }
        return dark;
    }();
    const QPalette palette =
        theme == Theme::Dark || (theme == Theme::System && desktopIsDark) ? darkPalette() : lightPalette();
    QApplication::setPalette(palette);
    QToolTip::setPalette(palette);
    qApp->setStyleSheet(QString(styleSheet) + (isDark(palette) ? darkStyleSheet : ""));
}

bool isDark(const QPalette &palette)
{
    return palette.color(QPalette::Base).lightness() < 128;
}

QColor mixed(const QColor &from, const QColor &to, double share)
{
    const auto mix = [share](int a, int b) { return qRound(a + (b - a) * share); };
    return {mix(from.red(), to.red()), mix(from.green(), to.green()), mix(from.blue(), to.blue())};
}

QColor mutedText(const QPalette &palette)
{
    return palette.color(QPalette::PlaceholderText);
}

QColor warningColour(const QPalette &palette)
{
    return mixed(QColor(0xD5, 0x5E, 0x00), palette.color(QPalette::Text), 0.2);
}

QColor lineColour(const QPalette &palette)
{
    return mixed(palette.color(QPalette::Base), palette.color(QPalette::Text), 0.26);
}

QColor classColour(std::size_t label)
{
    // Okabe and Ito's palette, then some of Paul Tol's, then hues a golden angle apart.
    constexpr std::array<QRgb, 12> safe{0x0072B2, 0xE69F00, 0x009E73, 0xCC79A7, 0x56B4E9, 0xD55E00,
                                        0xDDCC44, 0x6B5BC9, 0x999933, 0xA0336B, 0x44AA99, 0x8C8C8C};
    if (label < safe.size())
        return safe.at(label);
    const double hue = std::fmod(static_cast<double>(label) * 0.381966, 1);
    return QColor::fromHslF(static_cast<float>(hue), 0.5F, label % 2 == 0 ? 0.45F : 0.65F).toRgb();
}

QIcon themedIcon(const QString &name, QPalette::ColorRole role)
{
    return QIcon(new DrawingEngine(name, role));
}

QIcon applicationIcon()
{
    return themedIcon("coppice", QPalette::NoRole);
}

} // namespace coppice
