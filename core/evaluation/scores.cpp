#include "core/evaluation/scores.h"

namespace coppice {
namespace {

double ratio(long double part, long double whole)
{
    return whole > 0 ? static_cast<double>(part / whole) : missingValue;
}

} // namespace

std::vector<double> baselineAnswer(const Dataset &data, RowSpan trainingRows)
{
    const Predictor fitted = fitPredictor(data, labelledRows(data, trainingRows));
    if (const auto *constant = std::get_if<Constant>(&fitted))
        return {constant->value};
    const auto &counts = std::get<ClassCounts>(fitted);
    std::vector<double> answer = counts.weights();
    for (double &weight : answer)
        weight = (weight + 1) / (counts.total() + static_cast<double>(answer.size()));
    return answer;
}

void Scores::Moments::add(const Moments &other)
{
    if (other.weight <= 0)
        return;
    const long double actualStep = other.meanActual - meanActual;
    const long double predictedStep = other.meanPredicted - meanPredicted;
    const long double share = other.weight / (weight + other.weight);
    actualSquares += other.actualSquares + weight * share * actualStep * actualStep;
    predictedSquares += other.predictedSquares + weight * share * predictedStep * predictedStep;
    products += other.products + weight * share * actualStep * predictedStep;
    meanActual += share * actualStep;
    meanPredicted += share * predictedStep;
    weight += other.weight;
}

void Scores::add(double actual, double predicted, std::span<const double> answer,
                 std::span<const double> baseline, double weight)
{
    if (isMissing(actual))
        return;
    if (!m_sums.classes.empty() && likeliestClass(baseline) == actual)
        m_sums.baselineCorrect += weight;
    if (isMissing(predicted)) {
        m_sums.unclassified += weight;
        return;
    }
    m_sums.classified += weight;
    addErrors(m_sums.errors, actual, answer, weight);
    addErrors(m_sums.baselineErrors, actual, baseline, weight);
    if (m_sums.classes.empty()) {
        m_sums.moments.add({.weight = weight, .meanActual = actual, .meanPredicted = predicted});
        return;
    }
    ClassTotals &totals = m_sums.classes[static_cast<LabelIndex>(actual)];
    totals.actual += weight;
    totals.predictedAs[static_cast<LabelIndex>(predicted)] += weight;
    m_sums.classes[static_cast<LabelIndex>(predicted)].predicted += weight;
}

void Scores::addErrors(Errors &errors, double actual, std::span<const double> answer, double weight) const
{
    if (m_sums.classes.empty()) {
        const long double miss = static_cast<long double>(answer.front()) - actual;
        errors.absolute += weight * std::abs(miss);
        errors.squared += weight * miss * miss;
        return;
    }
    double absolute = 0;
    double squared = 0;
    for (LabelIndex label = 0; label < answer.size(); ++label) {
        const double miss = answer[label] - (label == actual ? 1 : 0);
        absolute += std::abs(miss);
        squared += miss * miss;
    }
    errors.absolute += weight * absolute / static_cast<double>(answer.size());
    errors.squared += weight * squared / static_cast<double>(answer.size());
}

void Scores::add(const Scores &other)
{
    for (std::size_t label = 0; label < m_sums.classes.size(); ++label) {
        m_sums.classes[label].actual += other.m_sums.classes[label].actual;
        m_sums.classes[label].predicted += other.m_sums.classes[label].predicted;
        for (const auto &[predicted, weight] : other.m_sums.classes[label].predictedAs)
            m_sums.classes[label].predictedAs[predicted] += weight;
    }
    m_sums.baselineCorrect += other.m_sums.baselineCorrect;
    m_sums.classified += other.m_sums.classified;
    m_sums.unclassified += other.m_sums.unclassified;
    m_sums.errors.absolute += other.m_sums.errors.absolute;
    m_sums.errors.squared += other.m_sums.errors.squared;
    m_sums.baselineErrors.absolute += other.m_sums.baselineErrors.absolute;
    m_sums.baselineErrors.squared += other.m_sums.baselineErrors.squared;
    m_sums.moments.add(other.m_sums.moments);
}

double Scores::correct() const
{
    double diagonal = 0;
    for (LabelIndex label = 0; label < m_sums.classes.size(); ++label)
        diagonal += confusion(label, label);
    return diagonal;
}

double Scores::accuracy() const
{
    return ratio(correct(), total());
}

double Scores::baselineHeadline() const
{
    if (classCount() > 0)
        return ratio(m_sums.baselineCorrect, total());
    return m_sums.classified > 0
               ? static_cast<double>(std::sqrt(m_sums.baselineErrors.squared / m_sums.classified))
               : missingValue;
}

double Scores::confusion(LabelIndex actual, LabelIndex predicted) const
{
    const auto &row = m_sums.classes[actual].predictedAs;
    const auto cell = row.find(predicted);
    return cell == row.end() ? 0 : cell->second;
}

double Scores::kappa() const
{
    double byChance = 0;
    for (const ClassTotals &totals : m_sums.classes)
        byChance += totals.actual * totals.predicted;
    byChance = ratio(byChance, m_sums.classified * m_sums.classified);
    return byChance >= 1 ? 1 : (ratio(correct(), m_sums.classified) - byChance) / (1 - byChance);
}

double Scores::precision(LabelIndex label) const
{
    return ratio(confusion(label, label), m_sums.classes[label].predicted);
}

double Scores::recall(LabelIndex label) const
{
    return ratio(confusion(label, label), m_sums.classes[label].actual);
}

double Scores::fMeasure(LabelIndex label) const
{
    const double sum = precision(label) + recall(label);
    return sum == 0 ? 0 : 2 * precision(label) * recall(label) / sum;
}

double Scores::weightedAverage(double (Scores::*figure)(LabelIndex) const) const
{
    double sum = 0;
    for (LabelIndex label = 0; label < m_sums.classes.size(); ++label)
        if (actualWeight(label) > 0)
            sum += actualWeight(label) * (this->*figure)(label);
    return ratio(sum, m_sums.classified);
}

double Scores::meanAbsoluteError() const
{
    return ratio(m_sums.errors.absolute, m_sums.classified);
}

double Scores::rootMeanSquaredError() const
{
    return m_sums.classified > 0 ? static_cast<double>(std::sqrt(m_sums.errors.squared / m_sums.classified))
                                 : missingValue;
}

double Scores::relativeAbsoluteError() const
{
    return ratio(m_sums.errors.absolute, m_sums.baselineErrors.absolute);
}

double Scores::rootRelativeSquaredError() const
{
    return std::sqrt(ratio(m_sums.errors.squared, m_sums.baselineErrors.squared));
}

double Scores::correlation() const
{
    const long double spread = std::sqrt(m_sums.moments.actualSquares * m_sums.moments.predictedSquares);
    return spread > 0 ? static_cast<double>(m_sums.moments.products / spread) : 0;
}

} // namespace coppice
