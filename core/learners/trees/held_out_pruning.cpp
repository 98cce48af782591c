#include "core/learners/trees/pruning.h"
#include "core/learners/trees/pruning_log.h"
#include "core/learners/trees/tree_walk.h"
#include "core/model/division.h"

namespace coppice {
namespace {

struct HeldOutContext {
    const Dataset &data;
    std::span<Node> nodes;
    const Task &task;
    bool keepsLog;
};

class HeldOutVisit {
public:
    HeldOutVisit(const HeldOutContext &context, NodeIndex node, std::span<WeightedRow> rows,
                 double parentsAnswer)
        : m_context(&context), m_node(&context.nodes[node]), m_rows(rows), m_answer(parentsAnswer)
    {
        if (m_node->weight > 0)
            m_answer = m_node->counts() ? m_node->counts()->majority(weightTolerance)
                                        : predictionOf(m_node->predictor);
    }

    std::size_t rowCount() const { return m_rows.size(); }
    PruningLog takeLog() { return std::move(m_log); }

    std::vector<HeldOutVisit> open()
    {
        m_context->task.checkpoint();
        m_errors = errorsAsLeaf();
        std::vector<HeldOutVisit> children;
        // Without rows a subtree goes whatever is in it, which only a log would want to know.
        if (!m_node->isLeaf() && m_rows.empty() && !m_context->keepsLog)
            m_node->makeLeaf(LeafReason::Pruned);
        if (m_node->isLeaf())
            return children;
        m_division = Division(m_context->data, m_node->test(), m_rows, Division::Shares::OfSplit);
        children.reserve(m_node->children.size());
        for (BranchIndex branch = 0; branch < m_node->children.size(); ++branch)
            children.emplace_back(*m_context, m_node->children[branch], m_division.branch(branch), m_answer);
        return children;
    }

    bool close(std::span<HeldOutVisit> children)
    {
        if (children.empty())
            return false;
        double asSubtree = 0;
        for (HeldOutVisit &child : children) {
            asSubtree += child.m_errors;
            m_log.splice(m_log.end(), child.m_log);
        }
        using enum PruningWeighed::Outcome;
        const bool prunes = m_errors - asSubtree < weightTolerance;
        if (m_context->keepsLog) {
            m_log.push_back({m_node->id, prunes ? MadeLeaf : Kept, m_errors, asSubtree});
            for (const HeldOutVisit &child : children)
                m_log.back().errorsOfBranches.push_back(child.m_errors);
        }
        if (prunes)
            m_node->makeLeaf(LeafReason::Pruned);
        else
            m_errors = asSubtree;
        m_division = {};
        return false;
    }

private:
    double errorsAsLeaf() const
    {
        const auto *spread = std::get_if<Constant>(&m_context->nodes[Tree::root].predictor);
        const RankedColumn &classes = m_context->data.classColumn().ranks();
        return classes.withCodes([&](const auto *codes) {
            double errors = 0;
            for (const WeightedRow &row : m_rows) {
                const double actual = classes.values()[codes[row.row]];
                const double miss = spread ? (actual / 2 - m_answer / 2) / spread->deviation * 2
                                           : static_cast<double>(actual != m_answer);
                errors += row.weight * miss * miss;
            }
            return errors;
        });
    }

    const HeldOutContext *m_context;
    Node *m_node;
    std::span<WeightedRow> m_rows;
    double m_answer;
    double m_errors = 0;
    Division m_division;
    PruningLog m_log;
};

} // namespace

Tree pruneOnHeldOutRows(Tree tree, const Dataset &data, Selection heldOut, const Task &task,
                        const StepObserver &observer)
{
    constexpr std::size_t rowsWorthSharing = 2000;
    const Selection reported = observer ? heldOut : Selection();
    sortByRow(heldOut);
    return std::move(tree).edited([&](std::span<Node> nodes) {
        const HeldOutContext context{data, nodes, task, static_cast<bool>(observer)};
        HeldOutVisit root(context, Tree::root, heldOut, 0);
        TreeWalk<HeldOutVisit>::run(root, rowsWorthSharing);
        reportPruning({Phase::PruningOnHeldOutRows, reported}, root.takeLog(), observer);
    });
}

} // namespace coppice
