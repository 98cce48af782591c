// The steps of the learners that run others, boost, or take the rows one at a time.

#include "core/classroom/narration.h"
#include "core/export/explanation.h"
#include "core/export/model_tables.h"
#include "core/model/formula_wording.h"
#include "core/model/tree_rules.h"
#include "core/support/overloaded.h"
#include "core/support/text.h"

#include <fmt/format.h>

#include <algorithm>

namespace coppice {
namespace {

constexpr std::size_t mostLinesShown = 60;

void listRules(Narration &told, const RuleSet &set, const Schema &schema)
{
    for (const Rule &rule : std::span(set.rules()).first(std::min(set.rules().size(), mostLinesShown)))
        told.board.push_back(
            {fmt::format("{}. if {} then {}", told.board.size() + 1,
                         termsText(rule.terms, schema, Symbols::Typeset), predictionText(rule, schema)),
             BoardLine::Style::Usual, rule.depth});
    if (set.rules().size() > mostLinesShown)
        told.board.push_back(
            {counted(set.rules().size() - mostLinesShown, "later rule"), BoardLine::Style::Quiet});
    if (set.parts().hasDefault())
        told.board.push_back({"otherwise " + predictionText(set.parts().otherwise, schema)});
}

/// The model is that of the rows so far, and the row is first put to the one before it.
void tellFed(Narration &told, const Replay &replay, const Selection &rows, std::size_t position,
             const Task &task)
{
    const Dataset &data = replay.data();
    const Schema &schema = data.schema();
    const LearnerSpec &spec = replay.recording().spec;
    const RowIndex row = rows[position].row;
    const double actual = data.classColumn()[row];
    told.title = fmt::format("Row {}", row + 1);
    told.rows = {rows[position]};
    const Body after = spec.learn(data, RowSpan(rows).first(position + 1), task.silent());
    showModel(told, after, schema, task);
    told.text = fmt::format("It is {}, and is now {}.", predictionText(actual, schema),
                            std::holds_alternative<Bayes>(after) ? "counted" : "kept");
    if (position == 0)
        return;
    Explanation guess =
        explain(spec.learn(data, RowSpan(rows).first(position), task.silent()), data, row, task);
    told.text = fmt::format("From the {} before it, it would be taken for {}. {}", counted(position, "row"),
                            predictionText(guess.prediction, schema), told.text);
    guess.table.resize(std::min(guess.table.size(), mostLinesShown));
    told.table.lines = std::move(guess.table);
    for (const WeightedRow &neighbour : guess.neighbours)
        told.rows.push_back({neighbour.row, data.weight(neighbour.row)});
    if (schema.hasNominalClass() && schema.classCount() <= 5 && !isMissing(guess.prediction))
        told.question = {told.title, "What do the rows before it make of this one?",
                         textsOf(schema.classAttribute().labels), static_cast<std::size_t>(guess.prediction)};
}

} // namespace

void showModel(Narration &told, const Body &body, const Schema &schema, const Task &task)
{
    if (!std::holds_alternative<Associations>(body))
        told.board.clear();
    std::visit(Overloaded{[&](const Tree &tree) {
                              told.drawn = tree;
                              told.looks.assign(tree.size(), NodeLook::Usual);
                              const RuleSet rules = rulesOf(tree.size() < 1000 ? tree : Tree({Node()}), task);
                              told.regions = rules.rules().empty() ? std::vector{rules.parts().otherwise}
                                                                   : rules.rules();
                          },
                          [&](const AlternatingTree &tree) {
                              told.drawn = tree;
                              told.looks.assign(tree.predictions.size() + tree.tests.size(), NodeLook::Usual);
                          },
                          [&](const RuleSet &set) { listRules(told, set, schema); },
                          [&](const Bayes &bayes) { told.sheet = formulaTable(bayes, schema); },
                          [&](const Neighbours &neighbours) { told.board.push_back({describe(neighbours)}); },
                          [&](const Ensemble &ensemble) {
                              told.board.push_back({describe(ensemble, schema)});
                              told.sheet = importanceTable(body, schema);
                          },
                          [](const Associations &) {}},
               body);
    told.sheet.resize(std::min(told.sheet.size(), 3 * mostLinesShown));
}

Narration narrateRounds(const Replay &replay, std::size_t moment, const Task &task)
{
    Narration told;
    const Selection &rows = replay.scopeAt(moment).rows;
    const Schema &schema = replay.data().schema();
    if (const auto *fed = replay.stepAs<RowFed>(moment)) {
        tellFed(told, replay, rows, fed->position, task);
    } else if (const auto *round = replay.stepAs<Remarked>(moment)) {
        told = {.title = round->title,
                .text = round->why,
                .table = {round->table},
                .rows = round->rows,
                .singledOut = round->singledOut};
        if (round->body)
            showModel(told, *round->body,
                      round->singledOut ? againstTheRest(schema, *round->singledOut) : schema, task);
    } else if (replay.stepAt(moment)) {
        told.title = "The start";
        told.text =
            fmt::format("There is no model yet, and there are {}: {}.", rowWeightText(totalWeight(rows)),
                        classesText(fitPredictor(replay.data(), rows), schema));
    }
    sortByRow(told.rows);
    return told;
}

} // namespace coppice
