#pragma once

#include "widgets/tree/tree_folding.h"
#include "widgets/tree/tree_scene.h"

#include <QRectF>

namespace coppice {

/// A node as it is drawn.
struct TreeBox {
    enum class Kind : std::uint8_t { Leaf, Open, Folded, MoreBranches };

    NodeIndex node = noNode; ///< For MoreBranches, the node whose other branches it stands for.
    Kind kind = Kind::Leaf;
    std::uint32_t level = 0;
    std::uint32_t parent = 0; ///< These count in TreeLayout::boxes.
    std::uint32_t firstChild = 0;
    std::uint32_t childCount = 0;
    double centre = 0; ///< Across the direction of growth.
    QRectF card;
    QRectF branchLabel;
};

/// Places the shown nodes in levels, each parent centred on its children and each subtree as close to its
/// neighbour as their outlines allow (Reingold and Tilford). Takes time in line with the nodes shown.
class TreeLayout {
public:
    /// Horizontal trees grow from left to right.
    TreeLayout(const TreeScene &scene, const TreeFolding &folding, Qt::Orientation orientation);

    struct Level {
        std::uint32_t firstBox = 0;
        std::uint32_t endBox = 0;
        double edgeStart = 0; ///< Along the direction of growth: where the level before ends,
        double labelStart = 0;
        double cardStart = 0;
        double end = 0; ///< and where this one does.
    };

    Qt::Orientation orientation() const { return m_orientation; }
    QRectF bounds() const { return m_bounds; }

    /// Level by level, and within a level in order across it.
    const std::vector<TreeBox> &boxes() const { return m_boxes; }
    const std::vector<Level> &levels() const { return m_levels; }
    std::span<const TreeBox> boxesOf(const Level &level) const;
    std::span<const TreeBox> childrenOf(const TreeBox &box) const
    {
        return std::span(m_boxes).subspan(box.firstChild, box.childCount);
    }

    /// The levels that reach into a rectangle, and the boxes of one that may.
    std::span<const Level> levelsIn(const QRectF &area) const;
    std::span<const TreeBox> boxesIn(std::span<const TreeBox> row, const QRectF &area) const;

    /// Null if the node is folded away, or nothing is there.
    const TreeBox *boxOf(NodeIndex node) const;
    const TreeBox *boxAt(QPointF point) const;

    /// The round button that folds and unfolds a box.
    QRectF handleOf(const TreeBox &box) const;

    QPointF pointAt(double along, double across) const
    {
        return m_orientation == Qt::Horizontal ? QPointF(along, across) : QPointF(across, along);
    }
    double along(QPointF point) const { return m_orientation == Qt::Horizontal ? point.x() : point.y(); }
    double across(QPointF point) const { return m_orientation == Qt::Horizontal ? point.y() : point.x(); }

private:
    void collectBoxes(const TreeScene &scene, const TreeFolding &folding);
    void placeAcross();
    void placeAlong();
    double breadthOf(const TreeBox &box) const;

    Qt::Orientation m_orientation;
    std::vector<TreeBox> m_boxes;
    std::vector<Level> m_levels;
    std::vector<std::uint32_t> m_boxOfNode;
    QRectF m_bounds;
};

} // namespace coppice
