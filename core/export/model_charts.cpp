#include "core/export/model_charts.h"

#include "core/model/formula_wording.h"

#include <algorithm>
#include <cmath>

namespace coppice {
namespace {

constexpr std::size_t mostClassesCharted = 12;

void addBars(Chart &chart, const Bayes &bayes, const ValueCounts &counts, ColumnIndex column,
             const Schema &schema)
{
    constexpr std::size_t mostValues = 30;
    chart.yLabel = "Share of the class, %";
    for (std::size_t value = 0; value < std::min(counts.valueCount(), mostValues); ++value) {
        chart.xTicks.push_back(valueText(counts, column, value, schema));
        for (Chart::Series &series : chart.series) {
            series.style = Chart::Series::Style::Bars;
            series.points.push_back(
                {static_cast<double>(value),
                 100 * bayes.shareOf(counts, value, static_cast<LabelIndex>(series.colour)).value()});
        }
    }
}

void addCurves(Chart &chart, const ValueCurves &curves, const Task &task)
{
    constexpr int points = 160;
    double low = HUGE_VAL;
    double high = -HUGE_VAL;
    for (const ValueCurves::Curve &curve : curves.ofClass) {
        low = std::min(low, curve.centres.front() - 3 * curve.deviation);
        high = std::max(high, curve.centres.back() + 3 * curve.deviation);
    }
    chart.yLabel = "Factor";
    for (Chart::Series &series : chart.series) {
        task.checkpoint();
        for (int point = 0; point <= points; ++point) {
            const double place = std::lerp(low, high, static_cast<double>(point) / points);
            series.points.push_back({std::clamp(place * curves.step, -1e200, 1e200),
                                     curves.ofClass[series.colour].chanceOfStepAt(place)});
        }
    }
}

} // namespace

Chart evidenceChart(const Bayes &bayes, const Evidence &evidence, const Schema &schema, double cell,
                    const Task &task)
{
    Chart chart{.xLabel = schema[evidence.column].name};
    for (LabelIndex label = 0; label < std::min(schema.classCount(), mostClassesCharted); ++label)
        chart.series.push_back({.name = schema.classAttribute().label(label), .colour = label});
    if (const auto *counts = std::get_if<ValueCounts>(&evidence.values)) {
        addBars(chart, bayes, *counts, evidence.column, schema);
        return chart;
    }
    addCurves(chart, std::get<ValueCurves>(evidence.values), task);
    chart.hasDatesAsX = schema[evidence.column].type == ColumnType::Date;
    Chart::Series marks{.style = Chart::Series::Style::Mark};
    for (LabelIndex label = 0; label < chart.series.size() && std::abs(cell) < 1e200; ++label)
        marks.points.push_back({cell, bayes.factorOf(evidence, cell, label)});
    chart.series.push_back(std::move(marks));
    return chart;
}

Chart neighbourCountChart(const KeptRows &kept, const Schema &schema)
{
    Chart::Series line{.style = Chart::Series::Style::LineWithDots};
    for (const double error : kept.errorsByK)
        line.points.push_back(
            {static_cast<double>(line.points.size() + 1), error * (schema.hasNominalClass() ? 100 : 1)});
    Chart chart{
        .xLabel = "Neighbours", .yLabel = schema.hasNominalClass() ? "Errors, %" : "Error", .series = {line}};
    if (kept.k <= line.points.size())
        chart.series.push_back({.style = Chart::Series::Style::Mark, .points = {line.points[kept.k - 1]}});
    return chart;
}

} // namespace coppice
