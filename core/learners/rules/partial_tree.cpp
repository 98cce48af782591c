#include "core/learners/rules/partial_tree.h"

#include "core/learners/rules/covering_loop.h"
#include "core/model/division.h"

#include <algorithm>
#include <utility>

namespace coppice {
namespace {

/// `removed` are among the rows, and in their order.
void removeInOrder(Selection &rows, RowSpan removed)
{
    auto kept = rows.begin();
    auto rest = rows.begin();
    for (const WeightedRow &row : removed) {
        const auto found = std::ranges::find(rest, rows.end(), row.row, &WeightedRow::row);
        kept = kept == rest ? found : std::copy(rest, found, kept);
        rest = found + 1;
    }
    rows.erase(kept, rest);
}

} // namespace

PartialTree::PartialTree(const Dataset &data, const SplitPolicy &policy, Pruning pruning, double confidence,
                         double leastWeight, Task task)
    : m_data(data),
      m_policy(policy),
      m_pruning(pruning),
      m_estimate(confidence),
      m_leastWeight(leastWeight),
      m_task(std::move(task)),
      m_columns(data.schema().predictors())
{
}

Rule PartialTree::nextRule(const Selection &rows, const Selection &heldOut)
{
    if (m_pool.empty() || !removeLastRule()) {
        m_pool.clear();
        m_vacant.clear();
        addNode(rows, heldOut, 0);
    }
    open(m_pool.front());
    for (std::vector<Branching *> stack{&m_pool.front()}; !stack.empty();) {
        Branching *next = nextToExpand(*stack.back());
        if (!next) {
            close(*stack.back());
            stack.pop_back();
        } else if (!next->isUpToDate) {
            open(*next);
            stack.push_back(next);
        }
    }

    Rule rule;
    for (const NodeIndex index : chosenPath()) {
        const Branching &step = m_pool[index];
        if (step.endsAsLeaf) {
            rule.weight = step.node.weight;
            rule.predictor = step.node.predictor;
        } else {
            rule.terms.push_back(
                {step.node.test().branches()[step.chosen], step.node.test().shares()[step.chosen]});
        }
    }
    return rule;
}

std::vector<NodeIndex> PartialTree::chosenPath() const
{
    std::vector<NodeIndex> path{0};
    while (!m_pool[path.back()].endsAsLeaf)
        path.push_back(m_pool[path.back()].node.children[m_pool[path.back()].chosen]);
    return path;
}

NodeIndex PartialTree::addNode(RowSpan rows, RowSpan heldOut, LabelIndex parentsAnswer)
{
    if (m_vacant.empty()) {
        m_vacant.push_back(static_cast<NodeIndex>(m_pool.size()));
        m_pool.emplace_back();
    }
    const NodeIndex index = m_vacant.back();
    m_vacant.pop_back();
    m_pool[index] = {.rows = {rows.begin(), rows.end()}, .heldOut = {heldOut.begin(), heldOut.end()}};
    m_pool[index].node.fit(m_data, rows);
    fit(m_pool[index], parentsAnswer);
    return index;
}

void PartialTree::fit(Branching &branching, LabelIndex parentsAnswer) const
{
    const ClassCounts *counts = branching.node.counts();
    branching.entropy = counts ? entropy(counts->weights()) : 0;
    branching.answer = counts ? counts->majority(weightTolerance) : parentsAnswer;
}

void PartialTree::dropChildren(Branching &branching)
{
    for (std::vector<NodeIndex> dropped = std::exchange(branching.node.children, {}); !dropped.empty();) {
        const NodeIndex index = dropped.back();
        dropped.pop_back();
        dropped.insert(dropped.end(), m_pool[index].node.children.begin(), m_pool[index].node.children.end());
        m_pool[index] = {};
        m_vacant.push_back(index);
    }
    branching.node.split.reset();
}

/// Fails if the rule's rows could have left any node but those on its path.
bool PartialTree::removeLastRule()
{
    const std::vector<NodeIndex> path = chosenPath();
    const auto isEntangled = [&](NodeIndex index) {
        return m_pool[index].dividesRows && !m_pool[index].endsAsLeaf;
    };
    if (m_pruning == Pruning::OnHeldOutRows || std::ranges::any_of(path, isEntangled))
        return false;
    const Selection removed = m_pool[path.back()].rows;
    for (const NodeIndex index : path) {
        Branching &branching = m_pool[index];
        removeInOrder(branching.rows, removed);
        if (branching.rows.empty())
            branching.laidOut.reset();
        if (branching.laidOut) {
            branching.laidOut->remove(removed);
            std::vector<double> weights = branching.node.counts()->weights();
            for (const WeightedRow &row : removed)
                --weights[static_cast<LabelIndex>(m_data.classColumn()[row.row])];
            branching.node.predictor = ClassCounts(std::move(weights));
            branching.node.weight = branching.laidOut->weight();
        } else {
            branching.node.fit(m_data, branching.rows);
        }
        fit(branching, 0);
        branching.isUpToDate = false;
    }
    dropChildren(m_pool[path.back()]);
    return true;
}

std::optional<Split> PartialTree::chooseSplit(Branching &branching)
{
    constexpr std::size_t rowsWorthKeeping = 200;
    m_task.checkpoint();
    branching.node.leafReason =
        branching.rows.empty() ? LeafReason::NoRows : m_policy.reasonToStop(branching.node, 0);
    if (branching.node.leafReason != LeafReason::None)
        return std::nullopt;
    if (!branching.laidOut) {
        m_scratch.assign(m_data, branching.rows, branching.node.predictor);
        if (m_scratch.size() >= rowsWorthKeeping && m_scratch.hasUnitWeights()) {
            branching.laidOut = std::make_unique<NodeRows>(std::exchange(m_scratch, {}));
            branching.laidOut->keepCounts();
        }
    }
    const NodeRows &rows = branching.laidOut ? *branching.laidOut : m_scratch;
    m_policy.search(rows, m_columns, m_candidates, m_task);
    if (const Candidate *chosen = m_policy.choose(m_candidates))
        return m_policy.realise(rows, *chosen);
    branching.node.leafReason = LeafReason::NoUsefulSplit;
    return std::nullopt;
}

void PartialTree::open(Branching &branching)
{
    std::optional<Split> split = chooseSplit(branching);
    Node &node = branching.node;
    if (split && node.split && split->branches() == node.split->branches()) {
        std::vector<double> shares;
        for (const NodeIndex child : node.children) {
            shares.push_back(m_pool[child].node.weight / node.weight);
            m_pool[child].isExpanded = false;
        }
        node.split->setShares(std::move(shares));
        return;
    }
    dropChildren(branching);
    if (split)
        divide(branching, std::move(*split));
}

void PartialTree::divide(Branching &branching, Split split)
{
    Selection rows = branching.rows;
    Selection heldOut = branching.heldOut;
    const Division growing(m_data, split, rows, Division::Shares::OfRows);
    split.setShares(growing.shares());
    const Division pruning(m_data, split, heldOut, Division::Shares::OfSplit);
    branching.dividesRows = growing.dividedAny();
    for (BranchIndex branch = 0; branch < split.branchCount(); ++branch)
        branching.node.children.push_back(
            addNode(growing.branch(branch), pruning.branch(branch), branching.answer));
    branching.node.split = std::move(split);
}

/// Null once one branch has come back as a subtree, or none is left.
PartialTree::Branching *PartialTree::nextToExpand(const Branching &branching)
{
    Branching *purest = nullptr;
    for (const NodeIndex index : branching.node.children) {
        Branching &child = m_pool[index];
        if (child.isExpanded && !child.endsAsLeaf)
            return nullptr;
        if (child.isExpanded || m_leastWeight - child.node.weight > weightTolerance ||
            (purest && purest->entropy < weightTolerance))
            continue;
        if (!purest || child.entropy < weightTolerance || purest->entropy - child.entropy > weightTolerance)
            purest = &child;
    }
    if (purest)
        purest->isExpanded = true;
    return purest;
}

double PartialTree::errorsOf(const Branching &branching) const
{
    if (m_pruning == Pruning::Pessimistic)
        return branching.node.counts() ? m_estimate.ofLeaf(branching.node.counts()->weights()) : 0;
    return coverageOf(m_data, branching.heldOut, {.target = branching.answer}).negative();
}

void PartialTree::close(Branching &branching)
{
    branching.isUpToDate = true;
    branching.chosen = noBranch;
    bool hasOnlyLeaves = true;
    for (BranchIndex branch = 0; branch < branching.node.children.size(); ++branch) {
        const Branching &child = m_pool[branching.node.children[branch]];
        if (!child.isExpanded)
            continue;
        hasOnlyLeaves = hasOnlyLeaves && child.endsAsLeaf;
        if (child.leafWeight > 0 &&
            (branching.chosen == noBranch || child.leafWeight - branching.leafWeight > weightTolerance)) {
            branching.chosen = branch;
            branching.leafWeight = child.leafWeight;
        }
    }
    branching.endsAsLeaf = branching.chosen == noBranch;
    if (!branching.endsAsLeaf && hasOnlyLeaves && m_pruning != Pruning::None) {
        double asSubtree = 0;
        for (const NodeIndex child : branching.node.children)
            asSubtree += errorsOf(m_pool[child]);
        branching.endsAsLeaf =
            errorsOf(branching) - (asSubtree + (m_pruning == Pruning::Pessimistic ? 0.1 : 0)) <
            weightTolerance;
    }
    if (branching.endsAsLeaf)
        branching.leafWeight = branching.node.weight;
}

std::pair<Tree, NodeIndex> PartialTree::snapshot() const
{
    const NodeIndex chosenLeaf = chosenPath().back();
    std::vector<Node> nodes{m_pool.front().node};
    std::vector<NodeIndex> sources{0};
    for (NodeIndex next = 0; next < nodes.size(); ++next) {
        const Branching &source = m_pool[sources[next]];
        nodes[next].id = static_cast<NodeId>(sources[next]);
        if (next > 0 && !source.isExpanded)
            nodes[next].makeLeaf(LeafReason::Unexplored);
        else if (source.endsAsLeaf && source.node.split)
            nodes[next].makeLeaf(LeafReason::Pruned);
        for (std::size_t branch = 0; branch < nodes[next].children.size(); ++branch) {
            sources.push_back(
                std::exchange(nodes[next].children[branch], static_cast<NodeIndex>(nodes.size())));
            nodes.push_back(m_pool[sources.back()].node);
        }
    }
    Tree tree(std::move(nodes));
    const NodeIndex leaf = tree.find(static_cast<NodeId>(chosenLeaf));
    tree.numberNodes();
    return {std::move(tree), leaf};
}

} // namespace coppice
