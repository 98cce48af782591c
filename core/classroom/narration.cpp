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
    told.title = model.tree() ? "The finished tree" : "The finished rules";
    told.text = fmt::format("{} {} gives: {}.",
                            isTested ? "The folds' models are thrown away. This is the model that"
                                     : "This is the model that",
                            replay.recording().spec.learner().name(), sizeText(model));
    if (model.tree()) {
        told.tree = *model.tree();
        told.looks.assign(told.tree->size(), NodeLook::Usual);
        told.regions = rulesOf(*told.tree, task).rules();
        told.text.insert(told.text.size() - 1, ", in " + counted(told.tree->size(), "node"));
    }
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
    constexpr std::array<std::string_view, 10> names{"Growing",  "Collapsing", "Pruning", "Pruning",
                                                     "Pruning",  "Pruning",    "Pruning", "Finding rules",
                                                     "Counting", "Testing"};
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
    if (replay.stepAt(moment) || !replay.recording().model->tree())
        told = replay.isAboutTree(moment) ? narrateTree(replay, moment, options, task)
                                          : narrateRules(replay, moment, options, task);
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
