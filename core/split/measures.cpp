#include "core/split/measures.h"

#include "core/split/x_log_x.h"

#include <algorithm>
#include <numbers>

namespace coppice {
namespace {

using Slots = std::span<const double>;

double sumOf(Slots weights)
{
    return std::accumulate(weights.begin(), weights.end(), 0.0);
}

// Each cost is an impurity times the weight that has it, so that costs of branches simply add up.

double entropyCost(Slots weights, double total, XLogX xLogX = {})
{
    double cost = xLogX(total);
    for (const double weight : weights)
        cost -= xLogX(weight);
    return cost;
}

double giniCost(Slots weights, double total)
{
    return total - std::inner_product(weights.begin(), weights.end(), weights.begin(), 0.0) / total;
}

double errorCost(Slots weights, double total)
{
    return total - std::ranges::max(weights);
}

/// Squared deviations, less the sum of squares, which no split changes.
double varianceCost(Slots slots, double weight)
{
    return -slots[ContingencyTable::sumSlot] * slots[ContingencyTable::sumSlot] / weight;
}

template <class Visit>
void forEachBranch(const ContingencyTable &table, MissingRows missing, Visit visit)
{
    for (std::size_t line = missing == MissingRows::FormBranch ? 0 : 1; line <= table.branchCount(); ++line)
        if (const double weight = table.weightOf(table.line(line)); weight > 0)
            visit(table.line(line), weight);
}

/// The sums over the branches, valid until the next call on this thread.
template <class Visit>
Slots addUpBranches(const ContingencyTable &table, MissingRows missing, Visit visit)
{
    thread_local std::vector<double> buffer;
    buffer.assign(table.slotCount(), 0);
    const std::span totals(buffer);
    forEachBranch(table, missing, [&](Slots slots, double weight) {
        std::ranges::transform(slots, totals, totals.begin(), std::plus());
        visit(slots, weight);
    });
    return totals;
}

struct Saving {
    double cost = 0;
    double tableWeight = 0;

    double perRow() const { return cost > 0 ? cost / tableWeight : 0; }
};

template <class Cost>
Saving savingOf(const ContingencyTable &table, MissingRows missing, Cost cost)
{
    double after = 0;
    const Slots totals =
        addUpBranches(table, missing, [&](Slots slots, double weight) { after += cost(slots, weight); });
    const double weight = table.weightOf(totals);
    const double leftOut = missing == MissingRows::TellNothing ? table.weightOf(table.missing()) : 0;
    return {weight > 0 ? std::max(cost(totals, weight) - after, 0.0) : 0, weight + leftOut};
}

Saving entropySaving(const ContingencyTable &table, MissingRows missing)
{
    const XLogX xLogX;
    return savingOf(table, missing,
                    [xLogX](Slots weights, double total) { return entropyCost(weights, total, xLogX); });
}

double chiSquared(const ContingencyTable &table, MissingRows missing)
{
    const Slots totals = addUpBranches(table, missing, [](Slots, double) {});
    const double total = sumOf(totals);
    double sum = 0;
    forEachBranch(table, missing, [&](Slots observed, double weight) {
        for (std::size_t slot = 0; slot < observed.size(); ++slot)
            if (const double expected = weight * totals[slot] / total; expected > 0)
                sum += (observed[slot] - expected) * (observed[slot] - expected) / expected;
    });
    return sum;
}

double boostingGain(const ContingencyTable &table)
{
    double sum = 0;
    for (std::size_t branch = 0; branch < table.branchCount(); ++branch) {
        const Slots slots = table.branch(branch);
        const double lead = std::sqrt(std::max(slots[0], 0.0) + 1) -
                            std::sqrt((slots.size() > 1 ? std::max(slots[1], 0.0) : 0) + 1);
        sum += lead * lead;
    }
    return sum;
}

template <class Cost>
double impurity(Slots weights, Cost cost)
{
    const double total = sumOf(weights);
    return total > 0 ? std::max(cost(weights, total), 0.0) / total : 0;
}

} // namespace

std::span<const Measure> measuresFor(bool nominalClass)
{
    using enum Measure;
    static constexpr std::array all{InformationGain, GainRatio,  Gini,     Misclassification,
                                    ChiSquared,      GStatistic, Marshall, Variance};
    return nominalClass ? std::span<const Measure>(all).first(all.size() - 1)
                        : std::span<const Measure>(all).last(1);
}

std::string_view nameOf(Measure measure)
{
    constexpr std::array<std::string_view, 11> names{
        "information gain",     "gain ratio",      "Gini gain",        "error gain",     "χ²",
        "G statistic",          "Marshall's gain", "variance removed", "spread removed", "fall in Z",
        "share of errors saved"};
    return names.at(static_cast<std::size_t>(measure));
}

double score(Measure measure, const ContingencyTable &table, MissingRows missing)
{
    const auto gain = [&] { return entropySaving(table, missing).perRow() / std::numbers::ln2; };
    switch (measure) {
    case Measure::InformationGain:
        return gain();
    case Measure::GainRatio:
        return gainRatio(gain(), table);
    case Measure::Gini:
        return savingOf(table, missing, giniCost).perRow();
    case Measure::Misclassification:
        return savingOf(table, missing, errorCost).perRow();
    case Measure::ChiSquared:
        return chiSquared(table, missing);
    case Measure::GStatistic:
        return 2 * entropySaving(table, missing).cost;
    case Measure::Marshall:
        return gain() * marshallFactor(table);
    case Measure::Variance:
        return savingOf(table, missing, varianceCost).perRow();
    case Measure::RootOfVariance:
        return savingOf(table, missing,
                        [](Slots slots, double weight) { return weight * rootOfVariance(slots); })
            .perRow();
    case Measure::BoostingGain:
        return boostingGain(table);
    case Measure::BayesErrorsSaved:
        break;
    }
    return 0;
}

double rootOfVariance(std::span<const double> slots)
{
    // The root would blow rounding noise up into a difference.
    constexpr double noise = 1e-12;
    const double weight = slots[ContingencyTable::weightSlot];
    const double variance = (slots[ContingencyTable::squaresSlot] + varianceCost(slots, weight)) / weight;
    return variance > noise ? std::pow(variance, 0.2) : 0;
}

double entropy(std::span<const double> weights)
{
    return impurity(weights, [](Slots slots, double total) { return entropyCost(slots, total); }) /
           std::numbers::ln2;
}

double giniImpurity(std::span<const double> weights)
{
    return impurity(weights, giniCost);
}

double errorRate(std::span<const double> weights)
{
    return impurity(weights, errorCost);
}

double splitInformation(const ContingencyTable &table)
{
    thread_local std::vector<double> weights;
    weights.clear();
    forEachBranch(table, MissingRows::FormBranch, [](Slots, double weight) { weights.push_back(weight); });
    return entropy(weights);
}

double gainRatio(double gain, const ContingencyTable &table)
{
    const double information = splitInformation(table);
    return information > 1e-12 ? gain / information : 0;
}

double marshallFactor(const ContingencyTable &table)
{
    double branches = 0;
    double total = 0;
    forEachBranch(table, MissingRows::TellNothing, [&](Slots, double weight) {
        ++branches;
        total += weight;
    });
    double logarithm = 0;
    forEachBranch(table, MissingRows::TellNothing,
                  [&](Slots, double weight) { logarithm += std::log(branches * weight / total); });
    return std::exp(logarithm);
}

} // namespace coppice
