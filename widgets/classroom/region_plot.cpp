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
                tested.insert(node.split->column());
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
    clearItems();
    // An exception lies within its rule, and over it.
    std::vector<std::array<QCPRange, 2>> areas;
    std::vector<std::vector<std::size_t>> paths;
    std::vector<std::size_t> path;
    for (std::size_t index = 0; index < rules.size(); ++index) {
        path.resize(rules[index].depth);
        std::array area = path.empty() ? std::array{xAxis->range(), yAxis->range()} : areas[path.back()];
        for (const Term &term : rules[index].terms) {
            const auto *range = std::get_if<InRange>(&term.condition.test);
            QCPRange &side = area.at(term.condition.column == m_plane.first ? 0 : 1);
            if (!range || term.condition.negated ||
                (term.condition.column != m_plane.first && term.condition.column != m_plane.second)) {
                side.upper = -HUGE_VAL;
                continue;
            }
            side.lower = std::max(side.lower, range->lower ? range->lower->threshold.value : -HUGE_VAL);
            side.upper = std::min(side.upper, range->upper ? range->upper->threshold.value : HUGE_VAL);
        }
        areas.push_back(area);
        path.push_back(index);
        paths.push_back(path);
        paths.back().push_back(rules.size());
    }
    std::ranges::sort(paths, std::greater());
    for (const std::vector<std::size_t> &way : paths) {
        const std::size_t index = way[way.size() - 2];
        const auto &[across, up] = areas[index];
        if (across.lower > across.upper || up.lower > up.upper)
            continue;
        auto *region = new QCPItemRect(this);
        region->setLayer("grid");
        region->topLeft->setCoords(across.lower, up.upper);
        region->bottomRight->setCoords(across.upper, up.lower);
        region->setPen(mutedText(palette()));
        if (const double label = rules[index].prediction(); !isMissing(label))
            region->setBrush(
                mixed(palette().color(QPalette::Base), classColour(static_cast<std::size_t>(label)), 0.17));
    }
    replot(rpQueuedReplot);
}

} // namespace coppice
