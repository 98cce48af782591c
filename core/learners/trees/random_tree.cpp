// The tree of a random forest (Breiman 2001): each node chooses among a few attributes drawn at random.

#include "core/learners/trees/random_tree.h"

#include "core/learners/registry.h"
#include "core/learners/shared_options.h"
#include "core/learners/trees/growth.h"
#include "core/learners/trees/spread_policy.h"
#include "core/model/body.h"

#include <bit>
#include <memory>
#include <numeric>

namespace coppice {
namespace {

struct RandomTreeOptions {
    Option drawn{.flag = "K",
                 .name = "attributes",
                 .label = "Attributes per node",
                 .help = "How many are drawn at each node. More are drawn while none of them gains.",
                 .defaultValue = -1,
                 .minimum = 1,
                 .aliases = {{"0", std::int64_t{-1}}},
                 .unset = "log₂ + 1"};
    Option leastRows{.flag = "M",
                     .name = "min-rows",
                     .label = "Least rows per leaf",
                     .help = "A node with fewer than twice this many rows is not split.",
                     .defaultValue = 1.0};
    Option depth = mostDepthOption("depth");
    Option variance = leastVarianceOption();
    Option seed = chanceSeedOption();

    RandomTreeOptions()
    {
        depth.minimum = 1;
        depth.aliases = drawn.aliases;
    }
};

const RandomTreeOptions &optionsOfRandomTree()
{
    static const RandomTreeOptions options;
    return options;
}

class RandomPolicy : public SpreadPolicy {
public:
    RandomPolicy(const Dataset &data, RowSpan rows, const Settings &settings,
                 const RandomTreeOptions &options)
        : SpreadPolicy({.measure = measuresFor(data.schema().hasNominalClass()).front(),
                        .absentLabelsToJoin = 8,
                        .ties = TiesGo::Above},
                       {settings.number(options.variance), 2 * settings.number(options.leastRows),
                        countOf(settings, options.depth)},
                       data, rows),
          m_columns(data.schema().predictors()),
          m_drawn(settings.whole(options.drawn) > 0 ? countOf(settings, options.drawn)
                                                    : std::bit_width(m_columns.size())),
          m_seed(settings.whole(options.seed))
    {
    }

    void search(const NodeRows &node, std::span<const ColumnIndex> /*columns*/,
                std::vector<Candidate> &candidates, const Task &task) const override
    {
        thread_local std::vector<ColumnIndex> left;
        left = m_columns;
        candidates.clear();
        JavaRandom random = randomFor(node, m_seed);
        for (bool gains = false; !left.empty() && (candidates.size() < m_drawn || !gains); left.pop_back()) {
            task.checkpoint();
            std::swap(left[random.nextBelow(static_cast<std::uint32_t>(left.size()))], left.back());
            gains = candidates.emplace_back(propose(node, left.back())).score > 1e-6 || gains;
        }
    }

private:
    std::vector<ColumnIndex> m_columns;
    std::size_t m_drawn;
    std::int64_t m_seed;
};

GrowthPlan planRandomTree(const Training &training)
{
    GrowthPlan plan{labelledRows(training.data, training.rows)};
    plan.policy =
        std::make_unique<RandomPolicy>(training.data, plan.rows, training.settings, optionsOfRandomTree());
    return plan;
}

Body learnRandomTree(const Training &training)
{
    return growTree(training.data, planRandomTree(training), training.task, training.observer);
}

} // namespace

std::vector<Option> randomTreeOptions()
{
    const RandomTreeOptions &options = optionsOfRandomTree();
    return {options.drawn, options.leastRows, options.depth, options.variance, options.seed};
}

JavaRandom randomFor(const NodeRows &node, std::int64_t seed)
{
    const auto mixed = [](std::uint64_t word) {
        word = (word ^ (word >> 30)) * 0xBF58476D1CE4E5B9;
        word = (word ^ (word >> 27)) * 0x94D049BB133111EB;
        return word ^ (word >> 31);
    };
    const std::uint64_t rows =
        std::accumulate(node.rows(), node.rows() + node.size(), std::uint64_t{node.size()} << 40);
    return JavaRandom(static_cast<std::int64_t>(mixed(rows + mixed(static_cast<std::uint64_t>(seed)))));
}

const Learner &randomTree()
{
    static const Learner learner{
        .declaration =
            {.name = "RandomTree",
             .summary = "An unpruned tree that tries only a few attributes, drawn at random, at each node.",
             .options = randomTreeOptions(),
             .idleFlags = {{"B"}, {"N", true, "0"}}},
        .abilities = {.numericClass = true},
        .learn = learnRandomTree,
        .planGrowth = planRandomTree,
        .waysToGrow = {{LeafReason::DepthLimit, "A higher \"Depth limit\" (-depth) would let it grow."},
                       {LeafReason::LittleSpread, "A lower \"Least variance\" (-V) would let it grow."}},
        .pseudocode = {{Cue::Consider, "draw a few attributes, and score each one's best split"}}};
    return learner;
}

} // namespace coppice
