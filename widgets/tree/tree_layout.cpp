#include "widgets/tree/tree_layout.h"

#include <algorithm>

namespace coppice {
namespace {

constexpr std::uint32_t noBox = std::numeric_limits<std::uint32_t>::max();
constexpr double handleRadius = 6.5;

/// How far a subtree reaches to each side on each of its levels, deepest first.
struct Outline {
    struct Reach {
        double low;
        double high;
    };

    std::vector<Reach> levels;
    double offset = 0;

    Reach &atDepth(std::size_t depth) { return levels[levels.size() - 1 - depth]; }

    /// Puts `next` beside this outline, takes it in, and returns how far it was moved. The work is in line
    /// with the shallower of the two.
    double append(Outline next, double gap)
    {
        const std::size_t shared = std::min(levels.size(), next.levels.size());
        double shift = shared == 0 ? 0 : std::numeric_limits<double>::lowest();
        for (std::size_t depth = 0; depth < shared; ++depth)
            shift =
                std::max(shift, atDepth(depth).high + offset + gap - (next.atDepth(depth).low + next.offset));
        next.offset += shift;
        if (next.levels.size() > levels.size())
            std::swap(*this, next);
        for (std::size_t depth = 0; depth < shared; ++depth) {
            atDepth(depth).low = std::min(atDepth(depth).low, next.atDepth(depth).low + next.offset - offset);
            atDepth(depth).high =
                std::max(atDepth(depth).high, next.atDepth(depth).high + next.offset - offset);
        }
        return shift;
    }
};

QPointF cornerOf(QSizeF size)
{
    return {size.width(), size.height()};
}

} // namespace

TreeLayout::TreeLayout(const TreeScene &scene, const TreeFolding &folding, Qt::Orientation orientation)
    : m_orientation(orientation), m_boxOfNode(scene.tree().size(), noBox)
{
    collectBoxes(scene, folding);
    placeAcross();
    placeAlong();
}

void TreeLayout::collectBoxes(const TreeScene &scene, const TreeFolding &folding)
{
    using Kind = TreeBox::Kind;
    constexpr QSizeF moreBranchesSize(132, TreeScene::cardHeight);
    const auto addNode = [&](NodeIndex node, std::uint32_t parent, std::uint32_t level) {
        const NodeCaption &caption = scene.caption(node);
        const bool isFolded = folding.isFolded(node);
        const Kind unfolded = scene.tree()[node].isLeaf() ? Kind::Leaf : Kind::Open;
        m_boxOfNode[node] = static_cast<std::uint32_t>(m_boxes.size());
        m_boxes.push_back(
            {.node = node,
             .kind = isFolded ? Kind::Folded : unfolded,
             .level = level,
             .parent = parent,
             .card = {0, 0, isFolded ? caption.foldedWidth : caption.width, TreeScene::cardHeight},
             .branchLabel = {QPointF(), caption.branchSize.expandedTo({0, 0})}});
    };
    addNode(Tree::root, 0, 0);
    for (std::uint32_t index = 0; index < m_boxes.size(); ++index) {
        const TreeBox box = m_boxes[index];
        if (box.level == m_levels.size())
            m_levels.push_back({.firstBox = index});
        m_levels.back().endBox = index + 1;
        const auto firstChild = static_cast<std::uint32_t>(m_boxes.size());
        if (box.kind == Kind::Open) {
            for (const NodeIndex child : folding.shownChildren(box.node))
                addNode(child, index, box.level + 1);
            if (folding.hidesSomeChildren(box.node))
                m_boxes.push_back({.node = box.node,
                                   .kind = Kind::MoreBranches,
                                   .level = box.level + 1,
                                   .parent = index,
                                   .card = {QPointF(), moreBranchesSize}});
        }
        m_boxes[index].firstChild = firstChild;
        m_boxes[index].childCount = static_cast<std::uint32_t>(m_boxes.size()) - firstChild;
    }
}

double TreeLayout::breadthOf(const TreeBox &box) const
{
    return std::max(across(cornerOf(box.card.size())), across(cornerOf(box.branchLabel.size())));
}

void TreeLayout::placeAcross()
{
    const double gap = m_orientation == Qt::Horizontal ? 6 : 12;
    std::vector<Outline> outlines(m_boxes.size());
    for (std::size_t index = m_boxes.size(); index-- > 0;) {
        const TreeBox &box = m_boxes[index];
        Outline &outline = outlines[index];
        const std::span<TreeBox> children = std::span(m_boxes).subspan(box.firstChild, box.childCount);
        for (std::size_t i = 0; i < children.size(); ++i)
            children[i].centre = outline.append(std::move(outlines[box.firstChild + i]), gap);
        const double middle = children.empty() ? 0 : children.back().centre / 2;
        for (TreeBox &child : children)
            child.centre -= middle;
        outline.offset -= middle;
        outline.levels.push_back({-breadthOf(box) / 2 - outline.offset, breadthOf(box) / 2 - outline.offset});
    }
    for (TreeBox &box : std::span(m_boxes).subspan(1))
        box.centre += m_boxes[box.parent].centre;
}

void TreeLayout::placeAlong()
{
    const double edgeLength = m_orientation == Qt::Horizontal ? 26 : 42;
    double position = 0;
    for (Level &level : m_levels) {
        double labelLength = 0;
        double cardLength = 0;
        for (const TreeBox &box : boxesOf(level)) {
            labelLength = std::max(labelLength, along(cornerOf(box.branchLabel.size())));

            cardLength = std::max(cardLength, along(cornerOf(box.card.size())));
        }
        const bool isRoot = level.firstBox == 0;
        level.edgeStart = position;
        level.labelStart = position + (isRoot ? 0 : edgeLength);
        level.cardStart = level.labelStart + labelLength + (isRoot ? 0 : 5);
        level.end = position = level.cardStart + cardLength;
        for (TreeBox &box : std::span(m_boxes).subspan(level.firstBox, level.endBox - level.firstBox)) {
            box.card.moveCenter(pointAt(level.cardStart + along(cornerOf(box.card.size())) / 2, box.centre));
            box.branchLabel.moveCenter(
                pointAt(level.cardStart - 5 - along(cornerOf(box.branchLabel.size())) / 2, box.centre));
            m_bounds |= box.card | box.branchLabel;
        }
    }
    m_bounds.adjust(-2, -2, handleRadius + 2, handleRadius + 5);
}

std::span<const TreeBox> TreeLayout::boxesOf(const Level &level) const
{
    return std::span(m_boxes).subspan(level.firstBox, level.endBox - level.firstBox);
}

std::span<const TreeLayout::Level> TreeLayout::levelsIn(const QRectF &area) const
{
    return {std::ranges::lower_bound(m_levels, along(area.topLeft()) - 2 * handleRadius, {}, &Level::end),
            std::ranges::upper_bound(m_levels, along(area.bottomRight()), {}, &Level::edgeStart)};
}

std::span<const TreeBox> TreeLayout::boxesIn(std::span<const TreeBox> row, const QRectF &area) const
{
    const auto first = std::ranges::partition_point(
        row, [&](const TreeBox &box) { return box.centre + breadthOf(box) / 2 < across(area.topLeft()); });
    const auto end = std::ranges::partition_point(row, [&](const TreeBox &box) {
        return box.centre - breadthOf(box) / 2 <= across(area.bottomRight());
    });
    return {first, std::max(first, end)};
}

const TreeBox *TreeLayout::boxOf(NodeIndex node) const
{
    return node < m_boxOfNode.size() && m_boxOfNode[node] != noBox ? &m_boxes[m_boxOfNode[node]] : nullptr;
}

const TreeBox *TreeLayout::boxAt(QPointF point) const
{
    const QRectF spot(point, point);
    for (const Level &level : levelsIn(spot))
        for (const TreeBox &box : boxesIn(boxesOf(level), spot))
            if (box.card.contains(point) || box.branchLabel.contains(point) || handleOf(box).contains(point))
                return &box;
    return nullptr;
}

QRectF TreeLayout::handleOf(const TreeBox &box) const
{
    if (box.kind != TreeBox::Kind::Open && box.kind != TreeBox::Kind::Folded)
        return {};
    QRectF handle(0, 0, 2 * handleRadius, 2 * handleRadius);
    handle.moveCenter(
        pointAt(along(box.card.bottomRight()) + (m_orientation == Qt::Vertical ? 4 : 0), box.centre));
    return handle;
}

} // namespace coppice
