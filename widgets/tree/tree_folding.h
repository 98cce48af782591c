#pragma once

#include "core/model/tree.h"

#include <functional>

namespace coppice {

/// Which branches of a tree are shown. The tree must outlive it.
class TreeFolding {
public:
    /// Everything is folded into the root.
    explicit TreeFolding(const Tree &tree);

    bool isFolded(NodeIndex node) const
    {
        return m_states[node] == State::Folded && !(*m_tree)[node].isLeaf();
    }

    /// In branch order. A node with very many branches shows only the heaviest until all are asked for.
    std::vector<NodeIndex> shownChildren(NodeIndex node) const;
    bool hidesSomeChildren(NodeIndex node) const { return m_states[node] == State::Heaviest; }

    void fold(NodeIndex node) { m_states[node] = State::Folded; }
    void unfold(NodeIndex node);
    void showAllChildren(NodeIndex node) { m_states[node] = State::Open; }

    /// Shows this many levels of tests, and folds what is below.
    void foldToDepth(std::size_t depth);

    /// More nodes than this cannot be laid out and drawn without holding up the window.
    static constexpr std::size_t mostNodesAtOnce = 50'000;

    /// The greatest depth, up to that wanted, at which no more than those show.
    static std::size_t drawableDepth(const Tree &tree, std::size_t wanted);

    /// Unfolds whatever hides the node.
    void reveal(NodeIndex node);

    /// For a step at this node: all of a small tree, so that nothing moves from step to step, and of a large
    /// one the way to the node and its children.
    void showAround(NodeIndex node);

    /// Unfolds the heaviest nodes first, each only if `fits` accepts the result, until about `nodes` show.
    void unfoldHeaviest(std::size_t nodes, const std::function<bool(const TreeFolding &)> &fits);

    /// A byte for each node, for a project to keep. Bytes for a tree of another size are ignored.
    std::string saved() const;
    void restore(std::string_view saved);

private:
    enum class State : std::uint8_t { Folded, Heaviest, Open };

    const Tree *m_tree;
    std::vector<State> m_states;
};

} // namespace coppice
