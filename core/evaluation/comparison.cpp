#include "core/evaluation/comparison.h"

#include "core/evaluation/curves.h"
#include "core/evaluation/trial_curves.h"
#include "core/learners/registry.h"

#include <algorithm>
#include <chrono>
#include <cmath>

namespace coppice {

Contender contend(const LearnerSpec &spec, const Dataset &data, const TestPlan &plan, const Task &task)
{
    Contender contender{spec};
    const auto start = std::chrono::steady_clock::now();
    try {
        auto model = std::make_shared<const Model>(spec.train(data, task.part(0, 0.1)));
        Evaluation evaluation = evaluate(data, spec, *model, plan, task.part(0.1, 1));
        addAreasUnderRoc(evaluation, task);
        contender.model = std::move(model);
        contender.evaluation = std::make_shared<const Evaluation>(std::move(evaluation));
    } catch (const Error &error) {
        contender.failure = error.what();
    }
    contender.seconds = std::chrono::duration<double>(std::chrono::steady_clock::now() - start).count();
    return contender;
}

std::vector<LearnerSpec> suitableLearners(const Dataset &data)
{
    std::vector<LearnerSpec> specs;
    for (const LearnerFamily &family : std::span(learnerFamilies()).first(learnerFamilies().size() - 1))
        for (const Learner *learner : family.learners)
            if (learner->abilities.predicts && !learner->objectionTo(data) &&
                (learner != &adaBoostM1() || data.schema().classCount() <= 2))
                specs.emplace_back(*learner);
    return specs;
}

std::vector<Standing> standingsOf(std::span<const Contender> contenders)
{
    std::vector<Standing> standings;
    for (std::size_t place = 0; place < contenders.size(); ++place)
        if (contenders[place].evaluation)
            standings.push_back({place});
    std::ranges::stable_sort(standings, {}, [&](const Standing &standing) {
        const Scores &scores = contenders[standing.contender].evaluation->scores;
        const double loss = scores.classCount() > 0 ? -scores.headline() : scores.headline();
        return isMissing(loss) ? HUGE_VAL : loss;
    });
    std::vector<double> chances;
    for (std::size_t place = 1; place < standings.size(); ++place) {
        standings[place].test = testPaired(contenders[standings[place].contender].evaluation->byFold,
                                           contenders[standings.front().contender].evaluation->byFold);
        chances.push_back(standings[place].test.chance);
    }
    for (std::size_t place = 1; const double chance : holmAdjusted(chances))
        standings[place++].test.chance = chance;
    return standings;
}

Chart sizeChart(std::span<const Contender> contenders)
{
    Chart chart{.xLabel = "Size: leaves, rules or kept rows",
                .series = {{"Not clearly worse than the best", Chart::Series::Style::Dots, 0},
                           {"Worse", Chart::Series::Style::Dots, 1}},
                .isLogarithmicX = true};
    for (const Standing &standing : standingsOf(contenders)) {
        const Contender &own = contenders[standing.contender];
        chart.yLabel = headlineLabel(own.model->schema());
        const double figure = pointOf(0, *own.evaluation).y;
        if (std::isfinite(figure))
            chart.series[standing.isWorse() ? 1 : 0].points.push_back(
                {.x = static_cast<double>(std::max<std::size_t>(own.model->size(), 1)),
                 .y = figure,
                 .name = own.spec.settings().briefText()});
    }
    return chart;
}

Selection disagreements(const Model &one, const Model &other, const Dataset &data, const Task &task)
{
    const Selection rows = allRows(data);
    const std::vector<double> first =
        ModelOnTable(one, data, task).answers(rows, task.part(0, 0.5)).predictions;
    const std::vector<double> second =
        ModelOnTable(other, data, task).answers(rows, task.part(0.5, 1)).predictions;
    const double slack = data.schema().hasNominalClass()
                             ? 0
                             : std::get<Constant>(fitPredictor(data, labelledRows(data, rows))).deviation / 2;
    Selection different;
    std::ranges::copy_if(rows, std::back_inserter(different), [&](const WeightedRow &row) {
        return !areSameCell(first[row.row], second[row.row]) &&
               !(std::abs(first[row.row] - second[row.row]) <= slack);
    });
    return different;
}

} // namespace coppice
