#include "core/experiments/experiment_table.h"

#include "core/data/spread.h"
#include "core/evaluation/statistics.h"
#include "core/export/comparison_text.h"
#include "core/io/formats/csv_writing.h"
#include "core/io/stored/predictor_json.h"
#include "core/support/text.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <map>

namespace coppice {
namespace {

enum class Outcome : std::uint8_t { Win, Tie, Loss };

std::string meanText(const ExperimentCell &cell)
{
    if (cell.folds.empty())
        return cell.failure.empty() ? "not run" : "failed";
    const Spread spread = weightedSpread([&](const auto &visit) {
        for (const FoldScore &fold : cell.folds)
            if (!isMissing(fold.figure))
                visit(fold.figure, 1);
    });
    const auto mean = static_cast<double>(spread.mean);
    return cell.hasNominalClass ? fmt::format("{:.2f}", 100 * mean) : exactText(roundToDigits(mean, 5));
}

/// Of each learner of one table that can be set against the first.
std::map<std::size_t, Outcome> outcomesOf(std::span<const ExperimentCell> cells)
{
    std::map<std::size_t, Outcome> outcomes;
    std::vector<double> chances;
    for (std::size_t learner = 1; learner < cells.size() && !cells.front().folds.empty(); ++learner) {
        if (cells[learner].folds.empty())
            continue;
        const PairedTest test = testPaired(cells[learner].folds, cells.front().folds);
        outcomes[learner] = (test.lead > 0) == cells[learner].hasNominalClass ? Outcome::Win : Outcome::Loss;
        chances.push_back(test.chance);
    }
    chances = holmAdjusted(chances);
    for (auto chance = chances.begin(); auto &[learner, outcome] : outcomes)
        outcome = *chance++ < significanceLevel ? outcome : Outcome::Tie;
    return outcomes;
}

std::string markdownLine(const TextRow &cells)
{
    std::string line = "|";
    for (const std::string &cell : cells) {
        line += ' ';
        for (const char letter : cell) {
            line += std::string_view("\\|`*_<[&~").find(letter) == std::string_view::npos ? "" : "\\";
            line += letter == '\n' || letter == '\r' ? ' ' : letter;
        }
        line += " |";
    }
    return line + '\n';
}

} // namespace

ExperimentTable::ExperimentTable(const Experiment &experiment, std::span<const ExperimentCell> cells)
    : lines{{"data", "measure"}},
      method(fmt::format("Means over {} of {}-fold cross-validation. A win or a loss is against {}, by the "
                         "corrected resampled t-test at 5 %, Holm-adjusted within each table.",
                         counted(experiment.repeats, "repeat"), experiment.folds,
                         titleOf(experiment.learners.front())))
{
    const std::size_t learners = experiment.learners.size();
    for (const LearnerSpec &spec : experiment.learners) {
        lines.front().push_back(titleOf(spec));
        if (&spec != experiment.learners.data())
            lines.front().emplace_back();
    }
    std::vector<std::array<std::size_t, 3>> totals(learners);
    std::size_t runsLeft = 0;
    for (const Experiment::Table &table : experiment.tables) {
        const std::span own = cells.subspan((lines.size() - 1) * learners, learners);
        const bool isNumeric =
            std::ranges::any_of(own, [](const ExperimentCell &cell) { return !cell.hasNominalClass; });
        TextRow &line = lines.emplace_back(TextRow{table.reference, isNumeric ? "RMSE" : "% right"});
        for (std::size_t learner = 0; learner < learners; ++learner) {
            line.resize(std::max<std::size_t>(2 * learner + 1, 2));
            line.push_back(meanText(own[learner]));
            runsLeft += own[learner].runsLeft;
            if (!own[learner].failure.empty())
                problems.push_back(fmt::format("{} on {}: {}", titleOf(experiment.learners[learner]),
                                               table.reference, own[learner].failure));
        }
        line.resize(lines.front().size());
        for (const auto &[learner, outcome] : outcomesOf(own)) {
            line[2 * learner + 2] = std::array{"win", "tie", "loss"}.at(static_cast<std::size_t>(outcome));
            ++totals[learner].at(static_cast<std::size_t>(outcome));
        }
    }
    for (std::size_t outcome = 0; outcome < 3 && learners > 1; ++outcome) {
        TextRow &line = lines.emplace_back(lines.front().size());
        line.front() = std::array{"wins", "ties", "losses"}.at(outcome);
        for (std::size_t learner = 1; learner < learners; ++learner)
            line[2 * learner + 1] = std::to_string(totals[learner].at(outcome));
    }
    if (runsLeft > 0)
        problems.push_back(counted(runsLeft, "run is", "runs are") + " still to do.");
}

std::string ExperimentTable::asText() const
{
    std::string alignment = "llr";
    while (alignment.size() < lines.front().size())
        alignment += "rl";
    return alignedTable(lines, alignment) + "\n" + method + "\n";
}

std::string ExperimentTable::asCsv() const
{
    std::string text;
    for (const TextRow &line : lines) {
        for (std::size_t column = 0; column < line.size(); ++column) {
            const std::string cell = &line == lines.data() && line[column].empty()
                                         ? line[column - 1] + " against the first"
                                         : line[column];
            appendCsvCell(text.append(column > 0 ? "," : ""), needsFormulaGuard(cell) ? "'" + cell : cell);
        }
        text += '\n';
    }
    return text;
}

std::string ExperimentTable::asMarkdown() const
{
    std::string text = markdownLine(lines.front()) + "|";
    for (std::size_t column = 0; column < lines.front().size(); ++column)
        text += column < 2 || lines.front()[column].empty() ? "---|" : "--:|";
    text += '\n';
    for (const TextRow &line : std::span(lines).subspan(1))
        text += markdownLine(line);
    return text + "\n" + method + "\n";
}

} // namespace coppice
