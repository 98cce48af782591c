// One rule and a default, grown to part the rows as well as one rule can and pruned on held-out rows.

#include "core/data/sampling.h"
#include "core/learners/registry.h"
#include "core/learners/rules/covering_loop.h"
#include "core/learners/shared_options.h"
#include "core/model/coverage.h"
#include "core/support/parallel.h"

#include <array>

namespace coppice {
namespace {

const Option singleFolds = pruningFoldsOption("N");
const Option singleLeastRows{.flag = "M",
                             .name = "min-rows",
                             .label = "Least rows per side",
                             .help = "A condition must have this many rows on each side.",
                             .defaultValue = 2.0};
const Option singleLength{.flag = "P",
                          .name = "conditions",
                          .label = "Fixed length",
                          .help = "Grows at most this many conditions on all the rows, and does not prune.",
                          .defaultValue = -1,
                          .unset = "pruning"};
const Option singleSeed = dealingSeedOption("S");
const Option singleUnequal = unequalOption();

/// The rule, and the default for the other rows. A side without rows answers as all of them do.
std::pair<Rule, Rule> fitBothSides(const Dataset &data, const Selection &rows, std::span<const Term> terms)
{
    std::pair<Rule, Rule> sides{{.terms = {terms.begin(), terms.end()}}, {}};
    Selection others = rows;
    if (!terms.empty())
        removeCovered(data, others, terms);
    sides.first.fit(data, coveredRows(data, rows, terms));
    sides.second.fit(data, others.empty() ? rows : others);
    return sides;
}

/// The accuracy on the pruning rows, or minus the squared error as a share of the growing rows' variance.
PrefixWorth weighOnPruningRows(const Dataset &data, const Fold &fold, std::span<const Term> terms,
                               double deviation)
{
    const auto [rule, otherwise] = fitBothSides(data, fold.training, terms);
    const std::array predictions{otherwise.prediction(), rule.prediction()};
    PrefixWorth prefix;
    for (const WeightedRow &row : fold.test) {
        const bool isCovered = rule.shareOf(data, row.row) > 0;
        const double miss = data.classColumn()[row.row] - predictions.at(isCovered ? 1 : 0);
        const double right = miss == 0 ? row.weight : 0;
        prefix.worth += deviation > 0 ? -row.weight * (miss / deviation) * (miss / deviation) : right;
        if (isCovered)
            prefix.coverage = {prefix.coverage.positive + right, prefix.coverage.total + row.weight};
    }
    prefix.worth /= totalWeight(fold.test);
    return prefix;
}

Body learnConjunctiveRule(const Training &training)
{
    const auto &[data, given, settings, task, observer] = training;
    RuleDraft draft(training);
    const bool isNominal = data.schema().hasNominalClass();
    JavaRandom random(settings.whole(singleSeed));
    const Fold fold = settings.whole(singleLength) < 0
                          ? holdOut(data, draft.rows(), countOf(settings, singleFolds), random)
                          : Fold{draft.rows()};
    const TestRules rules{.measure = RuleMeasure::Partition,
                          .leastSide = settings.number(singleLeastRows),
                          .leastSideShare =
                              isNominal ? 0.1 / static_cast<double>(data.schema().classCount()) : 0,
                          .offersUnequal = settings.isOn(singleUnequal)};
    Proposal proposal =
        growRule(draft, fold.training, rules, task, {.mostTerms = countOf(settings, singleLength)});
    if (!fold.test.empty()) {
        const double deviation =
            isNominal ? 0 : std::get<Constant>(fitPredictor(data, fold.training)).deviation;
        std::vector<PrefixWorth> prefixes(proposal.rule.terms.size() + 1);
        forEachInParallel(prefixes.size(), task, [&](std::size_t length) {
            prefixes[length] =
                weighOnPruningRows(data, fold, std::span(proposal.rule.terms).first(length), deviation);
        });
        const std::size_t kept = lengthWorthKeeping(prefixes, weightTolerance);
        shorten(draft, proposal,
                {std::move(prefixes), kept, isNominal ? "accuracy" : "−error",
                 "The last condition goes for as long as the rule and its default do no worse on the pruning "
                 "rows without it."});
    }
    auto [rule, otherwise] = fitBothSides(data, fold.training, proposal.rule.terms);
    proposal.rule = std::move(rule);
    if (proposal.rule.terms.empty())
        draft.take(std::move(proposal.steps));
    else
        draft.add(std::move(proposal));
    return draft.close(std::move(otherwise), {});
}

} // namespace

const Learner &conjunctiveRule()
{
    static const Learner learner{
        .declaration = {.name = "ConjunctiveRule",
                        .summary = "The one rule that parts the rows best, and a default for the rest.",
                        .options = {singleLeastRows, singleLength, singleFolds, singleSeed, singleUnequal}},
        .abilities = {.numericClass = true},
        .learn = learnConjunctiveRule};
    return learner;
}

} // namespace coppice
