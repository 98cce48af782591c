#include "widgets/plots/cut_plot.h"

#include "widgets/common/labels.h"
#include "widgets/common/theme.h"

#include <QColor>
#include <QPalette>
#include <QPen>

#include <algorithm>

namespace coppice {

CutPlot::CutPlot(QWidget *parent) : Plot(parent)
{
    named(this, "cutPlot", tr("The measure against the threshold"));
    setFixedHeight(130);
    axisRect()->setMinimumMargins({4, 8, 14, 2});
    yAxis->ticker()->setTickCount(3);
    yAxis->setLabelFont(yAxis->tickLabelFont());
    addGraph();
    addGraph()->setLineStyle(QCPGraph::lsImpulse);
}

void CutPlot::showCurve(const CutCurve &curve, const Attribute &attribute)
{
    const QColor accent = palette().color(QPalette::Highlight);
    graph(0)->data()->clear();
    double highest = 1e-9;
    for (const CutCurve::Point &point : curve.points) {
        graph(0)->addData(point.threshold, point.score);
        highest = std::max(highest, point.score);
    }
    graph(0)->setPen(QPen(accent, 1.5));
    graph(0)->setScatterStyle(curve.points.size() < 50 ? QCPScatterStyle(QCPScatterStyle::ssDisc, 4)
                                                       : QCPScatterStyle());
    graph(1)->setData({curve.chosen.threshold}, {curve.chosen.score});
    graph(1)->setPen(QPen(warningColour(palette()), 1.5));
    graph(1)->setScatterStyle(QCPScatterStyle(QCPScatterStyle::ssDisc, 8));
    setTicksFor(xAxis, attribute);
    xAxis->ticker()->setTickCount(attribute.type == ColumnType::Date ? 2 : 4);
    xAxis->rescale();
    xAxis->scaleRange(1.08);
    yAxis->setRange(0, 1.15 * highest);
    yAxis->setLabel(toQt(nameOf(curve.measure)).remove("information "));
    replot(rpQueuedReplot);
}

} // namespace coppice
