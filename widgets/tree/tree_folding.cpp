#include "widgets/tree/tree_folding.h"

#include <queue>

#include <algorithm>
#include <numeric>

namespace coppice {
namespace {

constexpr std::size_t manyBranches = 12;
constexpr std::size_t heaviestShown = 8;

} // namespace

TreeFolding::TreeFolding(const Tree &tree) : m_tree(&tree), m_states(tree.size(), State::Folded) {}

std::vector<NodeIndex> TreeFolding::shownChildren(NodeIndex node) const
{
    if (m_states[node] == State::Folded)
        return {};
    std::vector<NodeIndex> children = (*m_tree)[node].children;
    if (m_states[node] == State::Heaviest) {
        std::ranges::nth_element(children, children.begin() + heaviestShown, {}, [this](NodeIndex child) {
            return std::pair(-(*m_tree)[child].weight, child);
        });
        children.resize(heaviestShown);
        std::ranges::sort(children);
    }
    return children;
}

void TreeFolding::unfold(NodeIndex node)
{
    m_states[node] = (*m_tree)[node].children.size() > manyBranches ? State::Heaviest : State::Open;
}

void TreeFolding::foldToDepth(std::size_t depth)
{
    for (NodeIndex node = 0; node < m_tree->size(); ++node)
        m_states[node] = m_tree->depthOf(node) < depth ? State::Open : State::Folded;
}

std::size_t TreeFolding::drawableDepth(const Tree &tree, std::size_t wanted)
{
    std::vector<std::size_t> nodesDownTo(tree.height() + 1);
    for (NodeIndex node = 0; node < tree.size(); ++node)
        ++nodesDownTo[tree.depthOf(node)];
    std::partial_sum(nodesDownTo.begin(), nodesDownTo.end(), nodesDownTo.begin());
    const auto levels = std::ranges::upper_bound(nodesDownTo, mostNodesAtOnce) - nodesDownTo.begin();
    return std::min<std::size_t>(wanted, std::max<std::ptrdiff_t>(levels - 1, 1));
}

void TreeFolding::reveal(NodeIndex node)
{
    for (; node != Tree::root; node = (*m_tree)[node].parent) {
        const NodeIndex parent = (*m_tree)[node].parent;
        if (m_states[parent] == State::Folded)
            unfold(parent);
        if (m_states[parent] == State::Heaviest && !std::ranges::binary_search(shownChildren(parent), node))
            showAllChildren(parent);
    }
}

void TreeFolding::showAround(NodeIndex node)
{
    constexpr NodeIndex mostShownWhole = 48;
    foldToDepth(m_tree->size() <= mostShownWhole ? m_tree->size() : 0);
    reveal(node);
    if (isFolded(node))
        unfold(node);
}

std::string TreeFolding::saved() const
{
    std::string bytes(m_states.size(), '\0');
    std::ranges::transform(m_states, bytes.begin(),
                           [](State state) { return static_cast<char>('0' + static_cast<int>(state)); });
    return bytes;
}

void TreeFolding::restore(std::string_view saved)
{
    for (NodeIndex node = 0; saved.size() == m_states.size() && node < saved.size(); ++node) {
        m_states[node] = saved[node] == '0' ? State::Folded : State::Open;
        if (saved[node] == '1')
            unfold(node);
    }
}

void TreeFolding::unfoldHeaviest(std::size_t nodes, const std::function<bool(const TreeFolding &)> &fits)
{
    std::priority_queue<std::pair<double, NodeIndex>> candidates;
    candidates.emplace(0, Tree::root);
    for (std::size_t shown = 1; shown < nodes && !candidates.empty();) {
        const NodeIndex node = candidates.top().second;
        candidates.pop();
        unfold(node);
        if (node != Tree::root && !fits(*this)) {
            fold(node);
            continue;
        }
        for (const NodeIndex child : shownChildren(node)) {
            ++shown;
            if (!(*m_tree)[child].isLeaf())
                candidates.emplace((*m_tree)[child].weight, child);
        }
    }
}

} // namespace coppice
