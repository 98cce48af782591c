#include "core/insight/histogram.h"

#include "core/data/dates.h"
#include "core/support/text.h"

#include <numeric>

namespace coppice {
namespace {

Bound boundAt(double value, bool inclusive)
{
    return {thresholdAt(value), inclusive};
}

/// One, two or five times a power of ten.
double roundStep(double least)
{
    const double power = std::pow(10, std::floor(std::log10(least)));
    for (const double factor : {1, 2, 5})
        if (factor * power >= least)
            return factor * power;
    return 10 * power;
}

std::vector<HistogramBin> binsOfNumbers(ColumnIndex column, std::span<const double> values, ColumnType type,
                                        std::size_t rows)
{
    const double lowest = values.front();
    const double highest = values.back();
    const double wanted = std::clamp(2 * std::sqrt(static_cast<double>(rows)), 6.0, 28.0);
    const double unit =
        type == ColumnType::Date && highest - lowest > 3 * millisecondsPerDay ? millisecondsPerDay : 1;
    const bool areWhole = std::ranges::all_of(
        values, [unit](double value) { return value / unit == std::floor(value / unit); });
    const double step =
        unit * std::max(roundStep(std::max((highest / wanted - lowest / wanted) / unit, 1e-300)),
                        areWhole ? 1.0 : 0.0);
    std::vector<double> edges;
    // Values too close or too vast for round edges get one bin.
    if (const double first = std::floor(lowest / step); std::abs(first) < 1e12 &&
                                                        std::isfinite(highest + step) &&
                                                        std::isfinite(lowest - step) && lowest < highest) {
        for (int bin = -1; edges.empty() || edges.back() <= highest; ++bin)
            edges.push_back(roundToDigits((first + bin) * step, 15));
        edges.erase(edges.begin(), std::prev(std::ranges::upper_bound(edges, lowest)));
    }
    std::vector<HistogramBin> bins;
    for (std::size_t edge = 1; edge < edges.size(); ++edge)
        bins.push_back({{column, InRange{boundAt(edges[edge - 1], true), boundAt(edges[edge], false)}},
                        edges[edge - 1],
                        edges[edge]});
    if (bins.empty())
        bins.push_back(
            {{column, InRange{boundAt(lowest, true), boundAt(highest, true)}}, lowest - 0.5, highest + 0.5});
    return bins;
}

std::vector<HistogramBin> binsOfLabels(ColumnIndex column, const std::vector<std::size_t> &counts)
{
    constexpr std::size_t mostBins = 26;
    std::vector<LabelIndex> labels(counts.size());
    std::iota(labels.begin(), labels.end(), 0);
    AmongLabels rest;
    if (labels.size() > mostBins) {
        std::ranges::stable_sort(labels, std::greater(), [&](LabelIndex label) { return counts[label]; });
        rest.labels.assign(labels.begin() + mostBins / 2, labels.end());
        std::ranges::sort(rest.labels);
        labels.resize(mostBins / 2);
    }
    std::vector<HistogramBin> bins;
    const auto add = [&](AmongLabels set) {
        const auto place = static_cast<double>(bins.size());
        bins.push_back({{column, std::move(set)}, place - 0.5, place + 0.5});
    };
    for (const LabelIndex label : labels)
        add({{label}});
    if (!rest.labels.empty())
        add(std::move(rest));
    return bins;
}

} // namespace

double HistogramBin::total() const
{
    return std::accumulate(weights.begin(), weights.end(), 0.0);
}

Histogram histogramOf(const Dataset &data, RowSpan rows, ColumnIndex column)
{
    const Attribute &attribute = data.schema()[column];
    const RankedColumn &ranks = data.column(column).ranks();
    Histogram histogram{std::min(data.schema().classCount(), Histogram::mostClasses)};
    if (ranks.codeCount() == 1)
        return histogram;
    histogram.bins =
        attribute.hasLabels()
            ? binsOfLabels(column, data.column(column).countLabels(attribute.labels.size()))
            : binsOfNumbers(column, std::span(ranks.values()).subspan(1), attribute.type, rows.size());
    for (HistogramBin &bin : histogram.bins)
        bin.weights.resize(histogram.classSeries + 1);
    std::vector<HistogramBin *> binOfCode{nullptr};
    for (const double value : std::span(ranks.values()).subspan(1))
        binOfCode.push_back(&*std::ranges::find_if(histogram.bins, [value](const HistogramBin &bin) {
            return bin.condition.holdsFor(value) == Truth::True;
        }));
    ranks.withCodes([&](const auto *codes) {
        for (const WeightedRow &row : rows) {
            const double label = histogram.classSeries > 0 ? data.classColumn()[row.row] : missingValue;
            if (HistogramBin *bin = binOfCode[codes[row.row]])
                bin->weights[label < static_cast<double>(histogram.classSeries)
                                 ? static_cast<std::size_t>(label)
                                 : histogram.classSeries] += row.weight;
        }
    });
    return histogram;
}

Condition conditionOfBins(const Histogram &histogram, std::size_t first, std::size_t last)
{
    Condition condition = histogram.bins[first].condition;
    if (auto *range = std::get_if<InRange>(&condition.test)) {
        range->upper = std::get<InRange>(histogram.bins[last].condition.test).upper;
        return condition;
    }
    std::vector<LabelIndex> &labels = std::get<AmongLabels>(condition.test).labels;
    for (std::size_t bin = first + 1; bin <= last; ++bin)
        std::ranges::copy(std::get<AmongLabels>(histogram.bins[bin].condition.test).labels,
                          std::back_inserter(labels));
    std::ranges::sort(labels);
    return condition;
}

} // namespace coppice
