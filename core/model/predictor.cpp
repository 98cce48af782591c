#include "core/model/predictor.h"

#include <algorithm>
#include <array>
#include <bit>

namespace coppice {
namespace {

/// Most nodes of an unpruned tree have a few rows of one or two classes. The same counts come up again and
/// again, so they are made once and shared. Empty for any other rows.
std::optional<ClassCounts> countsOfFewRows(const Dataset &data, RowSpan rows)
{
    constexpr std::size_t fewRows = 24;
    constexpr std::size_t mostClasses = 1000;
    struct Pair {
        std::size_t classCount = 0;
        std::array<Code, 2> codes{};
        std::array<double, 2> weights{};

        bool operator==(const Pair &) const = default;
    } pair{data.schema().classCount()};
    if (rows.empty() || rows.size() > fewRows || pair.classCount > mostClasses)
        return std::nullopt;
    const bool hasThird = data.classColumn().ranks().withCodes([&](const auto *codes) {
        pair.codes.fill(codes[rows.front().row]);
        return std::ranges::any_of(rows, [&](const WeightedRow &row) {
            const Code code = codes[row.row];
            if (pair.codes[1] == pair.codes[0])
                pair.codes[1] = code;
            pair.weights[code == pair.codes[0] ? 0 : 1] += row.weight;
            return code != pair.codes[0] && code != pair.codes[1];
        });
    });
    if (hasThird)
        return std::nullopt;
    thread_local std::vector<std::optional<std::pair<Pair, ClassCounts>>> recent(1024);
    const std::uint64_t key = std::bit_cast<std::uint64_t>(pair.weights[0] + 61 * pair.weights[1]) >> 32;
    auto &slot = recent[((key << 24) + (pair.codes[0] << 12) + pair.codes[1]) * 0x9E3779B97F4A7C15 >> 54];
    if (!slot || slot->first != pair) {
        std::vector<double> weights(pair.classCount);
        weights[pair.codes[1] - 1] = pair.weights[1];
        weights[pair.codes[0] - 1] = pair.weights[0];
        slot.emplace(pair, ClassCounts(std::move(weights)));
    }
    return slot->second;
}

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

ClassCounts::Figures::Figures(std::vector<double> ofClasses) : weights(std::move(ofClasses))
{
    double sum = 0;
    double largest = 0;
    for (const double weight : weights) {
        sum += weight;
        largest = std::max(largest, weight);
    }
    total = sum;
    errors = sum - largest;
}

ClassCounts::ClassCounts(std::vector<double> weights) : m_figures(Figures(std::move(weights))) {}

LabelIndex ClassCounts::majority(double tolerance) const
{
    const std::vector<double> &all = weights();
    LabelIndex best = 0;
    for (LabelIndex label = 1; label < all.size(); ++label)
        if (all[label] - all[best] > tolerance)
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
    if (std::optional<ClassCounts> counts = countsOfFewRows(data, rows))
        return *std::move(counts);
    std::vector<double> weights(data.schema().classCount());
    addClassWeights(data, rows, weights);
    return ClassCounts(std::move(weights));
}

} // namespace coppice
