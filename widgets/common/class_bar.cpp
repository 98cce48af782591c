#include "widgets/common/class_bar.h"

#include "widgets/common/labels.h"
#include "widgets/common/theme.h"

#include <QPainter>

#include <numeric>

namespace coppice {
namespace {

constexpr int legendLines = 2;

} // namespace

void paintClassBar(QPainter &painter, const QRectF &rect, std::span<const double> weights)
{
    const double total = std::accumulate(weights.begin(), weights.end(), 0.0);
    double left = rect.left();
    for (std::size_t label = 0; label < weights.size(); ++label) {
        if (weights[label] <= 0)
            continue;
        const double width = rect.width() * weights[label] / total;
        painter.fillRect(QRectF(left, rect.top(), width, rect.height()), classColour(label));
        left += width;
    }
}

void paintClassMark(QPainter &painter, const QRectF &rect, std::size_t label, const QColor &colour)
{
    static const std::array<QPolygonF, 4> polygons{
        QPolygonF{{0.5, 0}, {1, 0.95}, {0, 0.95}}, QPolygonF(QRectF(0.08, 0.08, 0.84, 0.84)),
        QPolygonF{{0.5, 0}, {1, 0.5}, {0.5, 1}, {0, 0.5}}, QPolygonF{{0, 0.05}, {1, 0.05}, {0.5, 1}}};
    painter.save();
    painter.setRenderHint(QPainter::Antialiasing);
    painter.setPen(Qt::NoPen);
    painter.setBrush(colour);
    painter.translate(rect.topLeft());
    painter.scale(rect.width(), rect.height());
    if (const std::size_t shape = label % (polygons.size() + 1); shape == 0)
        painter.drawEllipse(QRectF(0.03, 0.03, 0.94, 0.94));
    else
        painter.drawPolygon(polygons.at(shape - 1));
    painter.restore();
}

ClassLegend::ClassLegend(QWidget *parent) : QWidget(parent)
{
    named(this, "classLegend", tr("The classes' colours"));
    QSizePolicy policy(QSizePolicy::Ignored, QSizePolicy::Preferred);
    policy.setHeightForWidth(true);
    setSizePolicy(policy);
}

void ClassLegend::setClasses(const Attribute &classAttribute)
{
    constexpr std::size_t mostShown = 200;
    m_names.clear();
    for (LabelIndex label = 0; label < std::min(classAttribute.labels.size(), mostShown); ++label)
        m_names.append(oneLine(classAttribute.label(label)));
    setVisible(!m_names.isEmpty());
    updateGeometry();
    update();
}

int ClassLegend::heightForWidth(int width) const
{
    return paintNames(nullptr, font(), m_names, width, legendLines);
}

int ClassLegend::paintNames(QPainter *painter, const QFont &font, const QStringList &names, int width,
                            int mostLines, bool showsMarks)
{
    constexpr int margin = 10;
    constexpr int swatch = 9;
    const QFontMetrics metrics(font);
    const int lineHeight = metrics.height() + 2;
    QPoint at(margin, 4);
    int lines = 1;
    for (qsizetype label = 0; label < names.size(); ++label) {
        const QString name = metrics.elidedText(names[label], Qt::ElideRight, 160);
        const int length = swatch + 4 + metrics.horizontalAdvance(name);
        if (at.x() > margin && at.x() + length > width - 2 * margin) {
            if (lines == mostLines) {
                if (painter)
                    painter->drawText(at + QPoint(0, metrics.ascent()), "…");
                break;
            }
            ++lines;
            at = {margin, at.y() + lineHeight};
        }
        if (painter) {
            const QRect place(at.x(), at.y() + (metrics.height() - swatch) / 2, swatch, swatch);
            if (showsMarks)
                paintClassMark(*painter, place, label, classColour(label));
            else
                painter->fillRect(place, classColour(label));
            painter->drawText(at + QPoint(swatch + 4, metrics.ascent()), name);
        }
        at.rx() += length + 11;
    }
    return lines * lineHeight + 6;
}

void ClassLegend::paintEvent(QPaintEvent * /*event*/)
{
    QPainter painter(this);
    paintNames(&painter, font(), m_names, width(), legendLines, m_showsMarks);
}

} // namespace coppice
