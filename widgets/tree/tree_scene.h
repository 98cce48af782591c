#pragma once

#include "core/model/model.h"
#include "core/model/node_look.h"

#include <QFont>
#include <QSizeF>
#include <QString>

#include <memory>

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

/// A tree with its captions. It is immutable, and takes a moment to make for a large tree, so make it in a
/// worker.
class TreeScene {
public:
    static constexpr double cardHeight = 37;
    static constexpr double padding = 7;

    /// The model must be a tree. Sizes are in pixels at a zoom of 1, whatever the font's own size.
    /// With `looks`, it is one moment of a replay, and each node has room for all the ways that it may look.
    TreeScene(std::shared_ptr<const Model> model, const QFont &font, const Task &task = {},
              std::vector<NodeLook> looks = {});

    bool isStaged() const { return !m_looks.empty(); }
    NodeLook lookOf(NodeIndex node) const { return m_looks.empty() ? NodeLook::Usual : m_looks[node]; }
    bool showsLeaf(NodeIndex node) const
    {
        return lookOf(node) == NodeLook::Leaf ||
               (tree()[node].isLeaf() && lookOf(node) != NodeLook::Undecided);
    }

    const Model &model() const { return *m_model; }
    const Tree &tree() const { return *m_model->tree(); }
    const NodeCaption &caption(NodeIndex node) const { return m_captions[node]; }

    const QFont &titleFont() const { return m_titleFont; }
    const QFont &branchFont() const { return m_branchFont; }
    const QFont &detailFont() const { return m_detailFont; }

    /// The nodes whose test, prediction or branch mentions the text, in preorder.
    std::vector<NodeIndex> search(const QString &text) const;

    /// The node's branch and test or prediction in full, for a tooltip or a screen reader.
    QString describe(NodeIndex node) const;

private:
    std::shared_ptr<const Model> m_model;
    QFont m_titleFont;
    QFont m_branchFont;
    QFont m_detailFont;
    std::vector<NodeLook> m_looks;
    std::vector<NodeCaption> m_captions;
};

} // namespace coppice
