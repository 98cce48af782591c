#include "core/classroom/replay.h"

#include "core/model/division.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <numeric>

namespace coppice {
namespace {

NodeIndex indexOf(NodeId id)
{
    return static_cast<NodeIndex>(id);
}

/// Carries out a tree's steps on the grown tree.
class TreeReplayer {
public:
    explicit TreeReplayer(const Tree &grown)
        : m_grown(grown),
          m_nodes(grown.nodes()),
          m_looks(grown.size(), NodeLook::Hidden),
          m_grownOfId(grown.size())
    {
        m_looks[Tree::root] = NodeLook::Undecided;
        std::iota(m_grownOfId.begin(), m_grownOfId.end(), 0);
    }

    void operator()(const NodeSplit &step)
    {
        m_looks[indexOf(step.node)] = NodeLook::Usual;
        for (const NodeId child : step.children)
            m_looks[indexOf(child)] = NodeLook::Undecided;
    }

    void operator()(const GrowthStopped &step) { m_looks[indexOf(step.node)] = NodeLook::Usual; }

    void operator()(const PruningWeighed &step)
    {
        Node &node = m_nodes[indexOf(step.node)];
        NodeIndex &shown = m_grownOfId[indexOf(step.node)];
        if (step.outcome == PruningWeighed::Outcome::MadeLeaf) {
            ghost(shown, m_grown.subtreeEnd(shown));
            m_looks[shown] = NodeLook::Leaf;
            node.makeLeaf(LeafReason::Pruned);
        } else if (step.outcome == PruningWeighed::Outcome::BranchRaised) {
            const NodeIndex child = node.children[step.branch];
            ghost(shown, m_grownOfId[child]);
            ghost(m_grown.subtreeEnd(m_grownOfId[child]), m_grown.subtreeEnd(shown));
            shown = m_grownOfId[child];
            node.split = m_nodes[child].split;
            node.children = m_nodes[child].children;
            m_hasRaised = true;
        }
    }

    void operator()(const auto &) const {}

    TreeState finish(const Dataset &data, const Selection &rows, const Task &task) &&
    {
        for (NodeIndex node = 0; node < m_nodes.size(); ++node)
            if (m_looks[node] == NodeLook::Undecided)
                m_nodes[node].makeLeaf(LeafReason::Unexplored);
        TreeState state{m_grown, std::move(m_looks), Tree(std::move(m_nodes)), std::move(m_grownOfId)};
        if (!m_hasRaised)
            return state;
        state.live = recounted(std::move(state.live), data, rows, task);
        state.grown = std::move(state.grown).edited([&](std::span<Node> nodes) {
            for (const Node &node : state.live.nodes()) {
                nodes[state.grownOfId[indexOf(node.id)]].weight = node.weight;
                nodes[state.grownOfId[indexOf(node.id)]].predictor = node.predictor;
            }
        });
        return state;
    }

private:
    void ghost(NodeIndex first, NodeIndex end)
    {
        std::fill(m_looks.begin() + first, m_looks.begin() + end, NodeLook::Ghost);
    }

