#include "widgets/rules/association_plot.h"

#include "widgets/common/labels.h"
#include "widgets/common/theme.h"

#include <QColor>
#include <QLineF>
#include <QPen>
#include <QVector>

#include <algorithm>
#include <array>

namespace coppice {

AssociationPlot::AssociationPlot(QWidget *parent) : Plot(parent)
{
    named(this, "associationPlot", tr("Support against confidence"));
    setToolTip(tr("Each point is a rule; orange ones have the most lift. Click one to select it."));
    xAxis->setLabel(tr("Support, %"));
    yAxis->setLabel(tr("Confidence, %"));
    axisRect()->setMinimumMargins({10, 12, 20, 4});
    setMinimumHeight(150);
    connect(this, &Plot::marked, this, &AssociationPlot::choose);
}

void AssociationPlot::showRules(const RuleSheetModel &rules)
{
    constexpr int shades = 6;
    const std::vector<AssociationRule> &all = rules.sheet()->associations()->rules;
    clearGraphs();
    m_points.clear();
    QCPRange lifts(all.empty() ? 1 : all.front().rows.lift(), all.empty() ? 1 : all.front().rows.lift());
    for (const AssociationRule &rule : all)
        lifts.expand(rule.rows.lift());
    std::array<QVector<QCPGraphData>, shades> byShade;
    for (int line = 0; line < std::ssize(all); ++line) {
        if (!rules.indexOf(line).isValid())
            continue;
        const Cooccurrence &rows = all[line].rows;
        const QPointF point = m_points[line] = {100 * rows.support(), 100 * rows.confidence()};
        byShade.at(lifts.size() > 0 ? qRound((rows.lift() - lifts.lower) / lifts.size() * (shades - 1)) : 0)
            .append({point.x(), point.y()});
    }
    for (int shade = 0; shade <= shades; ++shade) {
        m_mark = addGraph();
        m_mark->setLineStyle(QCPGraph::lsNone);
        if (shade == shades)
            break;
        const QColor colour = mixed(classColour(0), classColour(1), shade / (shades - 1.0));
        m_mark->setScatterStyle(all.size() < 2000 ? QCPScatterStyle(QCPScatterStyle::ssDisc, colour, 7)
                                                  : QCPScatterStyle(QCPScatterStyle::ssSquare, colour, 2));
        m_mark->setAntialiasedScatters(all.size() < 2000);
        m_mark->data()->set(byShade.at(shade));
    }
    m_mark->setScatterStyle(
        QCPScatterStyle(QCPScatterStyle::ssCircle, QPen(palette().text(), 2), Qt::NoBrush, 14));
    for (QCPAxis *axis : {xAxis, yAxis}) {
        axis->setRange(50, 51);
        axis->rescale();
        axis->scaleRange(1.16);
    }
    replot(rpQueuedReplot);
}

void AssociationPlot::markLine(int line)
{
    if (!m_mark)
        return;
    m_mark->data()->clear();
    if (const auto found = m_points.find(line); found != m_points.end())
        m_mark->addData(found->second.x(), found->second.y());
    replot(rpQueuedReplot);
}

QPointF AssociationPlot::pointOf(int line) const
{
    return {xAxis->coordToPixel(m_points.at(line).x()), yAxis->coordToPixel(m_points.at(line).y())};
}

void AssociationPlot::choose(const QRect &area)
{
    constexpr double reach = 16;
    const auto distanceOf = [&](const auto &entry) {
        return QLineF(pointOf(entry.first), area.center()).length();
    };
    const auto nearest = std::ranges::min_element(m_points, {}, distanceOf);
    if (nearest != m_points.end() && distanceOf(*nearest) < reach + area.width())
        emit lineChosen(nearest->first);
}

} // namespace coppice
