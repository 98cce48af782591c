// k nearest neighbours (Aha, Kibler and Albert 1991).

#include "core/learners/phrases.h"
#include "core/learners/registry.h"
#include "core/learners/shared_options.h"
#include "core/learners/simple/feeding.h"
#include "core/model/body.h"
#include "core/support/parallel.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <limits>

namespace coppice {
namespace {

std::string wekaSearch(const std::string &distance)
{
    return "weka.core.neighboursearch.LinearNNSearch -A \"weka.core." + distance + "Distance -R first-last\"";
}

const Option neighbourCount{
    .flag = "K",
    .name = "neighbours",
    .label = "Neighbours",
    .help = "How many of the nearest rows vote. Any as near as the last of them vote too.",
    .defaultValue = 1,
    .minimum = 1};
const Option findsCount{
    .flag = "X",
    .name = "find-k",
    .label = "Find the best number, up to that",
    .help = "Tries each number of neighbours up to -K by leave-one-out, and takes the smallest of the best."};
const Option inverseVotes{.flag = "I",
                          .name = "inverse-distance",
                          .label = "Votes by 1 / distance",
                          .help = "A nearer row's vote counts for much more.",
                          .notWith = {"F"}};
const Option similarityVotes{.flag = "F",
                             .name = "similarity",
                             .label = "Votes by 1 − distance",
                             .help = "A nearer row's vote counts for a little more."};
const Option distanceKind{
    .flag = "A",
    .name = "distance",
    .label = "Distance",
    .help = "The root of the sum of the squared gaps, their plain sum, or the same with any power.",
    .defaultValue = Choice{"euclidean"},
    .choices = {"euclidean", "manhattan", "minkowski"},
    .aliases = {{wekaSearch("Euclidean"), Choice{"euclidean"}},
                {wekaSearch("Manhattan"), Choice{"manhattan"}}}};
const Option distancePower{.flag = "P",
                           .name = "power",
                           .label = "Minkowski's power",
                           .help = "The higher it is, the more the largest gap decides.",
                           .defaultValue = 3.0,
                           .minimum = 1,
                           .maximum = 20,
                           .advanced = true};
const Option rawNumbers{.flag = "D",
                        .name = "no-normalising",
                        .label = "Numbers in their own units",
                        .help = "Leaves out the scaling that makes each attribute's range 1.",
                        .advanced = true};
const Option columnWeights{
    .flag = "weights",
    .name = "weights",
    .label = "Attribute weights",
    .help = "Multiplies an attribute's gaps. One that is not named has 1, and 0 leaves it out.",
    .defaultValue = Phrase{Phrase::Kind::ColumnWeights},
    .advanced = true};
const Option squaredMisses{
    .flag = "E",
    .name = "squared-error",
    .label = "Find it by squared error",
    .help = "With a numeric class, judges each number of neighbours by squared instead of absolute error.",
    .onlyWith = "X",
    .advanced = true};
const Option lastRows{.flag = "W",
                      .name = "window",
                      .label = "Keep the last",
                      .help = "Forgets all but this many of the latest rows.",
                      .defaultValue = -1,
                      .minimum = 1,
                      .aliases = {{"0", std::int64_t{-1}}},
                      .unset = "all rows",
                      .advanced = true};

/// The mean error with each number of neighbours, when each row is predicted from the others.
std::vector<double> errorsLeavingOneOut(const Neighbours &model, const Dataset &data, bool isSquared,
                                        const Task &task)
{
    constexpr std::size_t rowsInPiece = 256;
    model.prepare(task);
    const KeptRows &kept = model.parts();
    const bool isNominal = data.schema().hasNominalClass();
    const std::size_t most = std::min<std::size_t>(kept.k, kept.rows.size() - 1);
    std::vector<std::vector<long double>> sums((kept.rows.size() + rowsInPiece - 1) / rowsInPiece,
                                               std::vector<long double>(most));
    forEachInParallel(sums.size(), task, [&](std::size_t piece) {
        std::vector<double> answer(std::max<std::size_t>(data.schema().classCount(), 1));
        for (std::size_t own = piece * rowsInPiece;
             own < std::min((piece + 1) * rowsInPiece, kept.rows.size()); ++own) {
            task.checkpoint();
            std::vector<Neighbour> others = model.nearestTo(data, kept.rows[own].row, most + 1);
            std::erase_if(others, [own](const Neighbour &each) { return each.kept == own; });
            for (std::size_t k = 1; k <= most; ++k) {
                model.vote({others.begin(), std::ranges::upper_bound(others, others[k - 1].distance, {},
                                                                     &Neighbour::distance)},
                           isNominal, answer);
                const long double miss =
                    isNominal ? static_cast<long double>(likeliestClass(answer) != kept.classes[own])
                              : std::abs(static_cast<long double>(answer.front()) - kept.classes[own]);
                sums[piece][k - 1] += kept.rows[own].weight * miss * (isSquared ? miss : 1);
            }
        }
    });
    std::vector<double> errors;
    for (std::size_t k = 0; k < most; ++k) {
        long double mean = 0;
        for (const std::vector<long double> &piece : sums)
            mean += piece[k] / totalWeight(kept.rows);
        errors.push_back(static_cast<double>(std::min<long double>(
            isSquared && !isNominal ? std::sqrt(mean) : mean, std::numeric_limits<double>::max())));
    }
    return errors;
}

Body learnIbk(const Training &training)
{
    const auto &[data, rows, settings, task, observer] = training;
    const std::array powers{2.0, 1.0, settings.number(distancePower)};
    KeptRows kept{.rows = labelledRows(data, rows),
                  .k = static_cast<std::uint32_t>(settings.whole(neighbourCount)),
                  .power = powers.at(choiceAs<std::size_t>(settings, distanceKind)),
                  .normalises = !settings.isOn(rawNumbers)};
    if (kept.rows.empty())
        return zeroR().learn(training);
    if (settings.isOn(inverseVotes) || settings.isOn(similarityVotes))
        kept.closeness = settings.isOn(inverseVotes) ? Closeness::Inverse : Closeness::Similarity;
    reportFeeding(kept.rows, observer);
    kept.rows.erase(kept.rows.begin(), kept.rows.end() - static_cast<std::ptrdiff_t>(std::min(
                                                             countOf(settings, lastRows), kept.rows.size())));
    sortByRow(kept.rows);

    const auto cellsOf = [&](ColumnIndex column) {
        training.task.checkpoint();
        std::vector<double> cells(kept.rows.size());
        training.data.column(column).gather(kept.rows, cells.data());
        return cells;
    };
    kept.classes = cellsOf(data.schema().classColumn);
    const std::vector<double> weights =
        readColumnWeights(settings.phrase(columnWeights), data.schema().names());
    for (const ColumnIndex column : data.schema().predictors())
        if (weights[column] > 0)
            kept.dimensions.push_back(
                {column, data.schema()[column].hasLabels(), weights[column], cellsOf(column)});
    if (settings.isOn(findsCount) && kept.rows.size() > 1) {
        kept.errorsByK = errorsLeavingOneOut(Neighbours(kept), data, settings.isOn(squaredMisses), task);
        const double fewest = std::ranges::min(kept.errorsByK) * (1 + 1e-12);
        kept.k =
            static_cast<std::uint32_t>(
                std::ranges::find_if(kept.errorsByK, [fewest](double error) { return error <= fewest; }) -
                kept.errorsByK.begin()) +
            1;
    }
    return Neighbours(std::move(kept));
}

} // namespace

const Learner &ibk()
{
    static const Learner learner{
        .declaration = {.name = "IBk",
                        .summary = "Keeps the rows, and answers as the nearest of them do.",
                        .options = {neighbourCount, findsCount, distanceKind, inverseVotes, similarityVotes,
                                    distancePower, rawNumbers, columnWeights, squaredMisses, lastRows}},
        .abilities = {.numericClass = true},
        .learn = learnIbk,
        .pseudocode = {{Cue::Cover, "for each row in turn:"},
                       {Cue::Feed, "keep it"},
                       {Cue::Finish, "predict by the vote of the nearest rows"}}};
    return learner;
}

} // namespace coppice
