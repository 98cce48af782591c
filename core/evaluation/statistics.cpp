#include "core/evaluation/statistics.h"

#include "core/data/spread.h"

#include <boost/math/distributions/students_t.hpp>

#include <algorithm>
#include <cmath>
#include <numeric>

namespace coppice {
namespace {

constexpr double normalQuantile = 1.959963984540054;

/// The mean of the folds' figures, and its standard error once the overlap of their training rows is allowed
/// for.
struct FoldMean {
    explicit FoldMean(std::span<const FoldScore> folds)
    {
        double trained = 0;
        double tested = 0;
        for (const FoldScore &fold : folds) {
            trained += fold.trained;
            tested += fold.tested;
        }
        const Spread spread = weightedSpread([&](const auto &visit) {
            for (const FoldScore &fold : folds)
                if (!isMissing(fold.figure))
                    visit(fold.figure, 1);
        });
        mean = static_cast<double>(spread.mean);
        freedom = trained > 0 ? static_cast<double>(spread.weight) - 1 : 0;
        error = freedom > 0
                    ? static_cast<double>(spread.deviation * std::sqrt(1 / spread.weight + tested / trained))
                    : 0;
    }

    double mean;
    double freedom;
    double error;
};

std::optional<Interval> intervalOfSquaredError(const Evaluation &evaluation)
{
    const double unit = evaluation.scores.rootMeanSquaredError();
    const Spread squares = weightedSpread([&](const auto &visit) {
        for (const auto &[row, predicted] : evaluation.rows)
            if (const double miss = (predicted - evaluation.tested.classColumn()[row]) / unit;
                std::isfinite(miss))
                visit(miss * miss, evaluation.tested.weight(row));
    });
    if (squares.weight < 2)
        return std::nullopt;
    const auto margin = static_cast<double>(normalQuantile * squares.deviation / std::sqrt(squares.weight));
    return Interval{unit * std::sqrt(std::max(1 - margin, 0.0)), unit * std::sqrt(1 + margin)};
}

} // namespace

Interval wilsonInterval(double share, double rows)
{
    const double pull = normalQuantile * normalQuantile / rows;
    const double margin = std::sqrt(pull * std::max(share * (1 - share), 0.0) + pull * pull / 4);
    return {std::max((share + pull / 2 - margin) / (1 + pull), 0.0),
            std::min((share + pull / 2 + margin) / (1 + pull), 1.0)};
}

std::optional<Interval> intervalOf(const Evaluation &evaluation)
{
    const Scores &scores = evaluation.scores;
    const bool isNominal = scores.classCount() > 0;
    const double figure = scores.headline();
    if (!std::isfinite(figure))
        return std::nullopt;
    const FoldMean folds(evaluation.byFold);
    // Folds that all agree would give an interval of no width, which the rows themselves do not bear out.
    if (folds.error > 0) {
        const double margin =
            quantile(boost::math::students_t(folds.freedom), 1 - significanceLevel / 2) * folds.error;
        return Interval{std::max(figure - margin, 0.0), std::min(figure + margin, isNominal ? 1 : HUGE_VAL)};
    }
    const auto repeats = static_cast<double>(std::max<std::size_t>(evaluation.byRepeat.size(), 1));
    return isNominal ? wilsonInterval(figure, scores.total() / repeats) : intervalOfSquaredError(evaluation);
}

PairedTest testPaired(std::span<const FoldScore> first, std::span<const FoldScore> second)
{
    std::vector<FoldScore> leads(first.begin(),
                                 first.begin() + std::min(std::ssize(first), std::ssize(second)));
    for (std::size_t fold = 0; fold < leads.size(); ++fold)
        leads[fold].figure -= second[fold].figure;
    const FoldMean lead(leads);
    if (lead.freedom < 1 || lead.mean == 0)
        return {lead.mean};
    const double t = lead.mean / lead.error;
    return {lead.mean, t,
            std::isfinite(t) ? 2 * cdf(boost::math::students_t(lead.freedom), -std::abs(t)) : 0};
}

std::vector<double> holmAdjusted(std::span<const double> chances)
{
    std::vector<std::size_t> order(chances.size());
    std::iota(order.begin(), order.end(), 0);
    std::ranges::stable_sort(order, {}, [&](std::size_t test) { return chances[test]; });
    std::vector<double> adjusted(chances.size());
    double highest = 0;
    for (auto left = static_cast<double>(chances.size()); const std::size_t test : order)
        adjusted[test] = highest = std::clamp(left-- * chances[test], highest, 1.0);
    return adjusted;
}

} // namespace coppice
