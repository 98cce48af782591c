#include "core/split/ranking.h"

#include "core/support/parallel.h"

#include <algorithm>

namespace coppice {

SplitRanking rankSplits(const Dataset &data, RowSpan rows, const SplitPolicy &policy, const Task &task,
                        bool withCurves)
{
    if (rows.empty())
        return {.rules = policy.rules()};
    NodeRows node(data, rows);
    node.prepareFor(policy.rules().measure);
    std::vector<Candidate> candidates;
    policy.search(node, data.schema().predictors(), candidates, task);
    policy.choose(candidates);

    SplitRanking ranking{policy.rules(), node.classOfSlot(), node.spread(),
                         std::vector<RankedSplit>(candidates.size())};
    forEachInParallel(candidates.size(), task, [&](std::size_t i) {
        RankedSplit &ranked = ranking.splits[i];
        ranked.candidate = candidates[i];
        if (ranked.candidate.hasSplit()) {
            ranked.split = policy.realise(node, ranked.candidate);
            ranked.table = node.tabulate(*ranked.split);
            if (withCurves && !ranked.candidate.found && !data.schema()[ranked.candidate.column].hasLabels())
                ranked.curve = curveOfCuts(node, ranked.candidate, policy.rules());
        }
    });
    std::ranges::stable_sort(ranking.splits, std::greater(), [](const RankedSplit &ranked) {
        const Candidate &candidate = ranked.candidate;
        return std::tuple(candidate.verdict == Verdict::Chosen, candidate.hasSplit(), candidate.score,
                          candidate.gain);
    });
    return ranking;
}

} // namespace coppice
