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
                            int mostLines)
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
            painter->fillRect(at.x(), at.y() + (metrics.height() - swatch) / 2, swatch, swatch,
                              classColour(label));
            painter->drawText(at + QPoint(swatch + 4, metrics.ascent()), name);
        }
        at.rx() += length + 11;
    }
    return lines * lineHeight + 6;
}

void ClassLegend::paintEvent(QPaintEvent * /*event*/)
{
    QPainter painter(this);
    paintNames(&painter, font(), m_names, width(), legendLines);
}

} // namespace coppice
