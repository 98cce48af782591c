#include "core/model/predictor.h"

#include <algorithm>

namespace coppice {
namespace {

Constant fitConstant(const Column &targets, RowSpan rows)
{
    // Long doubles, so that neither sums nor squares overflow.
    long double weight = 0;
    long double sum = 0;
    for (const WeightedRow &row : rows) {
        weight += row.weight;
        sum += static_cast<long double>(row.weight) * targets[row.row];
    }
    if (weight <= 0)
        return {};
    const long double mean = sum / weight;
    long double squares = 0;
    for (const WeightedRow &row : rows) {
        const long double distance = targets[row.row] - mean;
        squares += row.weight * distance * distance;
    }
    return {static_cast<double>(mean), static_cast<double>(std::sqrt(squares / weight))};
}

} // namespace

ClassCounts::ClassCounts(std::vector<double> weights) : m_weights(std::move(weights))
{
    double total = 0;
    double largest = 0;
    for (const double weight : m_weights) {
        total += weight;
        largest = std::max(largest, weight);
    }
    m_total = total;
    m_errors = total - largest;
}

LabelIndex ClassCounts::majority(double tolerance) const
{
    LabelIndex best = 0;
    for (LabelIndex label = 1; label < m_weights.size(); ++label)
        if (m_weights[label] - m_weights[best] > tolerance)
            best = label;
    return best;
}

double predictionOf(const Predictor &predictor)
{
    if (const auto *counts = std::get_if<ClassCounts>(&predictor))
        return counts->majority();
    const auto *constant = std::get_if<Constant>(&predictor);
    return constant ? constant->value : missingValue;
}

double likeliestClass(std::span<const double> probabilities)
{
    const double highest = std::ranges::max(probabilities);
    const auto likeliest =
        std::ranges::find_if(probabilities, [highest](double own) { return own * tieMargin >= highest; });
    return highest > 0 ? static_cast<double>(likeliest - probabilities.begin()) : missingValue;
}

void addAnswer(const Predictor &predictor, std::optional<LabelIndex> stated, Estimate estimate, double share,
               std::span<double> answer)
{
    if (const auto *constant = std::get_if<Constant>(&predictor))
        answer[0] += share * constant->value;
    const auto *counts = std::get_if<ClassCounts>(&predictor);
    if (stated && (counts == nullptr || counts->total() <= 0 || counts->majority() != *stated)) {
        answer[*stated] += share;
        return;
    }
    if (!counts)
        return;
    if (estimate == Estimate::MajorityOnly) {
        answer[counts->majority()] += share;
        return;
    }
    const double added = estimate == Estimate::Laplace ? 1 : 0;
    const double total = counts->total() + added * static_cast<double>(answer.size());
    for (std::size_t label = 0; label < answer.size() && total > 0; ++label)
        answer[label] += share * ((counts->weights()[label] + added) / total);
}

void addClassWeights(const Dataset &data, RowSpan rows, std::span<double> weights)
{
    data.classColumn().ranks().withCodes([&](const auto *codes) {
        for (const WeightedRow &row : rows)
            weights[codes[row.row] - std::size_t{1}] += row.weight;
    });
}

Predictor pooled(const Predictor &first, const Predictor &second, double secondsShare)
{
    if (const auto *counts = std::get_if<ClassCounts>(&first)) {
        std::vector<double> weights = counts->weights();
        std::ranges::transform(weights, std::get<ClassCounts>(second).weights(), weights.begin(),
                               std::plus());
        return ClassCounts(std::move(weights));
    }
    const auto &one = std::get<Constant>(first);
    const auto &other = std::get<Constant>(second);
    const long double share = secondsShare;
    const long double gap = static_cast<long double>(other.value) - one.value;
    const long double variance = (1 - share) * one.deviation * one.deviation +
                                 share * other.deviation * other.deviation + share * (1 - share) * gap * gap;
    return Constant{static_cast<double>(one.value + share * gap), static_cast<double>(std::sqrt(variance))};
}

Predictor fitPredictor(const Dataset &data, RowSpan rows)
{
    if (!data.schema().hasNominalClass())
        return fitConstant(data.classColumn(), rows);
    std::vector<double> weights(data.schema().classCount());
    addClassWeights(data, rows, weights);
    return ClassCounts(std::move(weights));
}

} // namespace coppice
