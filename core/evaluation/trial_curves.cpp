#include "core/evaluation/trial_curves.h"

#include "core/evaluation/statistics.h"

#include <algorithm>
#include <array>
#include <functional>

namespace coppice {
namespace {

Chart chartOfTrials(const Dataset &data, std::size_t count, const Task &task,
                    const std::function<std::pair<double, Evaluation>(std::size_t, const Task &)> &runTrial)
{
    Chart::Series line{.name = "This learner", .style = Chart::Series::Style::LineWithDots};
    Chart::Series baseline{.name = "ZeroR", .style = Chart::Series::Style::Guide};
    for (std::size_t trial = 0; trial < count; ++trial) {
        const auto [x, evaluation] =
            runTrial(trial, task.part(static_cast<double>(trial) / static_cast<double>(count),
                                      static_cast<double>(trial + 1) / static_cast<double>(count)));
        line.points.push_back(pointOf(x, evaluation));
        baseline.points.push_back(
            {x, evaluation.scores.baselineHeadline() * (data.schema().hasNominalClass() ? 100 : 1)});
    }
    return {.yLabel = headlineLabel(data.schema()), .series = {baseline, line}};
}

} // namespace

std::string headlineLabel(const Schema &schema)
{
    return schema.hasNominalClass() ? "Accuracy, %" : "Root mean squared error";
}

Chart::Point pointOf(double x, const Evaluation &evaluation)
{
    const double unit = evaluation.scores.classCount() > 0 ? 100 : 1;
    const Interval interval = intervalOf(evaluation).value_or(Interval());
    return {x, unit * evaluation.scores.headline(), unit * interval.low, unit * interval.high};
}

Chart learningCurve(const Dataset &data, const LearnerSpec &spec, const TestPlan &plan, const Task &task)
{
    static constexpr std::array shares{0.05, 0.1, 0.2, 0.35, 0.5, 0.75, 1.0};
    Chart chart = chartOfTrials(data, shares.size(), task, [&](std::size_t trial, const Task &own) {
        Evaluation evaluation = evaluateFolds(data, spec, plan, own, shares.at(trial));
        double trained = 0;
        for (const FoldScore &fold : evaluation.byFold)
            trained += fold.trained / static_cast<double>(evaluation.byFold.size());
        return std::pair(trained, std::move(evaluation));
    });
    chart.xLabel = "Training rows";
    chart.remark =
        "If it is still improving at the right, more rows would help. Whiskers are 95 % intervals.";
    return chart;
}

Chart optionCurve(const Dataset &data, const LearnerSpec &spec, const OptionGrid &grid, const TestPlan &plan,
                  const Task &task)
{
    Chart chart = chartOfTrials(data, grid.values.size(), task, [&](std::size_t value, const Task &own) {
        return std::pair(static_cast<double>(value), evaluateFolds(data, grid.apply(spec, value), plan, own));
    });
    chart.xLabel = grid.option->label;
    chart.xTicks = grid.values;
    std::ranges::replace(chart.xTicks, std::string("-1"), grid.option->unset);
    chart.remark = "The best of these looks better here than it will do on new rows.";
    return chart;
}

} // namespace coppice