    const Tree &m_grown;
    std::vector<Node> m_nodes;
    std::vector<NodeLook> m_looks;
    std::vector<NodeIndex> m_grownOfId;
    bool m_hasRaised = false;
};

Cue cueOfScope(Phase phase)
{
    switch (phase) {
    case Phase::Growing:
        return Cue::Grow;
    case Phase::Collapsing:
        return Cue::Collapse;
    case Phase::Covering:
    case Phase::Testing:
    case Phase::Rounds:
    case Phase::Feeding:
        return Cue::Cover;
    case Phase::Counting:
        return Cue::Count;
    default:
        return Cue::Prune;
    }
}

} // namespace

Recording record(const LearnerSpec &spec, const Dataset &data, const Task &task)
{
    Recording recording{.spec = spec, .source = data};
    recording.model = std::make_shared<const Model>(spec.train(
        data, allRows(data), task, [&](Step step) { recording.steps.push_back(std::move(step)); }));
    recording.table = spec.trainingTable(data, task.silent());
    return recording;
}

Replay::Replay(Recording recording, const Task &task) : m_recording(std::move(recording))
{
    const std::deque<Step> &steps = m_recording.steps;
    std::size_t scope = 0;
    for (std::size_t step = 0; step < steps.size(); ++step) {
        const bool opens = std::holds_alternative<ScopeOpened>(steps[step]);
        scope = opens ? step : scope;
        const bool isEmptyScope = opens && step > 0 && std::holds_alternative<ScopeClosed>(steps[step + 1]);
        if (!isEmptyScope && !std::holds_alternative<ScopeClosed>(steps[step]))
            m_moments.push_back({step, scope});
    }
    if (scopeAt(0).phase == Phase::Growing)
        regrow(task);
}

void Replay::regrow(const Task &task)
{
    std::vector<Node> nodes;
    for (const Step &step : m_recording.steps) {
        if (const auto *stopped = std::get_if<GrowthStopped>(&step))
            nodes.push_back({.id = stopped->node, .leafReason = stopped->reason});
        if (const auto *split = std::get_if<NodeSplit>(&step)) {
            nodes.push_back({.id = split->node, .split = split->split});
            std::ranges::transform(split->children, std::back_inserter(nodes.back().children), indexOf);
        }
    }
    m_growingRows = scopeAt(0).rows;
    sortByRow(m_growingRows);
    m_grown = recounted(Tree(std::move(nodes)), data(), m_growingRows, task);
}

const ScopeOpened &Replay::scopeAt(std::size_t moment) const
{
    return std::get<ScopeOpened>(m_recording.steps[m_moments[std::min(moment, m_moments.size() - 1)].scope]);
}

Cue Replay::cueAt(std::size_t moment) const
{
    using enum Cue;
    // In the order of Step's alternatives.
    constexpr std::array<Cue, std::variant_size_v<Step>> cues{
        Grow,      Finish,  Remark,     Consider,         Split,   Stop,   Weigh,
        StartRule, AddTerm, Shorten,    BuildPartialTree, AddRule, Revise, Remove,
        Reorder,   Close,   CountLevel, Associate,        Feed};
    if (!stepAt(moment))
        return Finish;
    const Phase phase = scopeAt(moment).phase;
    if (phase == Phase::Growing && stepAs<Remarked>(moment) != nullptr)
        return Refit;
    return stepAs<ScopeOpened>(moment) || phase == Phase::Collapsing ? cueOfScope(phase)
                                                                     : cues.at(stepAt(moment)->index());
}

std::optional<NodeId> Replay::nodeAt(std::size_t moment) const
{
    if (!stepAt(moment))
        return std::nullopt;
    return std::visit(
        [](const auto &step) -> std::optional<NodeId> {
            if constexpr (requires { step.node; })
                return step.node;
            else
                return std::nullopt;
        },
        *stepAt(moment));
}

bool Replay::isAboutTree(std::size_t moment) const
{
    return m_grown &&
           (stepAt(moment) ? scopeAt(moment).phase < Phase::Covering : m_recording.model->tree() != nullptr);
}

std::size_t Replay::endOfPhase(std::size_t moment) const
{
    std::size_t end = std::min(moment + 1, size() - 1);
    while (end + 1 < m_moments.size() && m_moments[end + 1].scope == m_moments[end].scope)
        ++end;
    return end;
}

std::size_t Replay::endOfPart(std::size_t moment) const
{
    const std::size_t last = endOfPhase(moment);
    std::size_t end = std::min(moment + 1, last);
    const std::optional<NodeId> next = nodeAt(end);
    if (!next || !m_grown) {
        while (end < last && cueAt(end) >= Cue::BuildPartialTree && cueAt(end) <= Cue::Shorten)
            ++end;
        return end;
    }
    // Pruning works upwards, so there the subtree in hand is that of the next node's parent.
    NodeIndex top = indexOf(*next);
    if (stepAs<PruningWeighed>(end) && top != Tree::root)
        top = (*m_grown)[top].parent;
    else if (const std::optional<NodeId> own = nodeAt(moment);
             own && top >= indexOf(*own) && top < m_grown->subtreeEnd(indexOf(*own)))
        top = indexOf(*own);
    const auto isWithin = [&](std::optional<NodeId> node) {
        return node && indexOf(*node) >= top && indexOf(*node) < m_grown->subtreeEnd(top);
    };
    while (end < last && isWithin(nodeAt(end + 1)))
        ++end;
    return end;
}

TreeState Replay::treeAt(std::size_t moment, const Task &task) const
{
    if (!m_grown)
        throw std::logic_error("This learner grows no tree.");
    TreeReplayer replayer(*m_grown);
    for (std::size_t done = 0; done <= moment && done < m_moments.size(); ++done)
        std::visit(replayer, *stepAt(done));
    return std::move(replayer).finish(data(), m_growingRows, task);
}

RuleList Replay::rulesAt(std::size_t moment) const
{
    RuleList list;
    for (std::size_t done = 0; done <= moment && done < m_moments.size(); ++done)
        applyStep(list, *stepAt(done));
    return list;
}

} // namespace coppice
