#include "core/model/bayes.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <limits>
#include <numbers>
#include <numeric>
#include <unordered_map>

namespace coppice {
namespace {

double chanceOfStep(double distance, double deviation)
{
    // Both ends are taken in the same tail, where neither is near 1 and nothing cancels.
    const double scale = 1 / (deviation * std::numbers::sqrt2);
    return (std::erfc((std::abs(distance) - 0.5) * scale) - std::erfc((std::abs(distance) + 0.5) * scale)) /
           2;
}

Fraction smoothed(const Bayes &bayes, double count, double total, std::size_t values)
{
    const std::array imagined{0.0, 1.0, bayes.m / static_cast<double>(values)};
    const double added = imagined.at(static_cast<std::size_t>(bayes.smoothing));
    return {count + added, total + added * static_cast<double>(values)};
}

} // namespace

std::size_t ValueCounts::valueOf(double cell) const
{
    if (thresholds.empty())
        return static_cast<std::size_t>(cell);
    return static_cast<std::size_t>(std::ranges::lower_bound(thresholds, cell, {}, &Threshold::value) -
                                    thresholds.begin());
}

void ValueCounts::add(std::size_t value, LabelIndex label, double weight)
{
    weights[value * known.size() + label] += weight;
    known[label] += weight;
}

double ValueCurves::Curve::chanceOfStepAt(double place) const
{
    constexpr double negligible = 1e-6;
    const std::ptrdiff_t start = std::ranges::lower_bound(centres, place) - centres.begin();
    double sum = 0;
    for (const std::ptrdiff_t way : {1, -1}) {
        for (std::ptrdiff_t at = way > 0 ? start : start - 1; at >= 0 && at < std::ssize(centres);
             at += way) {
            const double chance = chanceOfStep(place - centres[at], deviation);
            sum += shares[at] * chance;
            if (chance <= negligible * sum)
                break;
        }
    }
    return sum;
}

Fraction Bayes::priorOf(LabelIndex label) const
{
    return smoothed(*this, classWeights[label],
                    std::accumulate(classWeights.begin(), classWeights.end(), 0.0), classWeights.size());
}

Fraction Bayes::shareOf(const ValueCounts &counts, std::size_t value, LabelIndex label) const
{
    const Fraction share = smoothed(*this, counts.weights[value * classWeights.size() + label],
                                    counts.known[label], counts.valueCount());
    return share.below > 0 ? share : Fraction{1, static_cast<double>(counts.valueCount())};
}

double Bayes::factorOf(const Evidence &column, double cell, LabelIndex label) const
{
    if (const auto *counts = std::get_if<ValueCounts>(&column.values))
        return std::max(shareOf(*counts, counts->valueOf(cell), label).value(), leastFactor);
    const auto &curves = std::get<ValueCurves>(column.values);
    const double place = cell / curves.step;
    return std::max(curves.ofClass[label].chanceOfStepAt(curves.areKernels ? place : std::nearbyint(place)),
                    leastFactor);
}

void Bayes::predict(const Dataset &data, RowSpan rows, std::span<double> answers) const
{
    const std::size_t classes = classWeights.size();
    std::vector<double> logs(classes);
    for (LabelIndex label = 0; label < classes; ++label)
        logs[label] = std::log(std::max(priorOf(label).value(), std::numeric_limits<double>::min()));
    for (std::size_t i = 0; i < rows.size(); ++i)
        std::ranges::copy(logs, answers.subspan(i * classes).begin());

    // A value's logarithms are worked out once, when it is first met.
    std::unordered_map<double, std::size_t> startOfValue;
    for (const Evidence &column : evidence) {
        const auto *counts = std::get_if<ValueCounts>(&column.values);
        const Column &cells = data.column(column.column);
        startOfValue.clear();
        logs.clear();
        for (std::size_t i = 0; i < rows.size(); ++i) {
            const double cell = cells[rows[i].row];
            if (isMissing(cell))
                continue;
            const auto [start, isNew] = startOfValue.try_emplace(
                counts ? static_cast<double>(counts->valueOf(cell)) : cell, logs.size());
            for (LabelIndex label = 0; isNew && label < classes; ++label)
                logs.push_back(std::log(factorOf(column, cell, label)));
            for (LabelIndex label = 0; label < classes; ++label)
                answers[i * classes + label] += logs[start->second + label];
        }
    }
    for (std::size_t i = 0; i < rows.size(); ++i)
        softmax(answers.subspan(i * classes, classes));
}

void softmax(std::span<double> scores)
{
    const double highest = std::ranges::max(scores);
    double total = 0;
    for (double &score : scores)
        total += score = std::exp(score - highest);
    for (double &score : scores)
        score /= total;
}

} // namespace coppice
