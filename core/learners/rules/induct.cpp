// INDUCT (Gaines 1989): Prism's perfect rules, cut back to where they are least likely to be luck. It needs
// no pruning rows.

#include "core/learners/registry.h"
#include "core/learners/rules/covering_loop.h"
#include "core/learners/shared_options.h"

#include <cmath>
#include <optional>

namespace coppice {
namespace {

const Option inductDrawing = drawingOption();
const Option inductMeasure = growthMeasureOption("accuracy");

std::optional<Proposal> leastLikelyRule(const RuleDraft &draft, const Training &training,
                                        const Selection &rows, LabelIndex label)
{
    const auto drawing = choiceAs<Drawing>(training.settings, inductDrawing);
    const TestRules rules{.measure = choiceAs<RuleMeasure>(training.settings, inductMeasure),
                          .target = label};
    Proposal proposal = growRule(draft, rows, rules, training.task);
    auto prefixes =
        weighPrefixes(training.data, rows, proposal.rule.terms, rules,
                      [=](Coverage rule, Coverage all) { return -logChanceOfLuck(rule, all, drawing); });
    const std::size_t kept = lengthWorthKeeping(prefixes, -1e-12);
    if (kept == 0 || prefixes[kept].worth <= 0)
        return std::nullopt;
    shorten(draft, proposal,
            {std::move(prefixes), kept, "−ln chance",
             draft.say("The last condition goes for as long as that lowers the chance that rows picked at "
                       "random would do as well.")});
    proposal.why = draft.say("The chance that it is luck is {:.4g}.", std::exp(-proposal.worth));
    return proposal;
}

Body learnInduct(const Training &training)
{
    RuleDraft draft(training);
    Selection all = draft.rows();
    sortByRow(all);
    cover(draft, std::move(all), training.task, [&](const Selection &rows) {
        return bestOverClasses(draft, classesIn(training.data, rows), training.task, [&](LabelIndex label) {
            return leastLikelyRule(draft, training, rows, label);
        });
    });
    return draft.closeAndCount({});
}

} // namespace

const Learner &induct()
{
    static const Learner learner{
        .declaration = {.name = "Induct",
                        .summary = "Keeps the rules that are least likely to have fitted the rows by luck.",
                        .options = {inductDrawing, inductMeasure}},
        .learn = learnInduct};
    return learner;
}

} // namespace coppice
