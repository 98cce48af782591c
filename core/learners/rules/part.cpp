// PART (Frank and Witten 1998), with Weka's options and results: each rule is the heaviest leaf of a partial
// C4.5 tree of the rows that are left. A row with a missing value is covered in part.

#include "core/data/sampling.h"
#include "core/learners/registry.h"
#include "core/learners/rules/covering_loop.h"
#include "core/learners/rules/partial_tree.h"
#include "core/learners/shared_options.h"
#include "core/learners/trees/c45_policy.h"
#include "core/model/coverage.h"

#include <optional>

namespace coppice {
namespace {

const Option partConfidence = confidenceOption({"U", "R"});
const Option partLeastRows = leastRowsOption();
const Option partUnpruned{.flag = "U",
                          .name = "unpruned",
                          .label = "Do not prune",
                          .help = "Takes each rule from a partial tree as it grew."};
const Option partReducedError{
    .flag = "R",
    .name = "reduced-error",
    .label = "Prune on held-out rows",
    .help = "Grows on most of the rows, and keeps only the splits that help on the rest.",
    .notWith = {"U"},
    .advanced = true};
const Option partFolds = pruningFoldsOption("N", "R");
const Option partSeed = dealingSeedOption("Q");
const Option partBinarySplits = binarySplitsOption();
const Option partNoCutCharge = noCutChargeOption();
const Option partMidpoints = midpointsOption();

Body learnPart(const Training &training)
{
    const Dataset &data = training.data;
    const Settings &settings = training.settings;
    RuleDraft draft(training);
    const auto leastWeight = static_cast<double>(settings.whole(partLeastRows));
    const C45Policy policy(data, draft.rows(),
                           {leastWeight, settings.isOn(partBinarySplits), !settings.isOn(partNoCutCharge),
                            settings.isOn(partMidpoints)});

    using enum PartialTree::Pruning;
    Fold fold{draft.rows()};
    auto pruning = settings.isOn(partUnpruned) ? None : Pessimistic;
    if (settings.isOn(partReducedError)) {
        JavaRandom random(settings.whole(partSeed));
        fold = holdOut(data, draft.rows(), countOf(settings, partFolds), random);
        pruning = OnHeldOutRows;
    }
    sortByRow(fold.training);

    PartialTree tree(data, policy, pruning, settings.number(partConfidence), leastWeight, training.task);
    Rule otherwise{.predictor = fitPredictor(data, fold.training)};
    cover(draft, std::move(fold.training), training.task,
          [&](const Selection &rows) -> std::optional<Proposal> {
              Proposal proposal{tree.nextRule(rows, fold.test)};
              if (proposal.rule.terms.empty()) {
                  otherwise = std::move(proposal.rule);
                  return std::nullopt;
              }
              if (draft.isWatched()) {
                  auto [shown, leaf] = tree.snapshot();
                  proposal.steps.emplace_back(
                      PartialTreeBuilt{std::move(shown), leaf, PackedRows(data, rows)});
              }
              removeCovered(data, fold.test, proposal.rule.terms);
              return proposal;
          });
    return draft.close(std::move(otherwise), {});
}

} // namespace

const Learner &partLearner()
{
    static const Learner learner{
        .declaration = {.name = "PART",
                        .summary = "Takes each rule from a partial C4.5 tree of the rows that are left.",
                        .options = {partUnpruned, partConfidence, partLeastRows, partBinarySplits,
                                    partReducedError, partFolds, partSeed, partNoCutCharge, partMidpoints}},
        .learn = learnPart};
    return learner;
}

} // namespace coppice
