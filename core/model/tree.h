#pragma once

#include "core/model/formula.h"
#include "core/model/predictor.h"
#include "core/model/split.h"

#include <array>
#include <functional>
#include <limits>
#include <memory>
#include <optional>
#include <span>
#include <vector>

namespace coppice {

/// A node's position in its Tree, which changes when the tree does, and its identity, which does not.
using NodeIndex = std::uint32_t;
enum class NodeId : std::uint32_t {};
inline constexpr NodeIndex noNode = std::numeric_limits<NodeIndex>::max();

enum class Origin : std::uint8_t { Learner, User };

/// Why a node has no split.
enum class LeafReason : std::uint8_t {
    None,
    NoRows,
    Pure,
    TooFewRows,
    NoUsefulSplit,
    DepthLimit,
    Collapsed,
    Pruned,
    Raised,
    Unexplored,
    LittleSpread,
    Backfitted
};

/// What the user has written on a node. Few nodes have any, so it takes little room when it is empty.
class Annotation {
public:
    Annotation() = default;
    Annotation(std::string name, std::string note)
        : m_texts(std::make_shared<const Texts>(Texts{std::move(name), std::move(note)}))
    {
    }

    std::string_view name() const { return m_texts ? m_texts->front() : std::string_view(); }
    std::string_view note() const { return m_texts ? m_texts->back() : std::string_view(); }
    bool operator==(const Annotation &other) const
    {
        return name() == other.name() && note() == other.note();
    }

private:
    using Texts = std::array<std::string, 2>;
    std::shared_ptr<const Texts> m_texts;
};

struct Node {
    NodeId id{};
    NodeIndex parent = noNode; ///< Filled in by the Tree.
    double weight = 0;         ///< Of the training rows that came here.
    Predictor predictor;
    std::optional<Split> split;
    std::vector<NodeIndex> children; ///< One for each branch of the split.
    LeafReason leafReason = LeafReason::None;
    Origin origin = Origin::Learner;
    bool locked = false;
    std::optional<LabelIndex> conclusion; ///< The class that the user has given a leaf.
    Annotation annotation;
    Shared<LeafModel> formula; ///< Answers in the predictor's place, unless the user has given a class.

    /// No learner may change it.
    bool isProtected() const { return locked || conclusion || (origin == Origin::User && !isLeaf()); }

    bool isLeaf() const { return children.empty(); }

    /// The split of a node that is known not to be a leaf.
    const Split &test() const;

    /// Takes the weight and the predictor from these rows; with none, the parent will answer.
    void fit(const Dataset &data, RowSpan rows);
    void makeLeaf(LeafReason reason);

    /// The class counts of the training rows that came here, if there were any and the class is nominal.
    const ClassCounts *counts() const { return weight > 0 ? std::get_if<ClassCounts>(&predictor) : nullptr; }
    double errors() const { return counts() ? counts()->errorsOf(conclusion) : 0; }

    bool operator==(const Node &) const = default;
};

/// Every tree, whoever made it. Nodes lie in preorder, so a loop meets parents first and a backward loop
/// children first: nothing needs to recurse, however deep the tree.
class Tree {
public:
    static constexpr NodeIndex root = 0;

    /// Keeps the nodes that can be reached from the first, which may come in any order.
    explicit Tree(std::vector<Node> nodes, Estimate estimate = Estimate::Frequencies);

    /// The same for nodes that lie elsewhere, and that it may move from.
    Tree(std::size_t count, const std::function<Node &(NodeIndex)> &nodeAt);

    const std::vector<Node> &nodes() const { return m_nodes; }
    const Node &operator[](NodeIndex node) const { return m_nodes[node]; }
    NodeIndex size() const { return static_cast<NodeIndex>(m_nodes.size()); }
    Estimate estimate() const { return m_estimate; }

    void setEstimate(Estimate estimate) { m_estimate = estimate; }

    /// Gives each node its position as its id, for a tree that has only just been grown.
    void numberNodes();

    /// The tree that is left after `edit` has changed the nodes in any way.
    template <std::invocable<std::span<Node>> Edit>
    Tree edited(const Edit &edit) &&
    {
        edit(std::span(m_nodes));
        return Tree(std::move(m_nodes), m_estimate);
    }

    /// Empty leaves count too.
    std::size_t leafCount(NodeIndex node = root) const { return m_subtrees[node].leaves; }

    /// The subtree is the nodes from `node` up to, but not including, this.
    NodeIndex subtreeEnd(NodeIndex node) const { return node + m_subtrees[node].nodes; }
    std::size_t depthOf(NodeIndex node) const { return m_subtrees[node].depth; }
    std::size_t height() const;

    /// noNode if it is not in the tree.
    NodeIndex find(NodeId id) const;

    /// From the root down to the node, both included.
    std::vector<NodeIndex> pathTo(NodeIndex node) const;

    /// Which of its parent's branches leads to a node other than the root, and that branch's condition.
    BranchIndex branchTo(NodeIndex node) const;
    const Condition &conditionOf(NodeIndex node) const;

    /// The node itself, or for one that asks its parent, the one that answers.
    const Node &answererOf(NodeIndex node) const;
    const Predictor &predictorAt(NodeIndex node) const { return answererOf(node).predictor; }

    /// What the node would predict as a leaf: a class's index, a number, or missing for no answer.
    double answerAt(NodeIndex node) const;

    /// Fills in a probability for each class, all zero if there is no answer; or the one number. All of the
    /// row must come to the node that it starts from.
    void predict(const Dataset &data, RowIndex row, std::span<double> answer, NodeIndex from = root) const;

    bool operator==(const Tree &) const = default;

private:
    struct Subtree {
        NodeIndex nodes = 1;
        NodeIndex leaves = 0;
        NodeIndex depth = 0;

        bool operator==(const Subtree &) const = default;
    };

    template <class NodeAt>
    std::vector<NodeIndex> linkInPreorder(std::size_t count, const NodeAt &nodeAt);

    std::vector<Node> m_nodes;
    std::vector<Subtree> m_subtrees;
    Estimate m_estimate = Estimate::Frequencies;
};

} // namespace coppice
