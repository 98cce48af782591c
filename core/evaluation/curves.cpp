#include "core/evaluation/curves.h"

#include "core/evaluation/statistics.h"
#include "core/support/parallel.h"

#include <algorithm>
#include <array>
#include <cmath>

namespace coppice {
namespace {

using Style = Chart::Series::Style;

Chart::Series dotsOf(const Evaluation &evaluation, Chart::Point (*placeOf)(double actual, double predicted))
{
    constexpr std::size_t mostDots = 4000;
    Chart::Series dots{.style = Style::Dots};
    for (std::size_t i = 0; i < evaluation.rows.size(); i += evaluation.rows.size() / mostDots + 1)
        if (const Chart::Point point = placeOf(evaluation.tested.classColumn()[evaluation.rows[i].row],
                                               evaluation.rows[i].predicted);
            std::abs(point.x) < 1e200 && std::abs(point.y) < 1e200)
            dots.points.push_back(point);
    return dots;
}

Chart::Series guideAlong(const Chart::Series &dots, double slope)
{
    Chart::Series guide{.style = Style::Guide};
    if (!dots.points.empty()) {
        const auto [least, most] = std::ranges::minmax(dots.points, {}, &Chart::Point::x);
        guide.points = {{least.x, slope * least.x}, {most.x, slope * most.x}};
    }
    return guide;
}

} // namespace

std::vector<ScoredRow> scoredRows(const Evaluation &evaluation, LabelIndex label)
{
    std::vector<ScoredRow> scored;
    for (std::size_t i = 0; i < evaluation.rows.size() && !evaluation.probabilities.empty(); ++i) {
        const RowIndex row = evaluation.rows[i].row;
        if (const double actual = evaluation.tested.classColumn()[row]; !isMissing(actual))
            scored.push_back({evaluation.probabilities[i * evaluation.scores.classCount() + label],
                              evaluation.tested.weight(row), actual == label});
    }
    return scored;
}

void addAreasUnderRoc(Evaluation &evaluation, const Task &task)
{
    evaluation.areasUnderRoc.resize(evaluation.probabilities.empty() ? 0 : evaluation.scores.classCount());
    forEachInParallel(evaluation.areasUnderRoc.size(), task.silent(), [&](std::size_t label) {
        std::vector<ScoredRow> scored = scoredRows(evaluation, static_cast<LabelIndex>(label));
        evaluation.areasUnderRoc[label] = areaUnderRoc(scored).value_or(missingValue);
    });
}

double meanAreaUnderRoc(const Evaluation &evaluation)
{
    double sum = 0;
    double weight = 0;
    for (LabelIndex label = 0; label < evaluation.areasUnderRoc.size(); ++label) {
        if (!isMissing(evaluation.areasUnderRoc[label])) {
            sum += evaluation.scores.actualWeight(label) * evaluation.areasUnderRoc[label];
            weight += evaluation.scores.actualWeight(label);
        }
    }
    return weight > 0 ? sum / weight : missingValue;
}

Chart::Point placeOn(CurveKind kind, std::span<const ThresholdPoint> curve, const ThresholdPoint &point,
                     double missCost)
{
    const ThresholdPoint &all = curve.back();
    const double total = all.positives + all.negatives;
    const double taken = point.positives + point.negatives;
    const double recall = 100 * point.positives / all.positives;
    switch (kind) {
    case CurveKind::Roc:
        return {100 * point.negatives / all.negatives, recall};
    case CurveKind::PrecisionRecall:
        return {recall, 100 * point.positives / taken};
    case CurveKind::Lift:
        return {100 * taken / total, point.positives / taken / (all.positives / total)};
    case CurveKind::Cost:
        break;
    }
    return {point.threshold, costAt(curve, point, missCost) / total};
}

Chart chartOf(CurveKind kind, std::span<const ThresholdPoint> curve, LabelIndex label, double missCost)
{
    constexpr std::size_t mostPoints = 1500;
    const double usual = 100 * curve.back().positives / (curve.back().positives + curve.back().negatives);
    const std::array<Chart, 4> blanks{
        Chart{.xLabel = "False alarms, % of the other rows",
              .yLabel = "Found, % of the class",
              .series = {{"By chance", Style::Guide, 0, {{0, 0}, {100, 100}}}},
              .remark =
                  "The nearer the top left corner, the better the model ranks the class above the rest."},
        Chart{.xLabel = "Recall, %",
              .yLabel = "Precision, %",
              .series = {{"By chance", Style::Guide, 0, {{0, usual}, {100, usual}}}},
              .remark = "How many of the rows that it picks are right, as it picks more of the class."},
        Chart{.xLabel = "Rows picked, %",
              .yLabel = "Lift",
              .series = {{"By chance", Style::Guide, 0, {{0, 1}, {100, 1}}}},
              .remark = "How many times commoner the class is among the likeliest rows than among all."},
        Chart{.xLabel = "Threshold",
              .yLabel = "Cost per row",
              .remark = "What the misses and the false alarms cost at each threshold."}};
    Chart chart = blanks.at(static_cast<std::size_t>(kind));
    Chart::Series line{.colour = label};
    const std::size_t stride = curve.size() / mostPoints + 1;
    for (std::size_t i = 0; i < curve.size(); ++i)
        if (const Chart::Point point = placeOn(kind, curve, curve[i], missCost);
            (i % stride == 0 || i + 1 == curve.size()) && !isMissing(point.x + point.y))
            line.points.push_back(point);
    chart.series.push_back(std::move(line));
    return chart;
}

Chart calibrationChart(std::span<const ScoredRow> rows, LabelIndex label)
{
    struct Bin {
        double weight = 0;
        double scores = 0;
        double positives = 0;
    };
    std::array<Bin, 10> bins{};
    for (const auto &[score, weight, isPositive] : rows) {
        Bin &bin = bins.at(static_cast<std::size_t>(std::clamp(10 * score, 0.0, 9.0)));
        bin = {bin.weight + weight, bin.scores + weight * score, bin.positives + (isPositive ? weight : 0)};
    }
    Chart::Series line{.style = Style::LineWithDots, .colour = label};
    for (const auto &[weight, scores, positives] : bins) {
        if (weight > 0) {
            const Interval interval = wilsonInterval(positives / weight, weight);
            line.points.push_back(
                {100 * scores / weight, 100 * positives / weight, 100 * interval.low, 100 * interval.high});
        }
    }
    return {.xLabel = "Probability given, %",
            .yLabel = "Rows that have the class, %",
            .series = {{"Perfect", Style::Guide, 0, {{0, 0}, {100, 100}}}, line},
            .remark = "On the diagonal, the probabilities mean what they say. Whiskers are 95 % intervals."};
}

Chart predictionChart(const Evaluation &evaluation)
{
    const Chart::Series dots =
        dotsOf(evaluation, [](double actual, double predicted) { return Chart::Point{actual, predicted}; });
    const std::string &name = evaluation.tested.schema().classAttribute().name;
    return {.xLabel = "Actual " + name,
            .yLabel = "Predicted " + name,
            .series = {guideAlong(dots, 1), dots},
            .remark = "A row on the diagonal was predicted exactly."};
}

Chart residualChart(const Evaluation &evaluation)
{
    const Chart::Series dots = dotsOf(evaluation, [](double actual, double predicted) {
        return Chart::Point{predicted, actual - predicted};
    });
    return {.xLabel = "Predicted " + evaluation.tested.schema().classAttribute().name,
            .yLabel = "Actual less predicted",
            .series = {guideAlong(dots, 0), dots},
            .remark = "A curve or a fan in these misses is something that the model has not learned."};
}

} // namespace coppice
