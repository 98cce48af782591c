#include "core/learners/simple/bayes_fitting.h"

#include "core/data/sampling.h"
#include "core/filters/binning.h"
#include "core/split/value_order.h"
#include "core/support/parallel.h"

#include <algorithm>
#include <cmath>
#include <limits>
#include <numeric>
#include <optional>

namespace coppice {
namespace {

using Curve = ValueCurves::Curve;

/// No curve is narrower, so that a class with one value still reaches the next step.
constexpr double leastDeviation = 1.0 / 6;

void countRows(ValueCounts &counts, const Dataset &data, ColumnIndex column, RowSpan rows, double sign)
{
    for (const WeightedRow &row : rows)
        if (const double cell = data.cell(row.row, column); !isMissing(cell))
            counts.add(counts.valueOf(cell), static_cast<LabelIndex>(data.classColumn()[row.row]),
                       sign * row.weight);
}

ValueCounts countValues(const NodeRows &node, ColumnIndex column, std::vector<Threshold> thresholds)
{
    const Schema &schema = node.data().schema();
    const std::size_t values =
        schema[column].hasLabels() ? schema[column].labels.size() : thresholds.size() + 1;
    ValueCounts counts{std::move(thresholds), std::vector<double>(values * schema.classCount()),
                       std::vector<double>(schema.classCount())};
    const std::vector<double> &cells = node.data().column(column).ranks().values();
    for (const Tally &tally : orderByValue(node, column).known)
        counts.add(counts.valueOf(cells[tally.code]), node.classOfSlot()[tally.slot], tally.amount);
    return counts;
}

/// `raw` has a centre for each value, with its weight as its share.
Curve finishCurve(Curve raw, bool asKernels)
{
    const double weight = std::accumulate(raw.shares.begin(), raw.shares.end(), 0.0);
    for (double &share : raw.shares)
        share /= weight;
    if (asKernels) {
        raw.deviation =
            std::max((raw.centres.back() - raw.centres.front()) / std::sqrt(weight), leastDeviation);
        return raw;
    }
    const auto expectationOf = [&](auto term) {
        return std::inner_product(raw.centres.begin(), raw.centres.end(), raw.shares.begin(), 0.0,
                                  std::plus(),
                                  [&](double centre, double share) { return share * term(centre); });
    };
    const double mean =
        raw.centres.front() + expectationOf([&](double centre) { return centre - raw.centres.front(); });
    return {{mean},
            {1},
            std::max(
                std::sqrt(expectationOf([mean](double centre) { return (centre - mean) * (centre - mean); })),
                leastDeviation)};
}

std::optional<ValueCurves> fitCurves(const NodeRows &node, ColumnIndex column, bool asKernels)
{
    const std::span<const Tally> tallies = orderByValue(node, column).known;
    const std::vector<double> &values = node.data().column(column).ranks().values();
    long double gaps = 0;
    for (std::size_t next = 1; next < tallies.size(); ++next)
        gaps += tallies[next].code != tallies[next - 1].code ? 1 : 0;
    if (gaps == 0)
        return std::nullopt;
    const long double range =
        static_cast<long double>(values[tallies.back().code]) - values[tallies.front().code];
    ValueCurves curves{
        static_cast<double>(std::clamp<long double>(range / gaps, std::numeric_limits<double>::min(),
                                                    std::numeric_limits<double>::max())),
        asKernels, std::vector<Curve>(node.data().schema().classCount())};
    const auto add = [&](Curve &curve, const Tally &tally) {
        const double centre = std::rint(values[tally.code] / curves.step);
        if (curve.centres.empty() || curve.centres.back() != centre) {
            curve.centres.push_back(centre);
            curve.shares.push_back(0);
        }
        curve.shares.back() += tally.amount;
    };
    for (const Tally &tally : tallies)
        add(curves.ofClass[node.classOfSlot()[tally.slot]], tally);

    // A class that has no known value is taken to be like all the rows.
    Curve ofAll;
    for (Curve &curve : curves.ofClass) {
        if (curve.centres.empty() && ofAll.centres.empty()) {
            std::ranges::for_each(tallies, std::bind_front(add, std::ref(ofAll)));
            ofAll = finishCurve(std::move(ofAll), asKernels);
        }
        curve = curve.centres.empty() ? ofAll : finishCurve(std::move(curve), asKernels);
    }
    return curves;
}

} // namespace

Bayes fitBayes(const Dataset &data, RowSpan rows, NumberModel numbers, const Task &task)
{
    Bayes bayes{std::get<ClassCounts>(fitPredictor(data, rows)).weights()};
    const NodeRows node(data, rows);
    const std::vector<ColumnIndex> columns = data.schema().predictors();
    std::vector<std::optional<Evidence>> found(columns.size());
    forEachInParallel(rows.empty() ? 0 : columns.size(), task, [&](std::size_t i) {
        const ColumnIndex column = columns[i];
        if (data.schema()[column].hasLabels()) {
            if (data.schema()[column].labels.size() > 1)
                found[i] = {column, countValues(node, column, {})};
        } else if (numbers == NumberModel::Ranges) {
            if (auto thresholds =
                    byDescriptionLength(data, {rows.begin(), rows.end()}, column, CutNaming::AmongRows, task);
                !thresholds.empty())
                found[i] = {column, countValues(node, column, std::move(thresholds))};
        } else if (auto curves = fitCurves(node, column, numbers == NumberModel::Kernels)) {
            found[i] = {column, std::move(*curves)};
        }
    });
    for (std::optional<Evidence> &evidence : found)
        if (evidence)
            bayes.evidence.push_back(std::move(*evidence));
    return bayes;
}

double crossValidatedBayesErrors(const Dataset &data, Selection rows, const Task &task)
{
    constexpr std::size_t folds = 5;
    constexpr std::size_t rowsAtOnce = 8192;
    sortByRow(rows);
    Bayes bayes = fitBayes(data, rows, NumberModel::Ranges, task.silent());
    const auto count = [&](RowSpan counted, double sign) {
        for (Evidence &evidence : bayes.evidence) {
            task.checkpoint();
            countRows(std::get<ValueCounts>(evidence.values), data, evidence.column, counted, sign);
        }
        for (const WeightedRow &row : counted)
            bayes.classWeights[static_cast<std::size_t>(data.classColumn()[row.row])] += sign * row.weight;
    };
    JavaRandom random(1);
    shuffle(rows, random);
    task.checkpoint();
    stratify(data, rows, folds);
    double errors = 0;
    std::vector<double> answers;
    for (std::size_t fold = 0; fold < folds; ++fold) {
        task.checkpoint();
        const Selection tested = cutFold(rows, folds, fold).test;
        count(tested, -1);
        const std::size_t classes = bayes.classWeights.size();
        answers.resize(tested.size() * classes);
        for (std::size_t first = 0; first < tested.size(); first += rowsAtOnce) {
            task.checkpoint();
            const RowSpan some = RowSpan(tested).subspan(first, std::min(rowsAtOnce, tested.size() - first));
            bayes.predict(data, some, std::span(answers).subspan(first * classes, some.size() * classes));
        }
        for (std::size_t i = 0; i < tested.size(); ++i)
            errors += likeliestClass(std::span(answers).subspan(i * classes, classes)) ==
                              data.classColumn()[tested[i].row]
                          ? 0
                          : tested[i].weight;
        count(tested, 1);
    }
    return errors;
}

} // namespace coppice
