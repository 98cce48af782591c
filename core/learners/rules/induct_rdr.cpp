// Induct-RDR (Gaines and Compton 1995): under a default class, the least likely rule for the commonest other
// class, and then in the same way that rule's exceptions and the rules for the rows that it leaves.

#include "core/learners/registry.h"
#include "core/learners/rules/covering_loop.h"
#include "core/learners/rules/ripple_down.h"
#include "core/learners/shared_options.h"
#include "core/model/coverage.h"

#include <cmath>
#include <optional>
#include <utility>

namespace coppice {
namespace {

const Option rdrDrawing = drawingOption();
const Option mostChance{.flag = "T",
                        .name = "threshold",
                        .label = "Most chance of luck",
                        .help = "A rule is kept only if the chance of doing as well by luck is at most this. "
                                "Smaller values give fewer rules.",
                        .defaultValue = 0.05,
                        .maximum = 1,
                        .excludesLimits = true};

std::optional<Proposal> nextException(const RuleDraft &draft, const Training &training, const Selection &rows,
                                      LabelIndex inForce)
{
    std::vector<double> weights = classWeightsOf(training.data, rows);
    weights[inForce] = 0;
    const ClassCounts others(std::move(weights));
    if (others.total() == 0)
        return std::nullopt;
    const TestRules rules{.measure = RuleMeasure::Significance,
                          .target = others.majority(),
                          .drawing = choiceAs<Drawing>(training.settings, rdrDrawing)};
    Proposal proposal = growRule(draft, rows, rules, training.task,
                                 {.why = draft.say("These rows get {} so far.", draft.className(inForce))});
    const double chance = std::exp(-proposal.worth);
    // No test can tell apart rows that all have one class, and they need none.
    const bool isSoleClass = classesIn(training.data, rows).size() == 1;
    if (isSoleClass ? totalWeight(rows) < 2
                    : proposal.rule.terms.empty() || chance > training.settings.number(mostChance))
        return std::nullopt;
    proposal.why = isSoleClass ? draft.say("All the rows left have this class.")
                               : draft.say("The chance that it is luck is {:.4g}.", chance);
    return proposal;
}

Body learnInductRdr(const Training &training)
{
    RuleDraft draft(training);
    return rippleDown(draft, training.task, [&](OpenRule &open) {
        std::optional<LabelIndex> &conclusion = open.proposal.rule.conclusion;
        const LabelIndex inForce = conclusion.value_or(commonestClassOf(training.data, open.rows));
        conclusion = inForce;
        std::vector<OpenRule> exceptions;
        Selection covered;
        cover(
            training.data, open.rows, training.task.silent(),
            [&](const Selection &rows) {
                std::optional<Proposal> proposal = nextException(draft, training, rows, inForce);
                if (proposal)
                    covered = coveredRows(training.data, rows, proposal->rule.terms);
                return proposal;
            },
            [&](Proposal proposal) {
                exceptions.push_back({std::move(proposal), std::exchange(covered, {})});
            });
        return exceptions;
    });
}

} // namespace

const Learner &inductRdr()
{
    static const Learner learner{
        .declaration = {.name = "InductRDR",
                        .summary =
                            "A default class, its exceptions and their exceptions, each unlikely to be luck.",
                        .options = {mostChance, rdrDrawing}},
        .learn = learnInductRdr};
    return learner;
}

} // namespace coppice
