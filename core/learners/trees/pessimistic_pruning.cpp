#include "core/learners/trees/pruning.h"
#include "core/learners/trees/pruning_log.h"
#include "core/learners/trees/tree_walk.h"
#include "core/model/division.h"

namespace coppice {
namespace {

constexpr std::size_t rowsWorthSharing = 500;

/// What is known of a subtree once it has been pruned.
struct PrunedSubtree {
    double errors = 0;
    bool meetsMissingValues = false;
};

struct PessimisticContext {
    const Dataset &data;
    const PessimisticPruning &pruning;
    const Task &task;
    std::span<Node> nodes;
    std::span<PrunedSubtree> subtrees;
    bool keepsLog;

    double errorsAsLeaf(const Node &node) const
    {
        return node.counts() ? pruning.estimate.ofLeaf(node.counts()->weights()) : 0;
    }
};

/// Estimates a pruned subtree's errors on other rows than its own, and changes nothing in it.
class TrialVisit {
public:
    /// The rows come either on top of those that the subtree has, or instead of them.
    TrialVisit(const PessimisticContext &context, NodeIndex node, std::span<WeightedRow> rows, bool onTop)
        : m_context(&context), m_node(&context.nodes[node]), m_rows(rows), m_onTop(onTop)
    {
    }

    std::size_t rowCount() const { return m_rows.size(); }
    double errors() const { return m_errors; }

    std::vector<TrialVisit> open()
    {
        m_context->task.checkpoint();
        const Division::Shares shares = m_onTop ? Division::Shares::OfSplit : Division::Shares::OfRows;
        m_division = Division(m_context->data, m_node->test(), m_rows, shares);
        std::vector<TrialVisit> inner;
        for (BranchIndex branch = 0; branch < m_node->children.size(); ++branch) {
            const NodeIndex child = m_node->children[branch];
            const std::span<WeightedRow> rows = m_division.branch(branch);
            if (rows.empty())
                m_errors += m_onTop ? m_context->subtrees[child].errors : 0;
            else if (m_context->nodes[child].isLeaf())
                m_errors += errorsOfLeaf(m_context->nodes[child], rows);
            else
                inner.emplace_back(*m_context, child, rows, m_onTop);
        }
        return inner;
    }

    bool close(std::span<TrialVisit> children)
    {
        for (const TrialVisit &child : children)
            m_errors += child.m_errors;
        m_division = {};
        return false;
    }

private:
    double errorsOfLeaf(const Node &leaf, RowSpan rows) const
    {
        thread_local std::vector<double> weights;
        if (m_onTop && leaf.counts())
            weights = leaf.counts()->weights();
        else
            weights.assign(m_context->data.schema().classCount(), 0);
        addClassWeights(m_context->data, rows, weights);
        return m_context->pruning.estimate.ofLeaf(weights);
    }

    const PessimisticContext *m_context;
    const Node *m_node;
    std::span<WeightedRow> m_rows;
    bool m_onTop;
    double m_errors = 0;
    Division m_division;
};

/// Prunes the subtree at a node that is not a leaf.
class PruningVisit {
public:
    /// `isStale` says that a raise above has changed the rows that come here.
    PruningVisit(const PessimisticContext &context, NodeIndex node, std::span<WeightedRow> rows, bool isStale)
        : m_context(&context), m_index(node), m_node(&context.nodes[node]), m_rows(rows), m_isStale(isStale)
    {
    }

    std::size_t rowCount() const { return m_rows.size(); }
    PruningLog takeLog() { return std::move(m_log); }

    std::vector<PruningVisit> open()
    {
        m_context->task.checkpoint();
        // Only raising needs the rows, and only where there is more than leaves to raise or to fit again.
        const auto isLeaf = [this](NodeIndex child) { return m_context->nodes[child].isLeaf(); };
        const bool divides = m_isStale || (m_context->pruning.raisesSubtrees &&
                                           !std::ranges::all_of(m_node->children, isLeaf));
        if (divides)
            m_division = Division(m_context->data, m_node->test(), m_rows, Division::Shares::OfRows);
        if (m_isStale && m_node->split)
            m_node->split->setShares(m_division.shares());

        std::vector<PruningVisit> inner;
        for (BranchIndex branch = 0; branch < m_node->children.size(); ++branch) {
            const NodeIndex index = m_node->children[branch];
            Node &child = m_context->nodes[index];
            const std::span<WeightedRow> rows =
                divides ? m_division.branch(branch) : std::span<WeightedRow>();
            if (m_isStale)
                refit(child, rows);
            if (child.isLeaf())
                m_context->subtrees[index] = {m_context->errorsAsLeaf(child)};
            else
                inner.emplace_back(*m_context, index, rows, m_isStale);
        }
        return inner;
    }

