#pragma once

#include "core/learners/trees/pessimistic_error.h"
#include "core/model/rule.h"
#include "core/split/split_policy.h"

#include <deque>
#include <memory>
#include <optional>

namespace coppice {

/// The tree that PART takes each rule from. Branches are expanded from the purest on, and only until a
/// subtree withstands pruning. What one rule's removal leaves unchanged is kept for the next, so each rule
/// costs little more than its own path.
class PartialTree {
public:
    enum class Pruning : std::uint8_t { None, Pessimistic, OnHeldOutRows };

    PartialTree(const Dataset &data, const SplitPolicy &policy, Pruning pruning, double confidence,
                double leastWeight, Task task);

    /// The rule of the heaviest leaf. From the second call on, the rows are those that the last rule left.
    Rule nextRule(const Selection &rows, const Selection &heldOut);

    /// The tree of the last rule, and its leaf there.
    std::pair<Tree, NodeIndex> snapshot() const;

private:
    struct Branching {
        Node node; ///< Its children are places in the pool. It keeps them when it is pruned.
        Selection rows;
        Selection heldOut;
        std::unique_ptr<NodeRows> laidOut;
        double entropy = 0;
        LabelIndex answer = 0;
        bool dividesRows = false;

        bool isUpToDate = false; ///< The three below still hold.
        bool endsAsLeaf = true;
        BranchIndex chosen = noBranch;
        double leafWeight = 0;
        bool isExpanded = false; ///< By its parent, the last time that was worked out.
    };

    NodeIndex addNode(RowSpan rows, RowSpan heldOut, LabelIndex parentsAnswer);
    void fit(Branching &branching, LabelIndex parentsAnswer) const;
    void dropChildren(Branching &branching);
    bool removeLastRule();
    void open(Branching &branching);
    std::optional<Split> chooseSplit(Branching &branching);
    void divide(Branching &branching, Split split);
    Branching *nextToExpand(const Branching &branching);
    void close(Branching &branching);
    double errorsOf(const Branching &branching) const;
    std::vector<NodeIndex> chosenPath() const;

    const Dataset &m_data;
    const SplitPolicy &m_policy;
    Pruning m_pruning;
    PessimisticError m_estimate;
    double m_leastWeight;
    Task m_task;
    std::vector<ColumnIndex> m_columns;
    std::deque<Branching> m_pool;
    std::vector<NodeIndex> m_vacant;
    NodeRows m_scratch;
    std::vector<Candidate> m_candidates;
};

} // namespace coppice
