#include "core/learners/trees/c45_policy.h"

#include "core/learners/trees/pruning.h"

#include <algorithm>

namespace coppice {
namespace {

SearchRules searchRulesFor(const Schema &schema, const C45Options &options)
{
    return {.measure = Measure::GainRatio,
            .twoWay = options.twoWay,
            .groupsLabels = options.groupsLabels,
            .leastBranchWeight = options.leastLeafWeight - weightTolerance,
            .leastSideShare = 0.1 / static_cast<double>(schema.classCount()),
            .leastSideCap = 25,
            .chargeForCut = options.chargeForCut,
            .tolerance = weightTolerance};
}

/// Columns with so many labels that their gain would distort the average; none, if all are like that.
std::vector<bool> findManyValued(const Schema &schema, std::size_t rowCount)
{
    std::vector<bool> isManyValued(schema.size());
    bool all = true;
    for (const ColumnIndex column : schema.predictors()) {
        const auto labels = static_cast<double>(schema[column].labels.size());
        isManyValued[column] =
            schema[column].hasLabels() && 0.3 * static_cast<double>(rowCount) - labels < weightTolerance;
        all = all && isManyValued[column];
    }
    return all ? std::vector<bool>(schema.size()) : isManyValued;
}

bool coversTable(const Dataset &data, RowSpan rows)
{
    RowIndex expected = 0;
    return rows.size() == data.rowCount() &&
           std::ranges::all_of(rows, [&](const WeightedRow &row) { return row.row == expected++; });
}

} // namespace

C45Policy::C45Policy(const Dataset &data, RowSpan trainingRows, const C45Options &options)
    : SplitPolicy(searchRulesFor(data.schema(), options)),
      m_options(options),
      m_isManyValued(options.groupsLabels ? std::vector<bool>(data.columnCount())
                                          : findManyValued(data.schema(), trainingRows.size())),
      m_trainingCodes(data.columnCount())
{
    if (coversTable(data, trainingRows))
        return;
    m_trainingRows.resize(trainingRows.size());
    std::ranges::transform(trainingRows, m_trainingRows.begin(), &WeightedRow::row);
}

LeafReason C45Policy::reasonToStop(const Node &node, std::size_t /*depth*/) const
{
    if (node.errors() < weightTolerance)
        return LeafReason::Pure;
    return 2 * m_options.leastLeafWeight - node.weight > weightTolerance ? LeafReason::TooFewRows
                                                                         : LeafReason::None;
}

const Candidate *C45Policy::choose(std::span<Candidate> candidates) const
{
    constexpr double slack = 1e-3;
    double gains = 0;
    double averaged = 0;
    for (Candidate &candidate : candidates) {
        const bool isCut = candidate.below != candidate.above;
        if (candidate.verdict == Verdict::Eligible && isCut && candidate.gain < weightTolerance)
            candidate.verdict = Verdict::NoGain;
        if (candidate.verdict == Verdict::Eligible && !m_isManyValued[candidate.column]) {
            gains += candidate.gain;
            ++averaged;
        }
    }
    if (averaged == 0)
        return nullptr;
    for (Candidate &candidate : candidates)
        if (candidate.verdict == Verdict::Eligible && candidate.gain < gains / averaged - slack)
            candidate.verdict = Verdict::BelowAverageGain;
    return SplitPolicy::choose(candidates);
}

Split C45Policy::realise(const NodeRows &node, const Candidate &candidate) const
{
    const Dataset &data = node.data();
    if (data.schema()[candidate.column].hasLabels() || m_options.keepMidpoints)
        return SplitPolicy::realise(node, candidate);

    // The threshold is the largest training value that is not above the midpoint.
    const std::vector<double> &values = data.column(candidate.column).ranks().values();
    const double midpoint =
        thresholdBetween(values[candidate.below], values[candidate.above], TiesGo::Below).value;
    const auto beyond =
        std::upper_bound(values.begin() + candidate.below, values.begin() + candidate.above, midpoint);
    auto next = static_cast<Code>(beyond - values.begin());
    Code actual = next - 1;
    while (actual > candidate.below && !occursInTraining(data, candidate.column, actual))
        --actual;
    while (next < candidate.above && !occursInTraining(data, candidate.column, next))
        ++next;
    const std::array threshold{Threshold{values[actual], values[actual], values[next]}};
    return Split::byThresholds(candidate.column, threshold, TiesGo::Below);
}

bool C45Policy::occursInTraining(const Dataset &data, ColumnIndex column, Code code) const
{
    if (m_trainingRows.empty())
        return true;
    TrainingCodes &training = m_trainingCodes[column];
    std::call_once(training.found, [&] {
        const RankedColumn &ranks = data.column(column).ranks();
        training.isPresent.resize(ranks.codeCount());
        ranks.withCodes([&](const auto *codes) {
            for (const RowIndex row : m_trainingRows)
                training.isPresent[codes[row]] = true;
        });
    });
    return training.isPresent[code];
}

} // namespace coppice
