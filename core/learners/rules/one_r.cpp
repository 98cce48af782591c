// 1R (Holte 1993), as a tree of one level. Missing values have a branch of their own. Ties go to the first
// column and the first class, which is also what a branch without rows predicts.

#include "core/learners/registry.h"
#include "core/learners/trees/growth.h"
#include "core/split/value_order.h"

namespace coppice {
namespace {

const Option bucketSize{.flag = "B",
                        .name = "bucket-size",
                        .label = "Least bucket size",
                        .help =
                            "A range of a numeric attribute grows until one class has this many rows in it. "
                            "Larger values give fewer ranges.",
                        .defaultValue = 6,
                        .minimum = 1};

/// Class weights that know their majority as they grow.
class RunningMajority {
public:
    explicit RunningMajority(std::size_t slots) : m_weights(slots) {}

    std::uint32_t slot() const { return m_majority; }
    double weight() const { return m_weights[m_majority]; }

    void add(std::span<const Tally> tallies)
    {
        for (const Tally &tally : tallies) {
            const double grown = m_weights[tally.slot] += tally.amount;
            if (grown > weight() || (grown == weight() && tally.slot < m_majority))
                m_majority = tally.slot;
        }
    }

    /// Empties it, given all that was added.
    void clear(std::span<const Tally> added)
    {
        for (const Tally &tally : added)
            m_weights[tally.slot] = 0;
    }

private:
    std::vector<double> m_weights;
    std::uint32_t m_majority = 0;
};

struct Ranges {
    std::vector<Threshold> thresholds;
    double rightWeight = 0;
};

class OneRPolicy : public SplitPolicy {
public:
    explicit OneRPolicy(double leastBucket)
        : SplitPolicy({.measure = Measure::Misclassification,
                       .missing = MissingRows::FormBranch,
                       .leastBranchWeight = 0},
                      -1),
          m_leastBucket(leastBucket)
    {
    }

    /// Even a table of one class gets its rule, whose empty branches predict the first class.
    LeafReason reasonToStop(const Node & /*node*/, std::size_t depth) const override
    {
        return depth == 0 ? LeafReason::None : LeafReason::DepthLimit;
    }

    Candidate propose(const NodeRows &node, ColumnIndex column) const override
    {
        if (node.data().schema()[column].hasLabels())
            return SplitPolicy::propose(node, column);
        const Ranges ranges = findRanges(node, column);
        if (ranges.rightWeight == 0)
            return {.column = column};
        const double gain = (ranges.rightWeight - std::ranges::max(node.totals())) / node.weight();
        return {.column = column, .verdict = Verdict::Eligible, .score = gain, .gain = gain};
    }

    Split realise(const NodeRows &node, const Candidate &candidate) const override
    {
        if (node.data().schema()[candidate.column].hasLabels())
            return SplitPolicy::realise(node, candidate);
        return Split::byThresholds(candidate.column, findRanges(node, candidate.column).thresholds,
                                   TiesGo::Above)
            .withMissingBranch();
    }

private:
    Ranges findRanges(const NodeRows &node, ColumnIndex column) const
    {
        const RankedColumn &ranks = node.data().column(column).ranks();
        const ValueOrder order = orderByValue(node, column);
        if (order.known.empty())
            return {};
        RunningMajority bucket(node.slotCount());
        RunningMajority value(node.slotCount());
        Ranges ranges;
        std::optional<std::uint32_t> previousClass;
        const Tally *bucketStart = order.known.data();
        const auto closeBucket = [&](const Tally *end) {
            // Neighbours that predict the same class are one range.
            if (previousClass && previousClass != bucket.slot())
                ranges.thresholds.push_back(thresholdBetween(
                    ranks.values()[bucketStart[-1].code], ranks.values()[bucketStart->code], TiesGo::Above));
            previousClass = bucket.slot();
            ranges.rightWeight += bucket.weight();
            bucket.clear({bucketStart, end});
            bucketStart = end;
        };
        for (std::span<const Tally> rest = order.known; !rest.empty();) {
            const auto differs = [code = rest.front().code](const Tally &tally) {
                return tally.code != code;
            };
            const std::span<const Tally> group(rest.begin(), std::ranges::find_if(rest, differs));
            if (bucket.weight() >= m_leastBucket) {
                value.add(group);
                if (value.slot() != bucket.slot())
                    closeBucket(group.data());
                value.clear(group);
            }
            bucket.add(group);
            rest = rest.subspan(group.size());
        }
        closeBucket(order.known.data() + order.known.size());
        bucket.add(order.missing);
        ranges.rightWeight += bucket.weight();
        return ranges;
    }

    double m_leastBucket;
};

GrowthPlan planOneR(const Training &training)
{
    return {labelledRows(training.data, training.rows),
            std::make_unique<OneRPolicy>(static_cast<double>(training.settings.whole(bucketSize)))};
}

Body learnOneR(const Training &training)
{
    Tree tree = growTree(training.data, planOneR(training), training.task, training.observer);
    if (tree[Tree::root].isLeaf()) {
        tree.setEstimate(Estimate::Laplace); // With no usable column, this is ZeroR.
        return tree;
    }
    tree.setEstimate(Estimate::MajorityOnly);
    return std::move(tree).edited([&](std::span<Node> nodes) {
        for (Node &node : nodes)
            if (node.leafReason == LeafReason::NoRows)
                node.predictor = fitPredictor(training.data, {});
    });
}

} // namespace

const Learner &oneR()
{
    static const Learner learner{
        .declaration = {.name = "OneR",
                        .summary = "One rule on the one attribute that gets the most rows right.",
                        .options = {bucketSize}},
        .learn = learnOneR,
        .planGrowth = planOneR,
        .waysToGrow = {{LeafReason::DepthLimit, "Hunt and J48 would."}},
        .pseudocode = {
            {Cue::Grow, "take all the rows"},
            {Cue::Consider, "for each attribute, give each value its commonest class, and count the errors"},
            {Cue::Split, "keep the attribute with the fewest errors"},
            {Cue::Stop, "each of its values is one rule"}}};
    return learner;
}

} // namespace coppice
