#include "core/learners/trees/logit_boost.h"

#include "core/learners/trees/feature_table.h"
#include "core/support/vectors.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <cstring>
#include <numbers>
#include <numeric>

namespace coppice {
namespace {

constexpr std::size_t floatLanes = 16;
using Floats = std::array<float, floatLanes>;

/// e to a power of at most 0, in arithmetic that runs in vectors.
[[gnu::always_inline]] inline float quickExp(float power)
{
    constexpr float roundingOffset = 0x1.8p23F;
    const float twos = std::max(power, -30.0F) * std::numbers::log2e_v<float>;
    const float shifted = twos + roundingOffset;
    const float rest = (twos - (shifted - roundingOffset)) * std::numbers::ln2_v<float>;
    const float series =
        1 + rest * (1 + rest * (1 / 2.0F + rest * (1 / 6.0F + rest * (1 / 24.0F + rest * (1 / 120.0F)))));
    return series * std::bit_cast<float>((std::bit_cast<std::uint32_t>(shifted) + 127) << 23);
}

/// Each row's miss for each class, and how much the fit heeds it: p·(1 − p), but no less than keeps the step
/// within 3.
COPPICE_VECTORISED void findResiduals(std::size_t length, std::size_t classes, const float *__restrict sums,
                                      const float *__restrict labels, const float *__restrict weights,
                                      float *__restrict residuals, float *__restrict trust)
{
    for (std::size_t first = 0; first < length; first += floatLanes) {
        Floats highest;
        Floats total{};
        std::copy_n(sums + first, floatLanes, highest.begin());
        for (std::size_t label = 1; label < classes; ++label)
#pragma GCC unroll 1
            for (std::size_t lane = 0; lane < floatLanes; ++lane)
                highest[lane] = std::max(highest[lane], sums[label * length + first + lane]);
        for (std::size_t label = 0; label < classes; ++label)
#pragma GCC unroll 1
            for (std::size_t lane = 0, at = label * length + first; lane < floatLanes; ++lane, ++at)
                total[lane] += residuals[at] = quickExp(sums[at] - highest[lane]);
        for (std::size_t label = 0; label < classes; ++label) {
            const auto own = static_cast<float>(label);
#pragma GCC unroll 1
            for (std::size_t lane = 0, at = label * length + first; lane < floatLanes; ++lane, ++at) {
                const float miss = (labels[first + lane] == own ? 1.0F : 0.0F) - residuals[at] / total[lane];
                residuals[at] = weights[first + lane] * miss;
                trust[at] = weights[first + lane] * std::abs(miss) * std::max(1 - std::abs(miss), 1 / 3.0F);
            }
        }
    }
}

/// Half is added to half, in vectors: for a short column this is most of the work.
[[gnu::always_inline]] inline float sumOfLanes(const Floats &lanes)
{
    using Four [[gnu::vector_size(4 * sizeof(float))]] = float;
    std::array<Four, floatLanes / 4> quarters;
    std::memcpy(quarters.data(), lanes.data(), sizeof lanes);
    const Four sums = (quarters[0] + quarters[2]) + (quarters[1] + quarters[3]);
    return (sums[0] + sums[2]) + (sums[1] + sums[3]);
}

struct Line {
    std::size_t feature = 0;
    float constant = 0;
    float slope = 0;
};

COPPICE_VECTORISED Line bestLine(std::size_t length, std::size_t stride, std::size_t features,
                                 const float *__restrict cells, const float *__restrict residuals,
                                 const float *__restrict trust)
{
    Floats weights{};
    Floats misses{};
    for (std::size_t first = 0; first < length; first += floatLanes) {
#pragma GCC unroll 1
        for (std::size_t lane = 0; lane < floatLanes; ++lane) {
            weights[lane] += trust[first + lane];
            misses[lane] += residuals[first + lane];
        }
    }
    const double weight = sumOfLanes(weights);
    if (weight <= 0)
        return {};
    const double meanMiss = sumOfLanes(misses) / weight;
    Line best{.constant = static_cast<float>(meanMiss)};
    double mostSaved = 0;
    for (std::size_t feature = 0; feature < features; ++feature, cells += stride) {
        Floats sums{};
        Floats squares{};
        Floats products{};
        for (std::size_t first = 0; first < length; first += floatLanes) {
#pragma GCC unroll 1
            for (std::size_t lane = 0; lane < floatLanes; ++lane) {
                const float weighted = trust[first + lane] * cells[first + lane];
                sums[lane] += weighted;
                squares[lane] += weighted * cells[first + lane];
                products[lane] += residuals[first + lane] * cells[first + lane];
            }
        }
        const double sum = sumOfLanes(sums);
        const double square = sumOfLanes(squares);
        const double variance = square - sum * sum / weight;
        const double covariance = sumOfLanes(products) - sum * meanMiss;
        if (variance > 1e-4 * square && covariance * covariance > mostSaved * variance * (1 + 1e-5)) {
            mostSaved = covariance * covariance / variance;
            best = {feature, static_cast<float>(meanMiss - covariance / variance * sum / weight),
                    static_cast<float>(covariance / variance)};
        }
    }
    return best;
}

COPPICE_VECTORISED void addLine(std::size_t length, float constant, float slope,
                                const float *__restrict cells, float *__restrict sums)
{
    for (std::size_t row = 0; row < length; ++row)
        sums[row] += constant + slope * cells[row];
}

} // namespace

Logistic LogisticScores::asFormula(std::span<const Feature> features) const
{
    Logistic logistic{std::vector<LinearSum>(classes)};
    for (auto term = terms.begin(); LinearSum & score : logistic.scores) {
        score.constant = static_cast<double>(*term++);
        for (const Feature &feature : features)
            if (const auto coefficient = static_cast<double>(*term++); coefficient != 0)
                score.addends.push_back({feature, coefficient});
        if (!score.isFinite())
            score = {};
    }
    return logistic;
}

LogitBoost::LogitBoost(const Dataset &data, RowSpan rows, RowSpan testRows, std::span<const Feature> features,
                       LogisticScores start, const Task &task)
    : m_rows(rows.begin(), rows.end()),
      m_trainingRows(rows.size()),
      m_length((rows.size() + testRows.size() + floatLanes - 1) / floatLanes * floatLanes),
      m_weights(m_length),
      m_classes(m_length),
      m_sums(start.classes * m_length),
      m_residuals(m_sums.size()),
      m_trust(m_sums.size()),
      m_scores(std::move(start))
{
    m_rows.insert(m_rows.end(), testRows.begin(), testRows.end());
    const double meanWeight = totalWeight(rows) / static_cast<double>(rows.size());
    for (std::size_t i = 0; i < m_rows.size(); ++i) {
        m_weights[i] = i < rows.size() ? static_cast<float>(rows[i].weight / meanWeight) : 0;
        m_classes[i] = static_cast<float>(data.classColumn()[m_rows[i].row]);
    }
    const FeatureTable table(data, m_rows, features, task);
    m_features.reserve(table.featureCount() * m_length);
    m_features.resize(m_length);
    for (std::size_t index = 0; index < table.featureCount(); ++index) {
        task.checkpoint();
        m_features.resize((index + 1) * m_length);
        m_placeOfFeature.push_back(std::ranges::lower_bound(features, table.feature(index)) -
                                   features.begin() + 1);
        m_spreads.push_back({0, table.meanOf(index), table.deviationOf(index)});
        std::ranges::transform(table[index], m_features.data() + index * m_length,
                               [](double cell) { return static_cast<float>(cell); });
    }

    std::vector<long double> means;
    for (const Feature &feature : features)
        means.push_back(feature.of(data.cell(m_rows.front().row, feature.column)));
    for (std::size_t index = 0; index < m_spreads.size(); ++index)
        means[m_placeOfFeature[index] - 1] = m_spreads[index].mean;
    for (std::size_t label = 0; label < m_scores.classes; ++label) {
        task.checkpoint();
        const long double *terms = m_scores.terms.data() + label * (features.size() + 1);
        float *const sums = m_sums.data() + label * m_length;
        std::fill_n(sums, m_length,
                    static_cast<float>(std::inner_product(means.begin(), means.end(), terms + 1, terms[0])));
        for (std::size_t index = 0; index < m_spreads.size(); ++index)
            if (terms[m_placeOfFeature[index]] != 0)
                addLine(m_length, 0,
                        static_cast<float>(terms[m_placeOfFeature[index]] * m_spreads[index].deviation),
                        m_features.data() + index * m_length, sums);
    }
}

void LogitBoost::addRound()
{
    const std::size_t classes = m_scores.classes;
    const std::size_t fitted = (m_trainingRows + floatLanes - 1) / floatLanes * floatLanes;
    findResiduals(m_length, classes, m_sums.data(), m_classes.data(), m_weights.data(), m_residuals.data(),
                  m_trust.data());
    // The paper also takes the classes' mean line from each, which changes no probability.
    const float damping = static_cast<float>(classes - 1) / static_cast<float>(classes);
    for (std::size_t label = 0; label < classes; ++label) {
        const std::size_t start = label * m_length;
        const Line line = bestLine(fitted, m_length, m_spreads.size(), m_features.data(),
                                   m_residuals.data() + start, m_trust.data() + start);
        addLine(m_length, damping * line.constant, damping * line.slope,
                m_features.data() + line.feature * m_length, m_sums.data() + start);
        long double *terms = m_scores.terms.data() + label * (m_scores.terms.size() / classes);
        terms[0] += damping * line.constant;
        if (line.slope == 0)
            continue;
        const long double slope = damping * line.slope / m_spreads[line.feature].deviation;
        terms[0] -= slope * m_spreads[line.feature].mean;
        terms[m_placeOfFeature[line.feature]] += slope;
    }
}

double LogitBoost::errorsAmong(std::size_t first, std::size_t end) const
{
    double errors = 0;
    for (std::size_t row = first; row < end; ++row) {
        const auto own = static_cast<std::size_t>(m_classes[row]);
        const float score = m_sums[own * m_length + row];
        bool isBeaten = false;
        for (std::size_t label = 0; label < m_scores.classes; ++label)
            isBeaten |= label < own ? m_sums[label * m_length + row] >= score
                                    : m_sums[label * m_length + row] > score;
        errors += isBeaten ? m_rows[row].weight : 0;
    }
    return errors;
}

} // namespace coppice
