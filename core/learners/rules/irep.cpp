// Incremental reduced-error pruning (Fürnkranz and Widmer 1994), in Witten and Frank's form for several
// classes. A class whose rule fails on the pruning rows only drops out of that round, so that a rare class
// cannot end the list while others still have good rules. Of two equally worthy prefixes the shorter is kept.

#include "core/data/sampling.h"
#include "core/learners/registry.h"
#include "core/learners/rules/covering_loop.h"
#include "core/learners/shared_options.h"

#include <array>
#include <optional>

namespace coppice {
namespace {

enum class Worth : std::uint8_t { Correct, Precision, Difference, Laplace, Significance };

const Option irepWorth{
    .flag = "W",
    .name = "worth",
    .label = "Prune by",
    .help = "A rule's worth on the pruning rows: correct is (p + N − n)/T, precision p/t, difference (p − "
            "n)/t, laplace (p + 1)/(t + 2), and significance the chance of doing as well by luck.",
    .defaultValue = Choice{"correct"},
    .choices = {"correct", "precision", "difference", "laplace", "significance"}};
const Option irepMeasure = growthMeasureOption("gain");
const Option irepByClass{.flag = "C",
                         .name = "class-by-class",
                         .label = "Class by class",
                         .help = "Learns the classes from the rarest up, with the commonest as the default, "
                                 "instead of taking the best rule of any class next."};
const Option irepFolds = pruningFoldsOption("F");
const Option irepSeed = dealingSeedOption("S");

double worthBy(Worth worth, Coverage rule, Coverage all)
{
    switch (worth) {
    case Worth::Correct:
        return all.total > 0 ? (rule.positive + all.negative() - rule.negative()) / all.total : 0;
    case Worth::Precision:
        return rule.accuracy();
    case Worth::Difference:
        return 2 * rule.accuracy() - 1;
    case Worth::Laplace:
        return rule.laplace();
    case Worth::Significance:
        break;
    }
    return -logChanceOfLuck(rule, all, Drawing::Hypergeometric);
}

std::optional<Proposal> growAndPrune(const RuleDraft &draft, const Training &training, const Fold &fold,
                                     LabelIndex label)
{
    constexpr std::array<const char *, 5> worthNames{"(p + N − n)/T", "p/t", "(p − n)/t", "(p + 1)/(t + 2)",
                                                     "−ln chance"};
    const auto worth = choiceAs<Worth>(training.settings, irepWorth);
    const TestRules rules{.measure = choiceAs<RuleMeasure>(training.settings, irepMeasure), .target = label};
    Proposal proposal =
        growRule(draft, fold.training, rules, training.task,
                 {.why = draft.say("It grows on part of the rows; the rest are kept for pruning it.")});
    if (proposal.rule.terms.empty())
        return std::nullopt;
    auto prefixes = weighPrefixes(training.data, fold.test, proposal.rule.terms, rules,
                                  [=](Coverage rule, Coverage all) { return worthBy(worth, rule, all); });
    const std::size_t kept = lengthWorthKeeping(prefixes, 0, 1);
    const Coverage coverage = prefixes[kept].coverage;
    if (coverage.accuracy() < 0.5)
        return std::nullopt;
    shorten(draft, proposal,
            {std::move(prefixes), kept, worthNames.at(static_cast<std::size_t>(worth)),
             draft.say("On the pruning rows, the last condition goes for as long as the rule is worth no "
                       "less without it.")});
    proposal.why =
        draft.say("It is right on {:g} of the {:g} pruning rows that it covers, which is at least half.",
                  coverage.positive, coverage.total);
    return proposal;
}

Body learnIrep(const Training &training)
{
    RuleDraft draft(training);
    JavaRandom random(training.settings.whole(irepSeed));
    const auto deal = [&](const Selection &rows) {
        Fold fold = holdOut(training.data, rows, countOf(training.settings, irepFolds), random);
        sortByRow(fold.training);
        return fold;
    };
    if (training.settings.isOn(irepByClass)) {
        const std::vector<LabelIndex> classes = classesByRarity(training.data, draft.rows());
        Selection left = draft.rows();
        for (std::size_t turn = 0; turn + 1 < classes.size(); ++turn)
            left = cover(draft, std::move(left), partOf(training.task, turn, classes.size() - 1),
                         [&](const Selection &rows) {
                             return growAndPrune(draft, training, deal(rows), classes[turn]);
                         });
    } else {
        cover(draft, draft.rows(), training.task, [&](const Selection &rows) {
            const Fold fold = deal(rows);
            return bestOverClasses(
                draft, classesIn(training.data, fold.training), training.task,
                [&](LabelIndex label) { return growAndPrune(draft, training, fold, label); });
        });
    }
    return draft.closeAndCount({});
}

} // namespace

const Learner &irep()
{
    static const Learner learner{
        .declaration = {.name = "IREP",
                        .summary = "Grows each rule on part of the rows, and prunes it at once on the rest.",
                        .options = {irepWorth, irepMeasure, irepByClass, irepFolds, irepSeed}},
        .learn = learnIrep};
    return learner;
}

} // namespace coppice
