#include "widgets/plots/chart_plot.h"

#include "widgets/common/labels.h"
#include "widgets/common/theme.h"

#include <QColor>
#include <QFontMetricsF>
#include <QPalette>
#include <QPen>
#include <QPointF>
#include <QRectF>
#include <QSharedPointer>
#include <QSizeF>
#include <QStringList>
#include <QVector>

#include <algorithm>

namespace coppice {

ChartPlot::ChartPlot(const QString &objectName, const QString &name, QWidget *parent)
    : Plot(parent), m_bars(new QCPBarsGroup(this))
{
    named(this, objectName, name);
    setMinimumHeight(170);
    axisRect()->setMinimumMargins({8, 8, 16, 2});
    m_bars->setSpacing(1);
    // Above the plot, where it hides nothing.
    plotLayout()->insertRow(0);
    auto *head = new QCPLayoutGrid;
    plotLayout()->addElement(0, 0, head);
    head->addElement(0, 0, legend);
    head->addElement(0, 1, new QCPLayoutElement(this));
    head->setColumnStretchFactor(0, 0.001);
    legend->setColumnSpacing(14);
    plotLayout()->setRowStretchFactor(0, 0.001);
    plotLayout()->setRowSpacing(0);
    legend->setFillOrder(QCPLayoutGrid::foColumnsFirst);
    legend->setWrap(4);
    legend->setBorderPen(Qt::NoPen);
    legend->setBrush(Qt::NoBrush);
    legend->setFont(font());
    legend->setIconSize(20, 12);
    legend->setMargins({48, 4, 4, 0});
    setAutoAddPlottableToLegend(false);
}

void ChartPlot::setChart(Chart chart)
{
    m_chart = std::move(chart);
    setAccessibleDescription(tr("%1 against %2").arg(toQt(m_chart.yLabel), toQt(m_chart.xLabel)));
    drawChart();
}

void ChartPlot::changeEvent(QEvent *event)
{
    Plot::changeEvent(event);
    if (event->type() == QEvent::PaletteChange)
        drawChart();
}

void ChartPlot::resizeEvent(QResizeEvent *event)
{
    Plot::resizeEvent(event);
    drawChart();
}

void ChartPlot::drawChart()
{
    clearPlottables();
    for (const Chart::Series &series : m_chart.series) {
        QCPAbstractPlottable *drawn = addSeries(series);
        drawn->setName(
            fontMetrics().elidedText(oneLine(series.name), Qt::ElideRight, std::max(width() / 4, 130)));
        if (!series.name.empty() && !series.points.empty())
            drawn->addToLegend();
        addWhiskers(series, drawn);
    }
    legend->setVisible(legend->itemCount() > 0);
    legend->setTextColor(palette().color(QPalette::Text));
    setUpAxes();
    namePoints();
    replot(rpQueuedReplot);
}

QCPAbstractPlottable *ChartPlot::addSeries(const Chart::Series &series)
{
    using enum Chart::Series::Style;
    QVector<double> xs;
    QVector<double> ys;
    for (const Chart::Point &point : series.points) {
        xs << point.x;
        ys << point.y;
    }
    QColor colour = classColour(series.colour);
    if (series.style == Bars) {
        auto *drawn = new QCPBars(xAxis, yAxis);
        drawn->setData(xs, ys, true);
        drawn->setWidth(0.7 / static_cast<double>(m_chart.series.size()));
        drawn->setPen(Qt::NoPen);
        drawn->setBrush(colour);
        drawn->setBarsGroup(m_bars);
        return drawn;
    }
    // A curve joins its points in their own order, which a graph would not.
    auto *drawn = new QCPCurve(xAxis, yAxis);
    drawn->setData(xs, ys);
    drawn->setPen(series.style == Guide ? QPen(mutedText(palette()), 1, Qt::DashLine) : QPen(colour, 2));
    if (series.style == Dots || series.style == Mark)
        drawn->setLineStyle(QCPCurve::lsNone);
    const bool areMany = xs.size() > 100;
    colour.setAlpha(areMany ? 130 : 255);
    if (series.style == Mark)
        drawn->setScatterStyle(
            {QCPScatterStyle::ssCircle, QPen(palette().color(QPalette::Text), 2), palette().base(), 9});
    else if (series.style == Dots || series.style == LineWithDots)
        drawn->setScatterStyle({series.colour % 2 == 0 || series.style != Dots ? QCPScatterStyle::ssCircle
                                                                               : QCPScatterStyle::ssSquare,
                                QPen(colour), colour, areMany ? 4.0 : 7.0});
    return drawn;
}

void ChartPlot::addWhiskers(const Chart::Series &series, QCPAbstractPlottable *drawn)
{
    if (std::ranges::none_of(series.points, [](const Chart::Point &point) { return point.low < point.high; }))
        return;
    auto *whiskers = new QCPErrorBars(xAxis, yAxis);
    whiskers->setDataPlottable(drawn);
    whiskers->setPen(mixed(palette().color(QPalette::Base), classColour(series.colour), 0.85));
    for (const Chart::Point &point : series.points)
        whiskers->addData(point.low < point.high ? point.y - point.low : 0,
                          point.low < point.high ? point.high - point.y : 0);
}

void ChartPlot::setUpAxes()
{
    xAxis->setLabel(oneLine(m_chart.xLabel));
    yAxis->setLabel(oneLine(m_chart.yLabel));
    xAxis->setScaleType(m_chart.isLogarithmicX ? QCPAxis::stLogarithmic : QCPAxis::stLinear);
    setTicksFor(xAxis, {.type = m_chart.hasDatesAsX ? ColumnType::Date : ColumnType::Numeric});
    setTicksFor(yAxis, {});
    rescaleAxes();
    if (m_chart.isLogarithmicX)
        xAxis->setRange(xAxis->range().lower / 1.6, xAxis->range().upper * 1.6);
    else
        xAxis->scaleRange(1.05);
    yAxis->scaleRange(1.1);
    if (m_chart.isLogarithmicX)
        xAxis->setTicker(QSharedPointer<QCPAxisTickerLog>::create());
    if (m_chart.xTicks.empty())
        return;
    QStringList ticks;
    for (const std::string &tick : m_chart.xTicks)
        ticks << oneLine(tick);
    setTicks(xAxis, ticks);
    xAxis->setRange(-0.5, static_cast<double>(ticks.size()) - 0.5);
}

/// Each name takes the first free side of its point, and is left out if there is none.
void ChartPlot::namePoints()
{
    clearItems();
    const QFontMetricsF metrics(scaledFont(font(), 0.88));
    std::vector<QRectF> taken;
    const auto placeOf = [this](const Chart::Point &point) {
        return QPointF(xAxis->coordToPixel(point.x), yAxis->coordToPixel(point.y));
    };
    std::vector<const Chart::Point *> points;
    for (const Chart::Series &series : m_chart.series)
        for (const Chart::Point &point : series.points)
            if (!point.name.empty())
                points.push_back(&point);
    if (points.empty())
        return;
    replot();
    taken.reserve(2 * points.size());
    for (const Chart::Point *point : points)
        taken.emplace_back(placeOf(*point) - QPointF(4, 4), QSizeF(8, 8));
    for (const Chart::Point *point : points) {
        const QString name = metrics.elidedText(oneLine(point->name), Qt::ElideRight, 140);
        const QPointF at = placeOf(*point);
        QRectF box(0, 0, metrics.horizontalAdvance(name), metrics.height() - 2);
        for (const QPointF way : {QPointF(1, 0), QPointF(-1, 0), QPointF(0, -1), QPointF(0, 1)}) {
            box.moveCenter(at + QPointF(way.x() * (box.width() / 2 + 7), way.y() * (box.height() / 2 + 5)));
            if (!QRectF(axisRect()->rect()).contains(box) ||
                std::ranges::any_of(taken, [&](const QRectF &other) { return other.intersects(box); }))
                continue;
            auto *text = new QCPItemText(this);
            text->setText(name);
            text->setFont(scaledFont(font(), 0.88));
            text->setColor(mutedText(palette()));
            text->position->setPixelPosition(box.center());
            taken.push_back(box);
            break;
        }
    }
}

} // namespace coppice
