// NBTree (Kohavi 1996): naive Bayes in the leaves, and a split only where cross-validation says that it helps
// them.

#include "core/learners/registry.h"
#include "core/learners/simple/bayes_fitting.h"
#include "core/learners/trees/c45_policy.h"
#include "core/learners/trees/growth.h"
#include "core/model/body.h"
#include "core/model/division.h"
#include "core/model/formula.h"
#include "core/support/parallel.h"

#include <algorithm>
#include <memory>

namespace coppice {
namespace {

class BayesTrialPolicy : public SplitPolicy {
public:
    BayesTrialPolicy(const Dataset &data, RowSpan rows)
        : SplitPolicy({.measure = Measure::BayesErrorsSaved}, 0.05 - 1e-9),
          m_proposer(data, rows, {.keepMidpoints = true})
    {
    }

    LeafReason reasonToStop(const Node &node, std::size_t depth) const override
    {
        constexpr double rowsToSplit = 30;
        const LeafReason usual = SplitPolicy::reasonToStop(node, depth);
        return usual == LeafReason::None && node.weight < rowsToSplit - weightTolerance
                   ? LeafReason::TooFewRows
                   : usual;
    }

    /// Each of C4.5's candidates gets the errors that it saves as its gain, and those that it leaves as its
    /// charge.
    void search(const NodeRows &node, std::span<const ColumnIndex> columns,
                std::vector<Candidate> &candidates, const Task &task) const override
    {
        m_proposer.search(node, columns, candidates, task);
        const Selection rows = node.inTableOrder();
        const double before = crossValidatedBayesErrors(node.data(), rows, task);
        forEachInParallel(candidates.size(), task.silent(), [&](std::size_t i) {
            Candidate &candidate = candidates[i];
            if (!candidate.hasSplit())
                return;
            const bool isTried = candidate.verdict == Verdict::Eligible && before > 0;
            candidate.charge =
                isTried ? errorsAfter(node.data(), rows, realise(node, candidate), task) : before;
            candidate.gain = before - candidate.charge;
            candidate.score = isTried ? candidate.gain / before : 0;
        });
    }

private:
    static double errorsAfter(const Dataset &data, Selection rows, const Split &split, const Task &task)
    {
        constexpr std::size_t leastToTest = 5;
        const Division division(data, split, rows, Division::Shares::OfRows);
        double errors = 0;
        for (BranchIndex branch = 0; branch < split.branchCount(); ++branch) {
            const RowSpan own = division.branch(branch);
            errors += own.size() < leastToTest
                          ? totalWeight(own)
                          : crossValidatedBayesErrors(data, {own.begin(), own.end()}, task);
        }
        return errors;
    }

    C45Policy m_proposer;
};

GrowthPlan planNbTree(const Training &training)
{
    return {labelledRows(training.data, training.rows),
            std::make_unique<BayesTrialPolicy>(training.data, training.rows)};
}

Body learnNbTree(const Training &training)
{
    const Dataset &data = training.data;
    const GrowthPlan plan = planNbTree(training);
    Tree tree = growTree(data, plan, training.task.part(0, 0.95), training.observer);
    const Tree &shape = tree;
    return std::move(tree).edited([&](std::span<Node> nodes) {
        sendDown(data, plan.rows, shape, Tree::root, Division::Shares::OfSplit, training.task,
                 [&](NodeIndex node, RowSpan rows, const std::vector<double> &) {
                     const bool answers = shape[node].isLeaf() ||
                                          std::ranges::any_of(shape[node].children, [&](NodeIndex child) {
                                              return shape[child].weight <= 0;
                                          });
                     if (answers && !rows.empty())
                         nodes[node].formula = Shared<LeafModel>(
                             fitBayes(data, rows, NumberModel::Ranges, training.task.silent()));
                 });
    });
}

} // namespace

const Learner &nbTree()
{
    static const Learner learner{
        .declaration = {.name = "NBTree", .summary = "A tree with naive Bayes in each leaf."},
        .learn = learnNbTree,
        .planGrowth = planNbTree,
        .waysToGrow = {{LeafReason::TooFewRows, "It takes 30."},
                       {LeafReason::NoUsefulSplit, "A split must save 5 % of the errors."}},
        .pseudocode = {{Cue::Consider, "cross-validate naive Bayes in each split's branches"},
                       {Cue::Finish, "fit naive Bayes in each leaf; return the tree"}}};
    return learner;
}

} // namespace coppice
