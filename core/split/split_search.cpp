#include "core/split/split_search.h"

#include "core/split/cut_scorers.h"
#include "core/split/label_grouping.h"
#include "core/split/value_order.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <limits>
#include <numbers>
#include <optional>
#include <tuple>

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
        if constexpr (std::same_as<Scorer, RootScorer>)
            if (isCut == 0)
                continue;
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

bool hasOwnScorer(Measure measure)
{
    return measure == Measure::InformationGain || measure == Measure::Gini || measure == Measure::Variance ||
           measure == Measure::RootOfVariance;
}

/// The gain that it returns leaves out what the missing rows add as a branch, which is the same for every
/// cut.
BestCut findCut(const NodeRows &node, const ValueOrder &order, const SearchRules &rules)
{
    thread_local ContingencyTable table;
    const bool isWhole = order.missing.empty() && hasOwnScorer(numeratorOf(rules.measure));
    if (!isWhole)
        startTwoWayTable(table, node, order.missing);
    const std::span<const Tally> tallies = order.known;
    const std::span<const double> known = isWhole ? node.totals() : table.branch(1);
    const double knownWeight = isWhole ? node.weight() : table.weightOf(known);
    const double least =
        std::max(rules.leastBranchWeight,
                 std::min(rules.leastSideShare * knownWeight, rules.leastSideCap) - rules.tolerance);
    // The margin keeps rounding in the running sum from costing a cut whose upper side is just heavy enough.
    const SideLimits limits{least, knownWeight * (1 + 1e-13) - least};
    if (limits.least > limits.most)
        return {};
    const auto sweepWith = [&](auto scorer, double unit) {
        BestCut best = sweep(tallies, scorer, limits, rules.tolerance * unit);
        best.gain /= unit;
        return best;
    };
    if (rules.measure == Measure::Variance)
        return sweepWith(VarianceScorer(known), node.weight());
    if (rules.measure == Measure::RootOfVariance)
        return sweepWith(RootScorer(known), node.weight());
    if (rules.measure == Measure::Gini)
        return sweepWith(GiniScorer(known, knownWeight), node.weight());
    if (!hasOwnScorer(numeratorOf(rules.measure)))
        return sweepWith(TableScorer(table, rules.measure, rules.missing), 1);
    const double natsPerBit = node.weight() * std::numbers::ln2;
    return node.hasWholeWeights() && knownWeight < XLogX::tableSize
               ? sweepWith(EntropyScorer<std::int32_t>(known), natsPerBit)
               : sweepWith(BoundedEntropyScorer(known), natsPerBit);
}

void searchNumbers(Candidate &candidate, const NodeRows &node, const SearchRules &rules)
{
    const ValueOrder order = orderByValue(node, candidate.column);
    if (order.known.empty() || order.known.front().code == order.known.back().code)
        return;
    const BestCut cut = findCut(node, order, rules);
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
    if (hasOwnScorer(rules.measure) && rules.missing == MissingRows::TellNothing) {
        candidate.verdict = Verdict::Eligible;
        candidate.score = candidate.gain = std::max(cut.gain, 0.0) - candidate.charge;
        return;
    }
    thread_local ContingencyTable table;
    startTwoWayTable(table, node, order.missing);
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
    if (rules.groupsLabels) {
        if (const auto grouping = bestGrouping(table, rules)) {
            candidate.charge = grouping->charge;
            candidate.cutCount = grouping->choices;
            scoreCandidate(candidate, grouping->table, rules);
        }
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
    const LabelGrouping grouping = bestGrouping(table, rules).value_or(LabelGrouping());
    // Labels that no row here has go with the heaviest group.
    BranchIndex heaviest = 0;
    for (BranchIndex group = 1; group < grouping.groups.size(); ++group)
        if (table.weightOf(grouping.table.branch(group)) > table.weightOf(grouping.table.branch(heaviest)))
            heaviest = group;
    std::vector<BranchIndex> groupOfLabel(node.data().schema()[column].labels.size(), heaviest);
    for (BranchIndex group = 0; group < grouping.groups.size(); ++group)
        for (const std::size_t branch : grouping.groups[group])
            groupOfLabel[codeOfBranch[branch] - 1] = group;
    return Split::byGroups(column, groupOfLabel);
}

Split splitOfKnownValues(const NodeRows &node, const Candidate &candidate, const SearchRules &rules)
{
    const Dataset &data = node.data();
    const Attribute &attribute = data.schema()[candidate.column];
    if (attribute.hasLabels() && rules.groupsLabels)
        return splitByBestGrouping(node, candidate.column, rules);
    if (attribute.hasLabels())
        return rules.twoWay ? Split::byOneLabel(candidate.column, candidate.below - 1)
                            : Split::byEachLabel(candidate.column, attribute.labels.size());
    const std::vector<double> &values = data.column(candidate.column).ranks().values();
    const auto cut =
        std::tuple(candidate.column, values[candidate.below], values[candidate.above], rules.ties);
    const auto made = [&] {
        const std::array threshold{thresholdBetween(std::get<1>(cut), std::get<2>(cut), rules.ties)};
        return Split::byThresholds(candidate.column, threshold, rules.ties);
    };
    constexpr std::size_t fewValues = 64;
    if (values.size() > fewValues)
        return made();
    // A forest makes the same few cuts again and again, and copies of a split share its conditions.
    thread_local std::vector<std::optional<std::pair<std::remove_const_t<decltype(cut)>, Split>>> recent(
        4093);
    auto &slot = recent[((candidate.column * fewValues + candidate.below) * fewValues + candidate.above) %
                        recent.size()];
    if (!slot || slot->first != cut)
        slot.emplace(cut, made());
    return slot->second;
}

} // namespace

Measure numeratorOf(Measure measure)
{
    return measure == Measure::GainRatio || measure == Measure::BayesErrorsSaved ? Measure::InformationGain
                                                                                 : measure;
}

BestCut bestCutAmong(const NodeRows &node, std::span<const Tally> tallies, const SearchRules &rules)
{
    return findCut(node, {{}, tallies}, rules);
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
    if (candidate.found)
        return *candidate.found;
    Split split = splitOfKnownValues(node, candidate, rules);
    return rules.missing == MissingRows::FormBranch ? split.withMissingBranch() : std::move(split);
}

} // namespace coppice
