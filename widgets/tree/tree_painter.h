#pragma once

#include "widgets/tree/tree_layout.h"

#include <QPalette>

class QPainter;

namespace coppice {

/// What is pointed out on a tree.
struct TreeMarks {
    NodeIndex selected = noNode;
    std::vector<NodeIndex> matches; ///< Ascending.
    std::vector<NodeIndex>
        path; ///< Ascending: the nodes that one row reaches. They are lit in the selection's place.

    /// While one scene gives way to the next: each node's opacity before, and how far the change has come.
    std::vector<double> opacityBefore;
    double change = 1;
};

/// Draws a laid-out tree on any device and any thread.
class TreePainter {
public:
    TreePainter(QPainter &painter, const TreeScene &scene, const TreeLayout &layout, const QPalette &palette,
                const TreeMarks &marks);

    /// Draws what lies in `area` of the layout, through the painter's transform. The smaller that makes
    /// things, the less detail they get.
    void paint(const QRectF &area);

    static double opacityOf(NodeLook look);

    /// Below this zoom, nodes are only coloured marks.
    static constexpr double sketchZoom = 0.3;

private:
    void paintEdges(const TreeLayout::Level &level, const QRectF &area);
    void paintEdge(const TreeBox &parent, const TreeBox &child, const TreeLayout::Level &level,
                   const QRectF &area);
    void paintCard(const TreeBox &box);
    void paintBadge(const TreeBox &box);
    void paintMoreBranches(const TreeBox &box);
    void paintTexts(const QRectF &card, const QString &title, const QString &detail, bool isFaint);
    void paintBranchLabel(const TreeBox &box);
    void paintHandle(const TreeBox &box);
    void paintSketch(const QRectF &area);

    /// The boxes of the level before whose edges to this one may cross the area.
    std::span<const TreeBox> parentsCrossing(const TreeLayout::Level &level, const QRectF &area) const;
    /// Sets the painter's opacity for a box, and says whether anything of it shows.
    bool fadeFor(const TreeBox &box);
    bool leadsToSelection(const TreeBox &box) const;
    bool holdsMatch(const TreeBox &box) const;
    QColor colourOf(NodeIndex node) const;

    QPainter &m_painter;
    const TreeScene &m_scene;
    const Tree &m_tree;
    const TreeLayout &m_layout;
    const QPalette &m_palette;
    const TreeMarks &m_marks;
    double m_zoom;
};

} // namespace coppice
