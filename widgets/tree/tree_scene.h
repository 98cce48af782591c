#pragma once

#include "core/evaluation/tree_trials.h"
#include "core/model/model.h"
#include "core/model/node_look.h"

#include <QFont>
#include <QSizeF>
#include <QString>

#include <memory>
#include <optional>

namespace coppice {

/// What is written on a node and on the branch that leads to it, and the room that takes.
struct NodeCaption {
    QString branch;
    QString title;  ///< The column that is tested, or the prediction.
    QString detail; ///< The rows, and a leaf's errors.
    QString foldedDetail;
    QSizeF branchSize;
    double width = 0;
    double foldedWidth = 0;
};

/// What is shown on a tree's nodes besides, or instead of, its training rows.
struct TreeOverlay {
    std::optional<NodeTests> tests;
    std::vector<double> survival; ///< Of each node's split, when the rows are drawn again.
};

/// A tree with its captions. It is immutable, and takes a moment to make for a large tree, so make it in a
/// worker.
class TreeScene {
public:
    static constexpr double cardHeight = 37;
    static constexpr double padding = 7;

    /// The model must be a tree, or an alternating one. Sizes are in pixels at a zoom of 1, whatever the
    /// font's own size. With `looks`, it is one moment of a replay, and each node has room for all the ways
    /// that it may look.
    TreeScene(std::shared_ptr<const Model> model, const QFont &font, const Task &task = {},
              std::vector<NodeLook> looks = {}, const TreeOverlay &overlay = {});

    static bool canDraw(const Model &model)
    {
        return model.tree() != nullptr || model.as<AlternatingTree>() != nullptr;
    }

    bool isStaged() const { return !m_looks.empty(); }
    NodeLook lookOf(NodeIndex node) const { return m_looks.empty() ? NodeLook::Usual : m_looks[node]; }
    bool showsLeaf(NodeIndex node) const
    {
        return lookOf(node) == NodeLook::Leaf ||
               (tree()[node].isLeaf() && lookOf(node) != NodeLook::Undecided);
    }

    const Model &model() const { return *m_model; }
    /// What is drawn, which has the model's own nodes unless that is an alternating tree.
    const Tree &tree() const { return m_drawn ? *m_drawn : *m_model->tree(); }
    /// Whether it is a prediction node of an alternating tree.
    bool holdsValue(NodeIndex node) const
    {
        return m_model->tree() == nullptr && tree().depthOf(node) % 2 == 0;
    }
    /// The class or the number that colours a leaf or a value; missing for none.
    double answerAt(NodeIndex node) const;
    /// Ascending: the leaves that fail on the test rows, or the splits that mostly do not survive.
    const std::vector<NodeIndex> &flagged() const { return m_flagged; }
    const NodeCaption &caption(NodeIndex node) const { return m_captions[node]; }

    const QFont &titleFont() const { return m_titleFont; }
    const QFont &branchFont() const { return m_branchFont; }
    const QFont &detailFont() const { return m_detailFont; }

    /// The nodes whose test, prediction or branch mentions the text, in preorder.
    std::vector<NodeIndex> search(const QString &text) const;

    /// The node's branch and test or prediction in full, for a tooltip or a screen reader.
    QString describe(NodeIndex node) const;

private:
    QString titleOf(NodeIndex node, bool asLeaf) const;
    QString detailOf(NodeIndex node, bool asLeaf, const TreeOverlay &overlay) const;
    std::string branchOf(NodeIndex node) const;

    std::shared_ptr<const Model> m_model;
    std::optional<Tree> m_drawn;
    std::vector<NodeIndex> m_flagged;
    QFont m_titleFont;
    QFont m_branchFont;
    QFont m_detailFont;
    std::vector<NodeLook> m_looks;
    std::vector<NodeCaption> m_captions;
};

} // namespace coppice
