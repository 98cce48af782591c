#include "core/split/split_policy.h"

#include "core/split/value_order.h"
#include "core/support/parallel.h"

namespace coppice {

SplitPolicy::SplitPolicy(const SearchRules &rules, double leastScore, std::size_t depthLimit)
    : m_rules(rules), m_leastScore(leastScore), m_depthLimit(depthLimit)
{
}

LeafReason SplitPolicy::reasonToStop(const Node &node, std::size_t depth) const
{
    const auto *constant = std::get_if<Constant>(&node.predictor);
    if (constant ? constant->deviation == 0 : node.errors() < m_rules.tolerance * std::min(node.weight, 1.0))
        return LeafReason::Pure;
    if (node.weight < 2 * m_rules.leastBranchWeight)
        return LeafReason::TooFewRows;
    return depth >= m_depthLimit ? LeafReason::DepthLimit : LeafReason::None;
}

Candidate SplitPolicy::propose(const NodeRows &node, ColumnIndex column) const
{
    return bestSplit(node, column, m_rules);
}

const Candidate *SplitPolicy::choose(std::span<Candidate> candidates) const
{
    Candidate *best = nullptr;
    for (Candidate &candidate : candidates) {
        if (candidate.verdict != Verdict::Eligible)
            continue;
        if (candidate.score <= m_leastScore)
            candidate.verdict = Verdict::NoGain;
        else if (!best || candidate.score - best->score > m_rules.tolerance)
            best = &candidate;
    }
    if (best)
        best->verdict = Verdict::Chosen;
    return best;
}

Split SplitPolicy::realise(const NodeRows &node, const Candidate &candidate) const
{
    if (m_rules.twoWay || m_rules.groupsLabels || !node.data().schema()[candidate.column].hasLabels())
        return makeSplit(node, candidate, m_rules);
    if (const std::size_t labels = node.data().schema()[candidate.column].labels.size();
        labels > m_rules.absentLabelsToJoin) {
        std::vector<LabelIndex> present;
        present.reserve(std::min(labels, node.size()));
        for (const Tally &tally : orderByValue(node, candidate.column).known)
            if (present.empty() || present.back() != tally.code - 1)
                present.push_back(tally.code - 1);
        if (labels - present.size() >= std::max(m_rules.absentLabelsToJoin, present.size()))
            return Split::bySomeLabels(candidate.column, std::move(present));
    }
    std::unique_lock lock(m_labelSplitsMutex);
    auto made = m_labelSplits.find(candidate.column);
    if (made == m_labelSplits.end())
        made = m_labelSplits.emplace(candidate.column, makeSplit(node, candidate, m_rules)).first;
    lock.unlock();
    return made->second;
}

void SplitPolicy::search(const NodeRows &node, std::span<const ColumnIndex> columns,
                         std::vector<Candidate> &candidates, const Task &task) const
{
    constexpr std::size_t cellsWorthSharing = 20'000;
    candidates.resize(columns.size());
    const auto fill = [&](std::size_t i) { candidates[i] = propose(node, columns[i]); };
    if (node.size() * columns.size() >= cellsWorthSharing) {
        forEachInParallel(columns.size(), task.silent(), fill);
        return;
    }
    for (std::size_t i = 0; i < columns.size(); ++i)
        fill(i);
}

} // namespace coppice
