#include "widgets/classroom/region_plot.h"

#include "widgets/common/labels.h"
#include "widgets/common/theme.h"

#include <QPalette>
#include <QVector>

#include <algorithm>
#include <array>
#include <cmath>
#include <map>
#include <set>

namespace coppice {

namespace {

/// The part of a convex polygon in which a·x + b·y + c is at most 0.
QPolygonF clipped(const QPolygonF &polygon, double a, double b, double c)
{
    QPolygonF kept;
    for (qsizetype corner = 0; corner < polygon.size(); ++corner) {
        const QPointF from = polygon[corner];
        const QPointF to = polygon[(corner + 1) % polygon.size()];
        const double before = a * from.x() + b * from.y() + c;
        const double after = a * to.x() + b * to.y() + c;
        if (before <= 0)
            kept << from;
        if ((before <= 0) != (after <= 0))
            kept << from + (to - from) * (before / (before - after));
    }
    return kept;
}

/// Empty if the condition cannot be drawn on these two columns.
QPolygonF clipped(QPolygonF area, const Condition &condition, ColumnIndex across, ColumnIndex up)
{
    if (!std::ranges::all_of(condition.columns(),
                             [=](ColumnIndex column) { return column == across || column == up; }))
        return {};
    const double sign = condition.negated ? -1 : 1;
    if (const BelowPlane *plane = condition.plane()) {
        std::map<ColumnIndex, double> coefficients;
        for (const auto &[feature, coefficient] : plane->sum.addends)
            coefficients[feature.column] = sign * coefficient;
        return clipped(area, coefficients[across], coefficients[up], sign * plane->sum.constant);
    }
    const auto *range = std::get_if<InRange>(&condition.test);
    if (range == nullptr || condition.negated)
        return {};
    const double x = condition.column == across ? 1 : 0;
    if (range->lower)
        area = clipped(area, -x, x - 1, range->lower->threshold.value);
    return range->upper ? clipped(area, x, 1 - x, -range->upper->threshold.value) : area;
}

} // namespace

RegionPlot::RegionPlot(QWidget *parent) : Plot(parent)
{
    named(this, "regionPlot", tr("The regions of the classes"));
    axisRect()->setMinimumMargins({4, 8, 10, 2});
    setMinimumWidth(200);
}

std::optional<std::pair<ColumnIndex, ColumnIndex>> RegionPlot::planeOf(const Replay &replay)
{
    const Schema &schema = replay.data().schema();
    const Model &model = *replay.recording().model;
    std::vector<ColumnIndex> columns = schema.predictors();
    if (columns.size() > 2 && model.rules()) {
        columns = columnsTestedBy(model.rules()->rules());
    } else if (columns.size() > 2 && replay.grownTree()) {
        std::set<ColumnIndex> tested;
        for (const Node &node : replay.grownTree()->nodes())
            if (node.split)
                std::ranges::copy(node.split->branches().front().columns(),
                                  std::inserter(tested, tested.end()));
        columns.assign(tested.begin(), tested.end());
    }
    if (columns.size() != 2 || schema[columns[0]].hasLabels() || schema[columns[1]].hasLabels() ||
        !schema.hasNominalClass() || !model.predicts())
        return std::nullopt;
    return std::pair(columns[0], columns[1]);
}

void RegionPlot::setPoints(const Dataset &table, RowSpan rows, std::pair<ColumnIndex, ColumnIndex> plane)
{
    constexpr std::size_t mostPoints = 3000;
    constexpr std::array shapes{QCPScatterStyle::ssCircle, QCPScatterStyle::ssTriangle,
                                QCPScatterStyle::ssSquare, QCPScatterStyle::ssDiamond,
                                QCPScatterStyle::ssTriangleInverted};
    m_plane = plane;
    for (QCPAbstractPlottable *region : std::exchange(m_regions, {}))
        removePlottable(region);
    clearGraphs();
    // A numeric class shows as low or high.
    const std::vector<double> &values = table.classColumn().ranks().values();
    const double middle = values[values.size() / 2];
    std::map<LabelIndex, QVector<QCPGraphData>> byClass;
    for (std::size_t i = 0; i < rows.size(); i += rows.size() / mostPoints + 1) {
        const QCPGraphData point(table.cell(rows[i].row, plane.first), table.cell(rows[i].row, plane.second));
        if (const double label = table.classColumn()[rows[i].row];
            !isMissing(label + point.key + point.value))
            byClass[table.schema().hasNominalClass() ? static_cast<LabelIndex>(label)
                                                     : static_cast<LabelIndex>(label > middle)]
                .append(point);
    }
    for (const auto &[label, points] : byClass) {
        QCPGraph *drawn = addGraph();
        drawn->setLineStyle(QCPGraph::lsNone);
        drawn->setScatterStyle(QCPScatterStyle(shapes.at(label % shapes.size()), classColour(label),
                                               classColour(label), rows.size() < 400 ? 5.5 : 3));
        drawn->data()->set(points);
    }
    for (const auto &[axis, column] : {std::pair(xAxis, plane.first), {yAxis, plane.second}}) {
        setTicksFor(axis, table.schema()[column]);
        axis->ticker()->setTickCount(4);
        axis->setLabel(oneLine(table.schema()[column].name));
        axis->rescale();
        axis->scaleRange(1.12);
    }
}

void RegionPlot::showRegions(std::span<const Rule> rules)
{
    for (QCPCurve *region : std::exchange(m_regions, {}))
        removePlottable(region);
    // An exception lies within its rule, and over it.
    std::vector<QPolygonF> areas;
    std::vector<std::vector<std::size_t>> paths;
    std::vector<std::size_t> path;
    for (std::size_t index = 0; index < rules.size(); ++index) {
        path.resize(rules[index].depth);
        QPolygonF area = path.empty() ? QPolygonF(QRectF(xAxis->range().lower, yAxis->range().lower,
                                                         xAxis->range().size(), yAxis->range().size()))
                                      : areas[path.back()];
        for (const Term &term : rules[index].terms)
            area = clipped(area, term.condition, m_plane.first, m_plane.second);
        areas.push_back(area);
        path.push_back(index);
        paths.push_back(path);
        paths.back().push_back(rules.size());
    }
    std::ranges::sort(paths, std::greater());
    for (const std::vector<std::size_t> &way : paths) {
        const std::size_t index = way[way.size() - 2];
        if (areas[index].isEmpty())
            continue;
        QCPCurve *region = m_regions.emplace_back(new QCPCurve(xAxis, yAxis));
        region->setLayer("grid");
        for (const QPointF corner : areas[index] << areas[index].first())
            region->addData(corner.x(), corner.y());
        region->setPen(mutedText(palette()));
        if (const double label = rules[index].prediction(); !isMissing(label))
            region->setBrush(
                mixed(palette().color(QPalette::Base), classColour(static_cast<std::size_t>(label)), 0.17));
    }
    replot(rpQueuedReplot);
}

} // namespace coppice
