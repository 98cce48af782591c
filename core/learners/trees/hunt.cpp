// Top-down induction in general (Hunt, Marin and Stone 1966), with every choice left to the user. It is for
// teaching, so it has none of C4.5's corrections. Ties go to the first column and the lowest cut.

#include "core/data/sampling.h"
#include "core/learners/registry.h"
#include "core/learners/shared_options.h"
#include "core/learners/trees/growth.h"
#include "core/learners/trees/pruning.h"
#include "core/learners/trees/textbook_pruning.h"

#include <memory>

namespace coppice {
namespace {

enum class SplitKind : std::uint8_t { Multiway, Binary, Grouped };
enum class HuntPruning : std::uint8_t { None, Pessimistic, ReducedError, Significance, DescriptionLength };

const Option huntMeasure{
    .flag = "G",
    .name = "measure",
    .label = "Measure",
    .help = "What makes a split good. A numeric class always goes by the variance that is removed.",
    .defaultValue = Choice{"gain"},
    .choices = {"gain", "gain-ratio", "gini", "error", "chi-squared", "g-statistic", "marshall"}};
const Option splitKind{.flag = "K",
                       .name = "splits",
                       .label = "Splits",
                       .help = "A nominal attribute gets a branch for each label, one label against the "
                               "rest, or the best two groups of labels.",
                       .defaultValue = Choice{"multiway"},
                       .choices = {"multiway", "binary", "grouped"}};
const Option mostDepth = mostDepthOption("D");
const Option huntLeastRows{.flag = "M",
                           .name = "min-rows",
                           .label = "Least rows per leaf",
                           .help = "A split needs two branches with at least this many rows.",
                           .defaultValue = 1,
                           .minimum = 1};
const Option leastScore{
    .flag = "g",
    .name = "min-score",
    .label = "Least score",
    .help = "A split must score more than this. With none, a node is split even where that gains nothing.",
    .defaultValue = 0.0,
    .unset = "none"};
const Option stoppingLevel{.flag = "X",
                           .name = "chi-squared",
                           .label = "χ² test at",
                           .help = "A split must pass the χ² test at this level, such as 0.05.",
                           .defaultValue = -1.0,
                           .maximum = 1,
                           .unset = "no test"};
const Option huntPruning{
    .flag = "P",
    .name = "pruning",
    .label = "Pruning",
    .help = "By the textbook's pessimistic estimate, by the errors on held-out rows, by a χ² test of each "
            "lowest split, or by the bits that the tree and its errors take.",
    .defaultValue = Choice{"none"},
    .choices = {"none", "pessimistic", "reduced-error", "significance", "description-length"}};
const Option pruningZ{.flag = "z",
                      .name = "z",
                      .label = "z of the estimate",
                      .help = "For pessimistic pruning. The textbook's 0.69 stands for a confidence of about "
                              "25 %; larger values prune more.",
                      .defaultValue = 0.69,
                      .advanced = true};
const Option pruningLevel{.flag = "L",
                          .name = "level",
                          .label = "Pruning level",
                          .help = "For pruning by significance. Smaller values prune more.",
                          .defaultValue = 0.05,
                          .maximum = 1,
                          .advanced = true};
const Option huntFolds = pruningFoldsOption("N");
const Option huntSeed = dealingSeedOption("S");

class HuntPolicy : public SplitPolicy {
public:
    HuntPolicy(const SearchRules &searchRules, const Settings &settings)
        : SplitPolicy(searchRules, settings.number(leastScore) + 1e-9, countOf(settings, mostDepth)),
          m_level(settings.number(stoppingLevel))
    {
    }

    Candidate propose(const NodeRows &node, ColumnIndex column) const override
    {
        Candidate candidate = SplitPolicy::propose(node, column);
        if (m_level >= 0 && candidate.verdict == Verdict::Eligible &&
            testChiSquared(node.tabulate(realise(node, candidate))).chance > m_level)
            candidate.verdict = Verdict::NotSignificant;
        return candidate;
    }

private:
    double m_level;
};

GrowthPlan planHunt(const Training &training)
{
    const Settings &settings = training.settings;
    const bool isNominal = training.data.schema().hasNominalClass();
    const auto pruning = choiceAs<HuntPruning>(settings, huntPruning);
    if (!isNominal && (pruning != HuntPruning::None || settings.number(stoppingLevel) >= 0))
        throw Error("Hunt's pruning and its χ² test need a nominal class. Limit the depth (-D) or the rows "
                    "per leaf (-M) instead.");
    const auto kind = choiceAs<SplitKind>(settings, splitKind);
    const SearchRules rules{
        .measure = isNominal ? choiceAs<Measure>(settings, huntMeasure) : Measure::Variance,
        .twoWay = kind != SplitKind::Multiway,
        .groupsLabels = kind == SplitKind::Grouped,
        .leastBranchWeight = static_cast<double>(settings.whole(huntLeastRows)) - weightTolerance};
    Fold fold{labelledRows(training.data, training.rows)};
    if (pruning == HuntPruning::ReducedError) {
        JavaRandom random(settings.whole(huntSeed));
        fold = holdOut(training.data, std::move(fold.training), countOf(settings, huntFolds), random);
    }
    return {std::move(fold.training), std::make_unique<HuntPolicy>(rules, settings), std::move(fold.test)};
}

Body learnHunt(const Training &training)
{
    const auto &[data, rows, settings, task, observer] = training;
    GrowthPlan plan = planHunt(training);
    Tree tree = growTree(data, plan, task, observer);
    switch (choiceAs<HuntPruning>(settings, huntPruning)) {
    case HuntPruning::Pessimistic:
        return pruneByTextbook(std::move(tree), settings.number(pruningZ), observer);
    case HuntPruning::ReducedError:
        return plan.heldOut.empty()
                   ? tree
                   : pruneOnHeldOutRows(std::move(tree), data, std::move(plan.heldOut), task, observer);
    case HuntPruning::Significance:
        return pruneBySignificance(std::move(tree), settings.number(pruningLevel), observer);
    case HuntPruning::DescriptionLength:
        return pruneByLength(std::move(tree), data.schema(), observer);
    case HuntPruning::None:
        break;
    }
    return tree;
}

} // namespace

const Learner &hunt()
{
    static const Learner learner{
        .declaration = {.name = "Hunt",
                        .summary =
                            "For teaching: a tree whose measure, splits, stopping and pruning you choose.",
                        .options = {huntMeasure, splitKind, huntPruning, mostDepth, huntLeastRows, leastScore,
                                    stoppingLevel, pruningZ, pruningLevel, huntFolds, huntSeed}},
        .abilities = {.numericClass = true},
        .learn = learnHunt,
        .planGrowth = planHunt,
        .waysToGrow = {
            {LeafReason::TooFewRows, "A lower \"Least rows per leaf\" (-M) would let it grow."},
            {LeafReason::DepthLimit, "A higher \"Depth limit\" (-D) would let it grow."},
            {LeafReason::NoUsefulSplit,
             "A lower \"Least score\" (-g), fewer rows per leaf (-M) or no χ² test (-X) may let it grow."},
            {LeafReason::Pruned, "With \"Pruning\" (-P) at none they would stay."}}};
    return learner;
}

} // namespace coppice
