#include "core/learners/trees/growth.h"

#include "core/learners/trees/tree_walk.h"
#include "core/model/division.h"

#include <tbb/concurrent_vector.h>

namespace coppice {
namespace {

struct Growth {
    const Dataset &data;
    const SplitPolicy &policy;
    const Task &task;
    double rootWeight;
    tbb::concurrent_vector<Node> nodes;
    std::atomic<double> settledWeight = 0;
};

class GrowingNode {
public:
    GrowingNode(Growth &growth, Node &node, std::span<WeightedRow> rows, std::span<const ColumnIndex> columns,
                std::size_t depth)
        : m_growth(&growth), m_node(&node), m_rows(rows), m_columns(columns), m_depth(depth)
    {
    }

    std::size_t rowCount() const { return m_rows.size(); }

    std::vector<GrowingNode> open()
    {
        m_growth->task.checkpoint();
        m_node->split = chooseSplit();
        if (!m_node->split) {
            m_node->leafReason = LeafReason::NoUsefulSplit;
            return {};
        }
        Split &split = *m_node->split;
        m_division = Division(m_growth->data, split, m_rows, Division::Shares::OfRows);
        split.setShares(m_division.shares());

        std::vector<GrowingNode> unfinished;
        auto child = m_growth->nodes.grow_by(split.branchCount());
        m_node->children.resize(split.branchCount());
        for (BranchIndex branch = 0; branch < split.branchCount(); ++branch, ++child) {
            m_node->children[branch] = static_cast<NodeIndex>(child - m_growth->nodes.begin());
            if (startNode(*m_growth, *child, m_division.branch(branch), m_depth + 1))
                unfinished.emplace_back(*m_growth, *child, m_division.branch(branch), m_columns, m_depth + 1);
        }
        return unfinished;
    }

    bool close(std::span<GrowingNode> children)
    {
        // Progress is the share of the weight that lies in finished subtrees, added up in batches.
        double settled = m_node->weight;
        for (const GrowingNode &child : children)
            settled -= child.m_reportedWeight;
        m_reportedWeight = m_node->weight - settled;
        if (settled > m_growth->rootWeight / 500) {
            m_reportedWeight = m_node->weight;
            m_growth->task.report((m_growth->settledWeight += settled) / m_growth->rootWeight);
        }
        m_division = {};
        return false;
    }

    /// Fits a new node, and says whether it is worth searching for a split.
    static bool startNode(const Growth &growth, Node &node, RowSpan rows, std::size_t depth)
    {
        node.fit(growth.data, rows);
        node.leafReason = rows.empty() ? LeafReason::NoRows : growth.policy.reasonToStop(node, depth);
        return node.leafReason == LeafReason::None;
    }

private:
    std::optional<Split> chooseSplit()
    {
        thread_local NodeRows rows;
        thread_local std::vector<Candidate> candidates;
        rows.assign(m_growth->data, m_rows, m_node->predictor);
        rows.prepareFor(m_growth->policy.rules().measure);
        m_growth->policy.search(rows, m_columns, candidates, m_growth->task);
        const Candidate *chosen = m_growth->policy.choose(candidates);
        if (!chosen)
            return std::nullopt;
        // A column with one value here has one in every child.
        const auto varies = [](const Candidate &candidate) { return candidate.verdict != Verdict::OneValue; };
        if (candidates.size() >= m_columns.size() && !std::ranges::all_of(candidates, varies)) {
            m_varyingColumns.reserve(candidates.size());
            for (const Candidate &candidate : candidates)
                if (varies(candidate) && !candidate.found)
                    m_varyingColumns.push_back(candidate.column);
            m_columns = m_varyingColumns;
        }
        return m_growth->policy.realise(rows, *chosen);
    }

    Growth *m_growth;
    Node *m_node;
    std::span<WeightedRow> m_rows;
    std::span<const ColumnIndex> m_columns;
    std::size_t m_depth;
    std::vector<ColumnIndex> m_varyingColumns;
    Division m_division;
    double m_reportedWeight = 0;
};

void reportGrowth(const Tree &tree, const Selection &rows, const StepObserver &observer)
{
    observer(ScopeOpened{Phase::Growing, rows});
    for (const Node &node : tree.nodes()) {
        if (!node.isLeaf() || node.leafReason == LeafReason::NoUsefulSplit)
            observer(SplitsConsidered{node.id});
        if (node.isLeaf()) {
            observer(GrowthStopped{node.id, node.leafReason});
            continue;
        }
        NodeSplit step{node.id, node.test(), {}};
        for (const NodeIndex child : node.children)
            step.children.push_back(tree[child].id);
        observer(std::move(step));
    }
    observer(ScopeClosed());
}

} // namespace

Tree growTree(const Dataset &table, const GrowthPlan &plan, const Task &task, const StepObserver &observer)
{
    const Dataset &data = plan.filled ? *plan.filled : table;
    constexpr std::size_t cellsWorthSharing = 1500;
    data.prepareRanks(task.part(0, 0.1));
    Selection rows = plan.rows;
    sortByRow(rows);
    const std::vector<ColumnIndex> columns = data.schema().predictors();

    const Task growing = task.part(0.1, 1);
    Growth growth{data, *plan.policy, growing, totalWeight(rows)};
    Node &root = *growth.nodes.grow_by(1);
    if (GrowingNode::startNode(growth, root, rows, 0)) {
        GrowingNode visit(growth, root, rows, columns, 0);
        TreeWalk<GrowingNode>::run(visit, cellsWorthSharing / (columns.size() + 1));
    }
    if (rows.empty())
        root.predictor = fitPredictor(data, rows);

    Tree tree(growth.nodes.size(), [&](NodeIndex node) -> Node & { return growth.nodes[node]; });
    tree.numberNodes();
    if (observer)
        reportGrowth(tree, plan.rows, observer);
    return tree;
}

} // namespace coppice
