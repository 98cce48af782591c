#include "core/filters/binning.h"

#include "core/model/division.h"
#include "core/split/split_search.h"

#include <algorithm>
#include <cmath>
#include <utility>

namespace coppice {
namespace {

/// Fayyad and Irani (1993): a cut must save more bits than it takes to name it and the classes on each side.
bool paysForItself(const NodeRows &node, const ContingencyTable &table, double gain, std::size_t cuts)
{
    const auto present = [](std::span<const double> weights) {
        return static_cast<double>(std::ranges::count_if(weights, [](double w) { return w > 0; }));
    };
    const auto classBits = [&](std::span<const double> weights) {
        return present(weights) * entropy(weights);
    };
    const double classes = present(node.totals());
    const double partitionBits = classes < 600 ? std::log2(std::pow(3, classes) - 2) : classes * std::log2(3);
    const double bits = std::log2(static_cast<double>(cuts)) + partitionBits - classBits(node.totals()) +
                        classBits(table.branch(0)) + classBits(table.branch(1));
    return gain > 0 && gain > bits / node.weight();
}

} // namespace

std::vector<Threshold> atEqualWidths(std::span<const WeighedValue> values, std::int64_t bins)
{
    std::vector<Threshold> thresholds;
    for (std::int64_t bin = 1; bin < bins && values.size() > 1; ++bin) {
        const double cut = std::lerp(values.front().value, values.back().value,
                                     static_cast<double>(bin) / static_cast<double>(bins));
        if (cut >= values.back().value || (!thresholds.empty() && cut <= thresholds.back().value))
            continue;
        // A cut must also be shown apart from the next ones, even where no value lies between them.
        const double near =
            (values.back().value / 2 - values.front().value / 2) / static_cast<double>(4 * bins);
        const auto above = std::ranges::upper_bound(values, cut, {}, &WeighedValue::value);
        thresholds.push_back(
            {cut, std::max(std::prev(above)->value, cut - near), std::min(above->value, cut + near)});
    }
    return thresholds;
}

/// Each range aims at an equal share of the rows still left, so that one common value does not starve the
/// rest.
std::vector<Threshold> atEqualFrequencies(std::span<const WeighedValue> values, std::int64_t bins)
{
    double left = 0;
    for (const WeighedValue &value : values)
        left += value.weight;
    std::vector<Threshold> thresholds;
    double taken = 0;
    for (std::size_t next = 1; next < values.size() && bins > 1; ++next) {
        taken += values[next - 1].weight;
        if (taken + values[next].weight / 2 >= left / static_cast<double>(bins)) {
            thresholds.push_back(thresholdBetween(values[next - 1].value, values[next].value, TiesGo::Below));
            left -= std::exchange(taken, 0);
            --bins;
        }
    }
    return thresholds;
}

std::vector<Threshold> byDescriptionLength(const Dataset &data, Selection rows, ColumnIndex column,
                                           CutNaming naming, const Task &task)
{
    std::erase_if(rows, [&](const WeightedRow &row) { return isMissing(data.cell(row.row, column)); });
    std::vector<Threshold> thresholds;
    for (std::vector<std::span<WeightedRow>> ranges{rows}; !ranges.empty() && !rows.empty();) {
        task.checkpoint();
        const std::span<WeightedRow> range = ranges.back();
        ranges.pop_back();
        const NodeRows node(data, range);
        const Candidate best = bestSplit(node, column, {});
        if (!best.hasSplit())
            continue;
        const Split split = makeSplit(node, best, {});
        if (!paysForItself(node, node.tabulate(split), best.gain,
                           naming == CutNaming::AmongRows ? node.size() - 1 : best.cutCount))
            continue;
        const std::vector<double> &values = data.column(column).ranks().values();
        thresholds.push_back(thresholdBetween(values[best.below], values[best.above], TiesGo::Below));
        const Division halves(data, split, range, Division::Shares::OfRows);
        ranges.insert(ranges.end(), {halves.branch(0), halves.branch(1)});
    }
    std::ranges::sort(thresholds, {}, &Threshold::value);
    return thresholds;
}

} // namespace coppice
