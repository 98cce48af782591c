// M5Rules (Holmes, Hall and Frank 1999): each rule is the heaviest leaf of a model tree of the rows that are
// left.

#include "core/learners/registry.h"
#include "core/learners/rules/covering_loop.h"
#include "core/learners/trees/model_tree.h"
#include "core/model/body.h"
#include "core/model/tree_rules.h"
#include "core/model/wording.h"

#include <fmt/format.h>

#include <algorithm>
#include <optional>

namespace coppice {
namespace {

Body learnM5Rules(const Training &training)
{
    RuleDraft draft(training);
    const GapFilling filling(training.data, draft.rows());
    Rule otherwise{.predictor = fitPredictor(training.data, draft.rows())};
    cover(draft, draft.rows(), training.task, [&](const Selection &rows) -> std::optional<Proposal> {
        const Tree tree =
            growModelTree({training.data, rows, training.settings, training.task.silent(), {}}, filling);
        const auto heaviest = std::ranges::max_element(
            tree.nodes(), {}, [](const Node &node) { return node.isLeaf() ? node.weight : -1; });
        Proposal proposal{{.terms = termsTo(tree, static_cast<NodeIndex>(heaviest - tree.nodes().begin())),
                           .weight = heaviest->weight,
                           .predictor = heaviest->predictor,
                           .formula = heaviest->formula}};
        if (proposal.rule.terms.empty()) {
            otherwise = std::move(proposal.rule);
            return std::nullopt;
        }
        if (draft.isWatched())
            proposal.steps.emplace_back(
                Remarked{.why = fmt::format("M5P makes this tree of the rows that are left. Its heaviest "
                                            "leaf, with {} of them, becomes the next rule.",
                                            weightText(heaviest->weight)),
                         .rows = rows,
                         .body = tree,
                         .title = "A model tree"});
        return proposal;
    });
    return draft.close(std::move(otherwise), {});
}

} // namespace

const Learner &m5Rules()
{
    static const Learner learner{
        .declaration = {.name = "M5Rules",
                        .summary = "Rules that each end in a linear formula, for a numeric class.",
                        .options = modelTreeOptions()},
        .abilities = {.numericClass = true, .mostClasses = 0},
        .learn = learnM5Rules,
        .pseudocode = {{Cue::Remark, "grow a model tree, and take its heaviest leaf"}}};
    return learner;
}

} // namespace coppice