    bool close(std::span<PruningVisit> children)
    {
        for (PruningVisit &child : children)
            m_log.splice(m_log.end(), child.m_log);
        PrunedSubtree &subtree = m_context->subtrees[m_index];
        subtree = {.meetsMissingValues = testsColumnWithMissingValues()};
        for (const NodeIndex child : m_node->children) {
            subtree.errors += m_context->subtrees[child].errors;
            subtree.meetsMissingValues |= m_context->subtrees[child].meetsMissingValues;
        }
        const PruningWeighed decision = weigh(subtree.errors);
        m_division = {};
        if (m_context->keepsLog) {
            std::vector<double> &errors = m_log.emplace_back(decision).errorsOfBranches;
            for (const NodeIndex child : m_node->children)
                errors.push_back(m_context->subtrees[child].errors);
        }
        if (decision.outcome == PruningWeighed::Outcome::MadeLeaf) {
            m_node->makeLeaf(LeafReason::Pruned);
            subtree = {decision.errorsAsLeaf};
        } else if (decision.outcome == PruningWeighed::Outcome::BranchRaised) {
            Node &raised = m_context->nodes[m_node->children[decision.branch]];
            m_node->split = std::move(raised.split);
            m_node->children = std::move(raised.children);
            m_isStale = true;
            return true;
        }
        return false;
    }

private:
    void refit(Node &node, RowSpan rows) const
    {
        node.fit(m_context->data, rows);
        // What stopped the growth was true of other rows.
        if (node.isLeaf() && rows.empty())
            node.leafReason = LeafReason::NoRows;
        else if (node.isLeaf() && node.leafReason != LeafReason::Pruned)
            node.leafReason = node.errors() < weightTolerance ? LeafReason::Pure : LeafReason::Raised;
    }

    bool testsColumnWithMissingValues() const
    {
        return m_context->data.column(m_node->test().column()).ranks().hasMissing();
    }

    PruningWeighed weigh(double asSubtree)
    {
        using enum PruningWeighed::Outcome;
        PruningWeighed decision{m_node->id, Kept, m_context->errorsAsLeaf(*m_node), asSubtree};
        double asBranch = std::numeric_limits<double>::infinity();
        if (m_context->pruning.raisesSubtrees) {
            decision.branch = heaviestBranch();
            asBranch = errorsIfRaised(decision.branch, decision.errorsAsLeaf);
            decision.errorsAsBranch = asBranch;
        }
        // The simpler tree wins unless it is worse by a tenth of an error.
        const auto isAsGood = [](double simpler, double other) {
            return simpler - (other + 0.1) < weightTolerance;
        };
        if (isAsGood(decision.errorsAsLeaf, asSubtree) && isAsGood(decision.errorsAsLeaf, asBranch))
            decision.outcome = MadeLeaf;
        else if (isAsGood(asBranch, asSubtree))
            decision.outcome = BranchRaised;
        return decision;
    }

    /// The last among equals.
    BranchIndex heaviestBranch() const
    {
        const auto weightOf = [this](BranchIndex branch) {
            return m_context->nodes[m_node->children[branch]].weight;
        };
        BranchIndex heaviest = 0;
        for (BranchIndex branch = 1; branch < m_node->children.size(); ++branch)
            if (weightOf(heaviest) - weightOf(branch) < weightTolerance)
                heaviest = branch;
        return heaviest;
    }

    /// Also gives the node's rows their whole weights back.
    double errorsIfRaised(BranchIndex raised, double errorsAsLeaf)
    {
        const NodeIndex child = m_node->children[raised];
        if (m_context->nodes[child].isLeaf()) {
            m_division.restore(m_context->data, m_node->test());
            return errorsAsLeaf;
        }
        // Where no row is divided, the branch's own rows would go where they are, so only the others are
        // sent.
        const bool onTop = !testsColumnWithMissingValues() && !m_context->subtrees[child].meetsMissingValues;
        Selection rows;
        for (BranchIndex branch = 0; onTop && branch < m_node->children.size(); ++branch)
            if (branch != raised)
                rows.insert(rows.end(), m_division.branch(branch).begin(), m_division.branch(branch).end());
        m_division.restore(m_context->data, m_node->test());
        if (!onTop)
            rows.assign(m_rows.begin(), m_rows.end());
        TrialVisit trial(*m_context, child, rows, onTop);
        TreeWalk<TrialVisit>::run(trial, 10 * rowsWorthSharing);
        return trial.errors();
    }

    const PessimisticContext *m_context;
    NodeIndex m_index;
    Node *m_node;
    std::span<WeightedRow> m_rows;
    bool m_isStale;
    Division m_division;
    PruningLog m_log;
};

} // namespace

Tree prunePessimistically(Tree tree, const Dataset &data, Selection rows, const PessimisticPruning &pruning,
                          const Task &task, const StepObserver &observer)
{

    sortByRow(rows);
    return std::move(tree).edited([&](std::span<Node> nodes) {
        std::vector<PrunedSubtree> subtrees(nodes.size());
        const PessimisticContext context{data, pruning, task, nodes, subtrees, static_cast<bool>(observer)};
        PruningVisit root(context, Tree::root, rows, false);
        if (!nodes[Tree::root].isLeaf())
            TreeWalk<PruningVisit>::run(root, rowsWorthSharing);
        reportPruning({Phase::Pruning, {}, pruning.estimate.confidence()}, root.takeLog(), observer);
    });
}

} // namespace coppice
