#include "core/classroom/narration.h"

#include "core/evaluation/evaluation.h"
#include "core/evaluation/scores.h"
#include "core/model/tree_rules.h"
#include "core/model/wording.h"
#include "core/support/text.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>

namespace coppice {
namespace {

void narrateEnd(Narration &told, const Replay &replay, const Task &task)
{
    const Model &model = *replay.recording().model;
    const bool isTested = replay.scopeAt(0).phase == Phase::Testing;
    constexpr std::array titles{"The finished tree", "The finished rules", "The finished rules"};
    told.title =
        model.body().index() < titles.size() ? titles.at(model.body().index()) : "The finished model";
    told.text = fmt::format("{} {} gives: {}.",
                            isTested ? "The folds' models are thrown away. This is the model that"
                                     : "This is the model that",
                            replay.recording().spec.learner().name(), sizeText(model));
    if (!model.rules() || replay.scopeAt(replay.size() - 1).phase != Phase::Covering)
        showModel(told, model.body(), model.schema(), task);
    if (model.tree())
        told.text.insert(told.text.size() - 1, ", in " + counted(model.tree()->size(), "node"));
    if (model.associations() || !model.schema().hasNominalClass() || isTested)
        return;
    const Selection rows = labelledRows(replay.data(), replay.recording().table.rows);
    const Model unfiltered(model.schema(), {}, model.learner(), model.body());
    const Scores scores = testOnRows(unfiltered, replay.data(), rows, task).scores;
    told.text += fmt::format(" It gets {} of its {} right, which says little about new rows.",
                             weightText(scores.correct()), rowWeightText(scores.total()));
}

} // namespace

std::string_view nameOf(Phase phase)
{
    constexpr std::array<std::string_view, 14> names{
        "Growing", "Collapsing", "Pruning",       "Pruning",  "Pruning", "Pruning", "Pruning",
        "Pruning", "Pruning",    "Finding rules", "Counting", "Testing", "Rounds",  "Taking the rows"};
    return names.at(static_cast<std::size_t>(phase));
}

std::string rowWeightText(double weight)
{
    return weightText(weight) + (weight == 1 ? " row" : " rows");
}

std::string classesText(const Predictor &predictor, const Schema &schema)
{
    constexpr std::size_t mostNamed = 4;
    if (const auto *constant = std::get_if<Constant>(&predictor))
        return "a mean of " + predictionText(constant->value, schema);
    const auto *counts = std::get_if<ClassCounts>(&predictor);
    std::vector<LabelIndex> present;
    for (LabelIndex label = 0; counts != nullptr && label < counts->weights().size(); ++label)
        if (counts->weights()[label] > 0)
            present.push_back(label);
    if (present.empty())
        return "none";
    std::string others;
    if (present.size() > mostNamed) {
        std::ranges::stable_sort(present, std::greater(),
                                 [&](LabelIndex label) { return counts->weights()[label]; });
        others = counted(present.size() - 2, "other class", "other classes");
        present.resize(2);
    }
    std::vector<std::string> parts;
    parts.reserve(present.size() + 1);
    for (const LabelIndex label : present)
        parts.push_back(weightText(counts->weights()[label]) + " " + schema.classAttribute().label(label));
    if (!others.empty())
        parts.push_back(others);
    return parts.size() == 1
               ? parts.front()
               : fmt::format("{} and {}", fmt::join(std::span(parts).first(parts.size() - 1), ", "),
                             parts.back());
}

Narration narrate(const Replay &replay, std::size_t moment, const NarrationOptions &options, const Task &task)
{
    Narration told;
    const Phase phase = replay.scopeAt(moment).phase;
    if (phase == Phase::Rounds || phase == Phase::Feeding)
        told = narrateRounds(replay, moment, task);
    else if (!replay.isAboutTree(moment))
        told = narrateRules(replay, moment, options, task);
    else if (replay.stepAt(moment))
        told = narrateTree(replay, moment, options, task);
    if (!replay.stepAt(moment))
        narrateEnd(told, replay, task);
    if (options.hidesAnswer && told.question) {
        told.title = told.question->title;
        told.text = told.question->text;
        told.table = {};
        told.working.clear();
        told.ranking.reset();
    }
    return told;
}

} // namespace coppice
