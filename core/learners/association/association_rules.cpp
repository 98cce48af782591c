#include "core/learners/association/association_rules.h"

#include <algorithm>
#include <array>
#include <bit>
#include <cmath>
#include <numeric>

namespace coppice {
namespace {

double metricOf(const Cooccurrence &rows, RuleMetric metric)
{
    constexpr std::array figures{&Cooccurrence::confidence, &Cooccurrence::lift, &Cooccurrence::leverage,
                                 &Cooccurrence::conviction};
    return (rows.*figures.at(static_cast<std::size_t>(metric)))();
}

double chiSquaredOf(const Cooccurrence &rows)
{
    const double onlyConsequent = rows.consequent - rows.both;
    return score(Measure::ChiSquared, {{rows.both, rows.premise - rows.both},
                                       {onlyConsequent, rows.total - rows.premise - onlyConsequent}});
}

/// Keeps the best of the rules that it is offered.
class RuleCollector {
public:
    explicit RuleCollector(const RuleDemands &demands) : m_demands(demands) {}

    /// Says whether the rule reaches the least metric.
    bool offer(const AssociationRule &rule)
    {
        const Rank rank = rankOf(rule);
        if (rank.first < m_demands.leastMetric)
            return false;
        if (rank > m_bar &&
            (m_demands.leastChiSquared <= 0 || chiSquaredOf(rule.rows) >= m_demands.leastChiSquared))
            m_rules.push_back(rule);
        if (m_rules.size() > 2 * m_demands.count)
            trim();
        return true;
    }

    /// Whether a rule of this support and a confidence of at most this could still be kept.
    bool hasRoomFor(double confidence, double both) const { return Rank(confidence, both) > m_bar; }

    std::vector<AssociationRule> best()
    {
        trim();
        return std::move(m_rules);
    }

private:
    using Rank = std::pair<double, double>;
    Rank rankOf(const AssociationRule &rule) const
    {
        return {metricOf(rule.rows, m_demands.metric), rule.rows.both};
    }

    void trim()
    {
        std::ranges::stable_sort(m_rules, std::greater(),
                                 [this](const AssociationRule &rule) { return rankOf(rule); });
        if (m_rules.size() < m_demands.count)
            return;
        m_rules.resize(m_demands.count);
        m_bar = rankOf(m_rules.back());
    }

    const RuleDemands &m_demands;
    std::vector<AssociationRule> m_rules;
    Rank m_bar{-HUGE_VAL, 0};
};

class RuleMaker {
public:
    RuleMaker(std::span<const ItemSets> levels, const RuleDemands &demands, const Task &task)
        : m_levels(levels), m_demands(demands), m_task(task), m_collector(demands)
    {
    }

    void divide(std::span<const ItemIndex> set, double weight)
    {
        m_rule.rows = {.both = weight, .total = m_demands.total};
        // No set is long enough to overflow these masks: its subsets would have exhausted the memory.
        const std::uint64_t all = (std::uint64_t{1} << set.size()) - 1;
        if (m_demands.metric != RuleMetric::Confidence || m_demands.leastChiSquared > 0) {
            for (std::uint64_t premise = 1; premise < all; ++premise)
                offer(set, all - premise);
            return;
        }
        // Moving an item to the consequent never raises the confidence, so only rules that pass are widened.
        std::vector<std::uint64_t> passed{0};
        for (std::size_t next = 0; next < passed.size() && m_collector.hasRoomFor(1, weight); ++next) {
            for (auto item = static_cast<std::size_t>(std::bit_width(passed[next])); item < set.size();
                 ++item) {
                const std::uint64_t consequent = passed[next] | std::uint64_t{1} << item;
                if (consequent != all && offer(set, consequent) &&
                    m_collector.hasRoomFor(m_rule.rows.confidence(), weight))
                    passed.push_back(consequent);
            }
        }
    }

    void predictClass(const ItemSetMiner &miner, std::span<const ItemIndex> set, double weight)
    {
        m_task.checkpoint();
        m_collector.offer(
            {{set.begin() + 1, set.end()},
             {set.front()},
             {miner.weightOf(set.subspan(1)), miner.weightOf(set.first(1)), weight, m_demands.total}});
    }

    std::vector<AssociationRule> best() { return m_collector.best(); }

private:
    double weightOf(std::span<const ItemIndex> set) const
    {
        const ItemSets &level = m_levels[set.size() - 1];
        return level.weights[findSet(level, set).value_or(0)];
    }

    bool offer(std::span<const ItemIndex> set, std::uint64_t consequent)
    {
        m_task.checkpoint();
        m_rule.premise.clear();
        m_rule.consequent.clear();
        for (std::size_t item = 0; item < set.size(); ++item)
            ((consequent >> item & 1) != 0 ? m_rule.consequent : m_rule.premise).push_back(set[item]);
        m_rule.rows.premise = weightOf(m_rule.premise);
        m_rule.rows.consequent = weightOf(m_rule.consequent);
        return m_collector.offer(m_rule);
    }

    std::span<const ItemSets> m_levels;
    const RuleDemands &m_demands;
    const Task &m_task;
    RuleCollector m_collector;
    AssociationRule m_rule;
};

} // namespace

std::vector<AssociationRule> bestRules(const ItemSetMiner &miner, std::span<const ItemSets> levels,
                                       const RuleDemands &demands, const Task &task)
{
    RuleMaker maker(levels, demands, task);
    for (const ItemSets &level : levels) {
        std::vector<std::size_t> order(level.size());
        std::iota(order.begin(), order.end(), 0);
        if (demands.predictsClass)
            std::ranges::stable_sort(order, {}, [&](std::size_t set) { return level[set][1]; });
        for (const std::size_t set : order) {
            if (level.weights[set] > demands.mostWeight)
                continue;
            if (demands.predictsClass)
                maker.predictClass(miner, level[set], level.weights[set]);
            else
                maker.divide(level[set], level.weights[set]);
        }
    }
    return maker.best();
}

} // namespace coppice
