#include "core/split/split_search.h"

#include "core/split/cut_scorers.h"
#include "core/split/label_grouping.h"
#include "core/split/value_order.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <limits>
#include <numbers>

namespace coppice {
namespace {

/// Keeps the first of the best, where a later score must be better by more than the tolerance.
class Leader {
public:
    explicit Leader(double tolerance) : m_tolerance(tolerance) {}

    double bar() const { return m_bar; }

    bool isOvertakenBy(double score)
    {
        if (score <= m_bar)
            return false;
        m_bar = (score > m_tolerance ? score : 0) + m_tolerance;
        return true;
    }

private:
    double m_tolerance;
    double m_bar = -std::numeric_limits<double>::infinity();
};

struct BestCut {
    std::size_t talliesBelow = 0;
    std::size_t cutCount = 0;
    double gain = 0;
};

struct SideLimits {
    double least;
    double most;
};

template <class Scorer>
BestCut sweep(std::span<const Tally> tallies, Scorer scorer, SideLimits lowerSide, double tolerance)
{
    BestCut best;
    Leader leader(tolerance);
    double lower = 0;
    std::size_t cutCount = 0;
    for (std::size_t next = 1; next < tallies.size(); ++next) {
        lower += scorer.move(tallies[next - 1]);
        if (lower < lowerSide.least)
            continue;
        if (lower > lowerSide.most)
            break;
        // Arithmetic and not a branch, because whether the value changes here cannot be predicted.
        const auto isCut = static_cast<unsigned>(tallies[next - 1].code != tallies[next].code);
        cutCount += isCut;
        if ((isCut & static_cast<unsigned>(scorer.mayExceed(leader.bar()))) != 0)
            if (const double gain = scorer.gain(); leader.isOvertakenBy(gain))
                best = {.talliesBelow = next, .gain = gain};
    }
    best.cutCount = cutCount;
    return best;
}

void moveToFirstBranch(ContingencyTable &table, std::span<const Tally> tallies)
{
    const std::span<double> first = table.branch(0);
    for (const Tally &tally : tallies)
        first[tally.slot] += tally.amount;
    std::ranges::transform(table.branch(1), first, table.branch(1).begin(), std::minus());
}

/// Two branches, with all the known rows in the second.
void startTwoWayTable(ContingencyTable &table, const NodeRows &node, std::span<const Tally> missing)
{
    table.reset(2, node.slotCount(), node.hasNumericClass());
    for (const Tally &tally : missing)
        table.missing()[tally.slot] += tally.amount;
    std::ranges::transform(node.totals(), table.missing(), table.branch(1).begin(), std::minus());
}

void scoreCandidate(Candidate &candidate, const ContingencyTable &table, const SearchRules &rules)
{
    candidate.verdict = Verdict::Eligible;
    candidate.gain = score(numeratorOf(rules.measure), table, rules.missing) - candidate.charge;
    candidate.score = rules.measure == Measure::GainRatio ? gainRatio(candidate.gain, table) : candidate.gain;
}

/// The gain that it returns leaves out what the missing rows add as a branch, which is the same for every
/// cut.
BestCut findCut(const NodeRows &node, std::span<const Tally> tallies, const ContingencyTable &table,
                const SearchRules &rules)
{
    const std::span<const double> known = table.branch(1);
    const double knownWeight = table.weightOf(known);
    const double least =
        std::max(rules.leastBranchWeight,
                 std::min(rules.leastSideShare * knownWeight, rules.leastSideCap) - rules.tolerance);
    // The margin keeps rounding in the running sum from costing a cut whose upper side is just heavy enough.
    const SideLimits limits{least, knownWeight * (1 + 1e-13) - least};
    if (limits.least > limits.most)
        return {};
    if (numeratorOf(rules.measure) != Measure::InformationGain) {
        ContingencyTable moving = table;
        return sweep(tallies, TableScorer(moving, rules.measure, rules.missing), limits, rules.tolerance);
    }
    const double natsPerBit = node.weight() * std::numbers::ln2;
    const double tolerance = rules.tolerance * natsPerBit;
    BestCut best = node.hasWholeWeights() && knownWeight < XLogX::tableSize
                       ? sweep(tallies, WholeEntropyScorer(known), limits, tolerance)
                       : sweep(tallies, BoundedEntropyScorer(known), limits, tolerance);
    best.gain /= natsPerBit;
    return best;
}

void searchNumbers(Candidate &candidate, const NodeRows &node, const SearchRules &rules)
{
    const ValueOrder order = orderByValue(node, candidate.column);
    if (order.known.empty() || order.known.front().code == order.known.back().code)
        return;
    thread_local ContingencyTable table;
    startTwoWayTable(table, node, order.missing);
    const BestCut cut = findCut(node, order.known, table, rules);
    candidate.verdict = Verdict::BranchesTooLight;
    if (cut.talliesBelow == 0)
        return;
    candidate.cutCount = cut.cutCount;
    candidate.below = order.known[cut.talliesBelow - 1].code;
    candidate.above = order.known[cut.talliesBelow].code;
    if (rules.chargeForCut) {
        candidate.charge = std::log2(static_cast<double>(cut.cutCount)) / node.weight();
        candidate.gain = cut.gain - candidate.charge;
        candidate.verdict = Verdict::NotWorthItsCut;
        if (candidate.gain < rules.tolerance)
            return;
    }
    moveToFirstBranch(table, order.known.first(cut.talliesBelow));
    scoreCandidate(candidate, table, rules);
}

void searchOneLabel(Candidate &candidate, const NodeRows &node, const ContingencyTable &labels,
                    std::span<const Code> codeOfBranch, const SearchRules &rules)
{
    thread_local ContingencyTable table;
    table.reset(2, node.slotCount(), node.hasNumericClass());
    std::ranges::copy(labels.missing(), table.missing().begin());
    Leader leader(rules.tolerance);
    for (std::size_t branch = 0; branch < labels.branchCount(); ++branch) {
        for (std::size_t slot = 0; slot < node.slotCount(); ++slot) {
            table.branch(0)[slot] = labels.branch(branch)[slot];
            table.branch(1)[slot] =
                node.totals()[slot] - labels.missing()[slot] - labels.branch(branch)[slot];
        }
        const double lighter = std::min(table.weightOf(table.branch(0)), table.weightOf(table.branch(1)));
        if (std::max(lighter, 0.0) < rules.leastBranchWeight)
            continue;
        Candidate rival{
            .column = candidate.column, .below = codeOfBranch[branch], .above = codeOfBranch[branch]};
        scoreCandidate(rival, table, rules);
        if (leader.isOvertakenBy(rival.score))
            candidate = rival;
    }
}

void searchLabels(Candidate &candidate, const NodeRows &node, const SearchRules &rules)
{
    thread_local ContingencyTable table;
    thread_local std::vector<Code> codeOfBranch;
    tabulateLabels(node, candidate.column, table, codeOfBranch);
    std::size_t filled = 0;
    std::size_t heavy = 0;
    for (std::size_t branch = 0; branch < table.branchCount(); ++branch) {
        const double weight = table.weightOf(table.branch(branch));
        filled += weight > 0 ? 1 : 0;
        heavy += weight >= rules.leastBranchWeight ? 1 : 0;
    }
    const bool takesEmptyBranches = rules.leastBranchWeight <= 0;
    if (filled < 2 && !takesEmptyBranches)
        return;
    candidate.verdict = Verdict::BranchesTooLight;
    if (rules.twoWay && rules.groupsLabels) {
        if (const auto grouping = bestGrouping(table, rules))
            scoreCandidate(candidate, grouping->table, rules);
    } else if (rules.twoWay)
        searchOneLabel(candidate, node, table, codeOfBranch, rules);
    else if (heavy >= 2 || takesEmptyBranches)
        scoreCandidate(candidate, table, rules);
}

Split splitByBestGrouping(const NodeRows &node, ColumnIndex column, const SearchRules &rules)
{
    ContingencyTable table;
    std::vector<Code> codeOfBranch;
    tabulateLabels(node, column, table, codeOfBranch);
    // Labels that no row here has go with the second group.
    std::vector<BranchIndex> groupOfLabel(node.data().schema()[column].labels.size(), 1);
    for (const std::size_t branch : bestGrouping(table, rules).value_or(LabelGrouping()).first)
        groupOfLabel[codeOfBranch[branch] - 1] = 0;
    return Split::byGroups(column, groupOfLabel);
}

Split splitOfKnownValues(const NodeRows &node, const Candidate &candidate, const SearchRules &rules)
{
    const Dataset &data = node.data();
    const Attribute &attribute = data.schema()[candidate.column];
    if (attribute.hasLabels() && rules.twoWay && rules.groupsLabels)
        return splitByBestGrouping(node, candidate.column, rules);
    if (attribute.hasLabels())
        return rules.twoWay ? Split::byOneLabel(candidate.column, candidate.below - 1)
                            : Split::byEachLabel(candidate.column, attribute.labels.size());
    const std::vector<double> &values = data.column(candidate.column).ranks().values();
    const std::array threshold{
        thresholdBetween(values[candidate.below], values[candidate.above], rules.ties)};
    return Split::byThresholds(candidate.column, threshold, rules.ties);
}

} // namespace

Measure numeratorOf(Measure measure)
{
    return measure == Measure::GainRatio ? Measure::InformationGain : measure;
}

Candidate bestSplit(const NodeRows &node, ColumnIndex column, const SearchRules &rules)
{
    Candidate candidate{.column = column};
    const Attribute &attribute = node.data().schema()[column];
    if (!attribute.hasLabels())
        searchNumbers(candidate, node, rules);
    else if (!attribute.labels.empty())
        searchLabels(candidate, node, rules);
    return candidate;
}

Split makeSplit(const NodeRows &node, const Candidate &candidate, const SearchRules &rules)
{
    Split split = splitOfKnownValues(node, candidate, rules);
    return rules.missing == MissingRows::FormBranch ? split.withMissingBranch() : std::move(split);
}

} // namespace coppice
