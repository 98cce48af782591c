#pragma once

#include "core/model/tree.h"
#include "core/split/split_search.h"

#include <map>
#include <mutex>

namespace coppice {

/// All that sets one tree learner's growth apart from another's. As it stands, it takes the best split
/// by its rules until a node is pure or nothing gains. Its methods are called from several threads at once.
class SplitPolicy {
public:
    /// A split must score more than `leastScore`.
    explicit SplitPolicy(const SearchRules &rules, double leastScore = 1e-6,
                         std::size_t depthLimit = std::numeric_limits<std::size_t>::max());
    SplitPolicy(const SplitPolicy &) = delete;
    SplitPolicy &operator=(const SplitPolicy &) = delete;
    virtual ~SplitPolicy() = default;

    const SearchRules &rules() const { return m_rules; }

    /// Why a node that has rows is not worth a search, or None.
    virtual LeafReason reasonToStop(const Node &node, std::size_t depth) const;

    virtual Candidate propose(const NodeRows &node, ColumnIndex column) const;

    /// The candidates at a node. As it stands, each column's, worked out on all cores if the node is large.
    virtual void search(const NodeRows &node, std::span<const ColumnIndex> columns,
                        std::vector<Candidate> &candidates, const Task &task) const;

    /// Gives its verdicts on the candidates, which are in column order, and returns the chosen one or null.
    virtual const Candidate *choose(std::span<Candidate> candidates) const;

    virtual Split realise(const NodeRows &node, const Candidate &candidate) const;

private:
    SearchRules m_rules;
    double m_leastScore;
    std::size_t m_depthLimit;

    // A split with a branch for each label is the same wherever it stands, so its conditions are made once.
    mutable std::mutex m_labelSplitsMutex;
    mutable std::map<ColumnIndex, Split> m_labelSplits;
};

} // namespace coppice
