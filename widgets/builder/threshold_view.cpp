#include "widgets/builder/threshold_view.h"

#include "core/edits/row_tests.h"
#include "core/support/text.h"
#include "widgets/common/labels.h"
#include "widgets/common/theme.h"

#include <QPainter>
#include <QPen>
#include <QPointF>
#include <QPolygonF>
#include <QRectF>

#include <algorithm>
#include <cmath>
#include <utility>

namespace coppice {
namespace {

constexpr double sideMargin = 6;
constexpr double grip = 6;

} // namespace

ThresholdView::ThresholdView(QWidget *parent) : QWidget(parent)
{
    named(this, "thresholdView", tr("The classes along the attribute, and its cuts"));
    setFixedHeight(132);
    setFocusPolicy(Qt::StrongFocus);
    setCursor(Qt::SplitHCursor);
    setToolTip(tr("Drag a cut. Double-click to add one, or to take one away."));
}

void ThresholdView::setColumn(Histogram histogram, CutCurve curve, Attribute attribute)
{
    m_histogram = std::move(histogram);
    m_curve = std::move(curve);
    m_attribute = std::move(attribute);
}

void ThresholdView::setCuts(std::vector<double> cuts)
{
    m_cuts = std::move(cuts);
    m_held = m_held < m_cuts.size() ? m_held : 0;
    update();
}

double ThresholdView::pixelOf(double value) const
{
    const double low = m_histogram.bins.front().low;
    return sideMargin + (width() - 2 * sideMargin) * (value - low) / (m_histogram.bins.back().high - low);
}

/// The nearest of the cuts that the curve has scored.
double ThresholdView::valueAt(double pixel) const
{
    return std::ranges::min(
               m_curve.points, {},
               [&](const CutCurve::Point &point) { return std::abs(pixelOf(point.threshold) - pixel); })
        .threshold;
}

void ThresholdView::paintEvent(QPaintEvent * /*event*/)
{
    QPainter painter(this);
    painter.fillRect(rect(), palette().base());
    if (m_curve.points.empty())
        return;
    const double floor = height() - fontMetrics().height() - 2;
    const double curveFloor = 0.4 * floor;
    const double tallest = std::ranges::max(m_histogram.bins, {}, &HistogramBin::total).total();
    for (const HistogramBin &bin : m_histogram.bins) {
        double top = floor;
        for (std::size_t series = 0; series < bin.weights.size(); ++series) {
            const double tall = (floor - curveFloor - 4) * bin.weights[series] / tallest;
            top -= tall;
            painter.fillRect(
                QRectF(pixelOf(bin.low), top, std::max(pixelOf(bin.high) - pixelOf(bin.low) - 1, 1.0), tall),
                classColour(series));
        }
    }
    painter.setRenderHint(QPainter::Antialiasing);
    const double highest =
        std::max(std::ranges::max(m_curve.points, {}, &CutCurve::Point::score).score, 1e-12);
    QPolygonF curve;
    for (const CutCurve::Point &point : m_curve.points)
        curve << QPointF(pixelOf(point.threshold), curveFloor - (curveFloor - 6) * point.score / highest);
    painter.setPen(QPen(palette().highlight(), 1.6));
    painter.drawPolyline(curve);

    painter.setPen(mutedText(palette()));
    const auto textOf = [this](double value) {
        return m_attribute.type == ColumnType::Date ? toQt(m_attribute.textOf(value)).left(10)
                                                    : toQt(readableText(value));
    };
    const QRectF axis(sideMargin, floor + 1, width() - 2 * sideMargin, fontMetrics().height());
    painter.drawText(axis, Qt::AlignLeft, textOf(m_histogram.bins.front().low));
    painter.drawText(axis, Qt::AlignRight, textOf(m_histogram.bins.back().high));
    painter.setBrush(palette().text());
    for (std::size_t cut = 0; cut < m_cuts.size(); ++cut) {
        const double x = pixelOf(m_cuts[cut]);
        painter.setPen(QPen(palette().text(), cut == m_held && hasFocus() ? 2.2 : 1.3));
        painter.drawLine(QPointF(x, 2), QPointF(x, floor));
        painter.drawEllipse(QPointF(x, curveFloor + 2), 3.5, 3.5);
    }
}

void ThresholdView::moveCut(double value)
{
    // A cut stays between its neighbours.
    if (value == m_cuts[m_held] || (m_held > 0 && value <= m_cuts[m_held - 1]) ||
        (m_held + 1 < m_cuts.size() && value >= m_cuts[m_held + 1]))
        return;
    m_cuts[m_held] = value;
    m_hasMoved = true;
    update();
    emit moved();
}

void ThresholdView::mousePressEvent(QMouseEvent *event)
{
    const auto distanceOf = [&](double cut) { return std::abs(pixelOf(cut) - event->position().x()); };
    if (!m_curve.points.empty())
        m_held = static_cast<std::size_t>(std::ranges::min_element(m_cuts, {}, distanceOf) - m_cuts.begin());
    m_hasMoved = false;
    update();
}

void ThresholdView::mouseMoveEvent(QMouseEvent *event)
{
    if (!m_curve.points.empty() && m_held < m_cuts.size())
        moveCut(valueAt(event->position().x()));
}

void ThresholdView::mouseReleaseEvent(QMouseEvent * /*event*/)
{
    if (std::exchange(m_hasMoved, false))
        emit released();
}

void ThresholdView::mouseDoubleClickEvent(QMouseEvent *event)
{
    if (m_curve.points.empty() || m_cuts.empty())
        return;
    const double value = valueAt(event->position().x());
    if (std::abs(pixelOf(m_cuts[m_held]) - event->position().x()) <= grip && m_cuts.size() > 1)
        m_cuts.erase(m_cuts.begin() + static_cast<std::ptrdiff_t>(std::exchange(m_held, 0)));
    else if (std::ranges::count(m_cuts, value) == 0)
        m_cuts.insert(std::ranges::upper_bound(m_cuts, value), value);
    m_hasMoved = true;
    update();
    emit moved();
}

void ThresholdView::keyPressEvent(QKeyEvent *event)
{
    if ((event->key() != Qt::Key_Left && event->key() != Qt::Key_Right) || m_curve.points.empty() ||
        m_cuts.empty()) {
        QWidget::keyPressEvent(event);
        return;
    }
    const auto &points = m_curve.points;
    const auto next = std::ranges::upper_bound(points, m_cuts[m_held], {}, &CutCurve::Point::threshold);
    const auto same = std::ranges::lower_bound(points, m_cuts[m_held], {}, &CutCurve::Point::threshold);
    if (event->key() == Qt::Key_Right && next != points.end())
        moveCut(next->threshold);
    else if (event->key() == Qt::Key_Left && same != points.begin())
        moveCut(std::prev(same)->threshold);
}

} // namespace coppice
