#include "widgets/tree/tree_painter.h"

#include "widgets/common/class_bar.h"
#include "widgets/common/labels.h"
#include "widgets/common/theme.h"

#include <QCoreApplication>
#include <QPainter>
#include <QPainterPath>

namespace coppice {
namespace {

using BoxKind = TreeBox::Kind;

constexpr double textZoom = 0.45;
constexpr double cornerRadius = 5;
constexpr QColor matchColour(0xF2, 0xB7, 0x05);

} // namespace

TreePainter::TreePainter(QPainter &painter, const TreeScene &scene, const TreeLayout &layout,
                         const QPalette &palette, const TreeMarks &marks)
    : m_painter(painter),
      m_scene(scene),
      m_tree(scene.tree()),
      m_layout(layout),
      m_palette(palette),
      m_marks(marks),
      m_zoom(std::min(painter.transform().m11(), painter.transform().m22()))
{
}

void TreePainter::paint(const QRectF &area)
{
    if (m_zoom < sketchZoom) {
        paintSketch(area);
        return;
    }
    m_painter.setRenderHint(QPainter::Antialiasing);
    for (const TreeLayout::Level &level : m_layout.levelsIn(area))
        paintEdges(level, area);
    for (const TreeLayout::Level &level : m_layout.levelsIn(area)) {
        for (const TreeBox &box : m_layout.boxesIn(m_layout.boxesOf(level), area.adjusted(-8, -8, 8, 8))) {
            if (!fadeFor(box))
                continue;
            if (box.kind == BoxKind::MoreBranches) {
                paintMoreBranches(box);
                continue;
            }
            paintCard(box);
            if (m_zoom >= textZoom) {
                paintBranchLabel(box);
                paintHandle(box);
                paintBadge(box);
            }
        }
    }
    m_painter.setOpacity(1);
}

double TreePainter::opacityOf(NodeLook look)
{
    if (look == NodeLook::Hidden)
        return 0;
    return look == NodeLook::Ghost ? 0.3 : 1;
}

bool TreePainter::fadeFor(const TreeBox &box)
{
    const NodeIndex node = box.kind == BoxKind::MoreBranches ? m_tree[box.node].children.front() : box.node;
    const double now = opacityOf(m_scene.lookOf(node));
    const double opacity = node < m_marks.opacityBefore.size()
                               ? std::lerp(m_marks.opacityBefore[node], now, m_marks.change)
                               : now;
    m_painter.setOpacity(opacity);
    return opacity > 0;
}

std::span<const TreeBox> TreePainter::parentsCrossing(const TreeLayout::Level &level,
                                                      const QRectF &area) const
{
    if (level.firstBox == 0)
        return {};
    // Edges do not cross, so only the parents of the boxes in the area, and of the next on each side, count.
    const std::span<const TreeBox> row = m_layout.boxesOf(level);
    const std::span<const TreeBox> inside = m_layout.boxesIn(row, area);
    const TreeBox &first = inside.data() == row.data() ? row.front() : *std::prev(inside.begin());
    const TreeBox &last = *std::min(inside.data() + inside.size(), &row.back());
    return std::span(m_layout.boxes()).subspan(first.parent, last.parent - first.parent + 1);
}

void TreePainter::paintEdges(const TreeLayout::Level &level, const QRectF &area)
{
    m_painter.setBrush(Qt::NoBrush);
    const QRectF near = area.adjusted(-1000, -1000, 1000, 1000);
    for (const TreeBox &parent : parentsCrossing(level, area)) {
        const std::span<const TreeBox> children = m_layout.childrenOf(parent);
        const std::span<const TreeBox> nearby = m_layout.boxesIn(children, near);
        const TreeBox *marked = nullptr;
        for (const TreeBox &child : children) {
            // Edges to children far away share one line, which the outermost two draw.
            const bool isNear = &child >= nearby.data() && &child < nearby.data() + nearby.size();
            if (leadsToSelection(child))
                marked = &child;
            else if (isNear || &child == &children.front() || &child == &children.back())
                paintEdge(parent, child, level, area);
        }
        if (marked)
            paintEdge(parent, *marked, level, area);
    }
}

void TreePainter::paintEdge(const TreeBox &parent, const TreeBox &child, const TreeLayout::Level &level,
                            const QRectF &area)
{
    constexpr double widest = 13;
    constexpr double longestCurve = 420;
    if (!fadeFor(child))
        return;
    const double rootWeight = m_tree[Tree::root].weight;
    const double share =
        child.kind == BoxKind::MoreBranches || rootWeight <= 0 ? 0 : m_tree[child.node].weight / rootWeight;
    const QColor base = m_palette.color(QPalette::Base);
    const QColor colour = leadsToSelection(child) ? mixed(base, m_palette.color(QPalette::Highlight), 0.7)
                                                  : mixed(base, lineColour(m_palette), share > 0 ? 1 : 0.6);
    const double width = 1.1 + widest * share;
    const double start = m_layout.along(parent.card.bottomRight());
    const double bend = (level.edgeStart + level.labelStart) / 2;
    if (std::abs(child.centre - parent.centre) > longestCurve) {
        // Square corners, cut to the area: a curve this long is nearly a line, and is slow to stroke.
        const auto line = [&](QPointF from, QPointF to) {
            m_painter.fillRect(
                QRectF(from, to).normalized().adjusted(-width / 2, -width / 2, width / 2, width / 2) & area,
                colour);
        };
        line(m_layout.pointAt(start, parent.centre), m_layout.pointAt(bend, parent.centre));
        line(m_layout.pointAt(bend, parent.centre), m_layout.pointAt(bend, child.centre));
        line(m_layout.pointAt(bend, child.centre), m_layout.pointAt(level.cardStart, child.centre));
        return;
    }
    QPainterPath path(m_layout.pointAt(start - 1, parent.centre));
    path.lineTo(m_layout.pointAt(level.edgeStart, parent.centre));
    path.cubicTo(m_layout.pointAt(bend, parent.centre), m_layout.pointAt(bend, child.centre),
                 m_layout.pointAt(level.labelStart, child.centre));
    path.lineTo(m_layout.pointAt(level.cardStart + 1, child.centre));
    if (path.controlPointRect().adjusted(-width, -width, width, width).intersects(area))
        m_painter.strokePath(path, QPen(colour, width, Qt::SolidLine, Qt::FlatCap, Qt::RoundJoin));
}

void TreePainter::paintCard(const TreeBox &box)
{
    const Node &node = m_tree[box.node];
    const QColor base = m_palette.color(QPalette::Base);
    const bool isFilledLeaf =
        (m_scene.showsLeaf(box.node) || m_scene.holdsValue(box.node)) && node.weight > 0;
    const double radius = m_scene.holdsValue(box.node) ? 12 : cornerRadius;
    const QColor fill =
        isFilledLeaf ? mixed(base, colourOf(box.node), isDark(m_palette) ? 0.26 : 0.15) : base;
    QPen border(isFilledLeaf ? mixed(base, colourOf(box.node), 0.7) : lineColour(m_palette), 1,
                node.weight > 0 && m_scene.lookOf(box.node) != NodeLook::Ghost ? Qt::SolidLine
                                                                               : Qt::DashLine);
    if (holdsMatch(box)) {
        m_painter.setPen(Qt::NoPen);
        m_painter.setBrush(box.kind == BoxKind::Folded &&
                                   !std::ranges::binary_search(m_marks.matches, box.node)
                               ? mixed(base, matchColour, 0.35)
                               : matchColour);
        m_painter.drawRoundedRect(box.card.adjusted(-3.5, -3.5, 3.5, 3.5), cornerRadius + 3,
                                  cornerRadius + 3);
    }
    const bool isUsers = node.isProtected() && !node.isLeaf();
    if (isUsers)
        border = QPen(m_palette.color(QPalette::Text), 1.3);
    m_painter.setBrush(fill);
    m_painter.setPen(border);
    if (box.kind == BoxKind::Folded && m_scene.lookOf(box.node) == NodeLook::Usual)
        m_painter.drawRoundedRect(box.card.translated(2.5, 2.5), cornerRadius, cornerRadius);
    if (m_marks.path.empty() ? box.node == m_marks.selected : leadsToSelection(box))
        m_painter.setPen(QPen(m_palette.color(QPalette::Highlight), 2.2));
    m_painter.drawRoundedRect(box.card, radius, radius);
    if (const ClassCounts *counts = node.counts()) {
        const double inset = TreeScene::padding;
        paintClassBar(m_painter,
                      {box.card.left() + inset, box.card.bottom() - 6.5, box.card.width() - 2 * inset, 3.5},
                      counts->weights());
    }
    const NodeCaption &caption = m_scene.caption(box.node);
    paintTexts(box.card, caption.title, box.kind == BoxKind::Folded ? caption.foldedDetail : caption.detail,
               node.weight <= 0);
}

/// A warning for what is flagged, a pen for what the user made, a padlock for what is locked, and lines for a
/// note.
void TreePainter::paintBadge(const TreeBox &box)
{
    const Node &node = m_tree[box.node];
    const bool isFlagged = std::ranges::binary_search(m_scene.flagged(), box.node);
    if (!isFlagged && !node.isProtected() && node.annotation.note().empty())
        return;
    const QPointF centre = box.card.topRight() + QPointF(-2, 2);
    const QColor ink = m_palette.color(QPalette::Base);
    m_painter.setPen(Qt::NoPen);
    m_painter.setBrush(isFlagged ? warningColour(m_palette) : m_palette.color(QPalette::Text));
    m_painter.drawEllipse(centre, 6.5, 6.5);
    m_painter.setPen(QPen(ink, 1.2));
    m_painter.setBrush(Qt::NoBrush);
    if (isFlagged) {
        m_painter.fillRect(QRectF(centre + QPointF(-0.9, -4), QSizeF(1.8, 5)), ink);
        m_painter.fillRect(QRectF(centre + QPointF(-0.9, 2.2), QSizeF(1.8, 1.8)), ink);
    } else if (node.locked) {
        m_painter.drawEllipse(centre + QPointF(0, -1.2), 1.9, 2.4);
        m_painter.fillRect(QRectF(centre + QPointF(-3.2, -0.8), QSizeF(6.4, 4.4)), ink);
    } else if (node.isProtected()) {
        m_painter.setPen(QPen(ink, 2.4, Qt::SolidLine, Qt::FlatCap));
        m_painter.drawLine(centre + QPointF(-1.2, 1.2), centre + QPointF(3, -3));
        m_painter.fillRect(QRectF(centre + QPointF(-3.4, 1.8), QSizeF(1.6, 1.6)), ink);
    } else {
        for (const double y : {-2.4, 0.0, 2.4})
            m_painter.drawLine(centre + QPointF(-2.6, y), centre + QPointF(2.6, y));
    }
}

void TreePainter::paintMoreBranches(const TreeBox &box)
{
    const TreeBox &parent = m_layout.boxes()[box.parent];
    double weight = m_tree[box.node].weight;
    for (const TreeBox &sibling : m_layout.childrenOf(parent).first(parent.childCount - 1))
        weight -= m_tree[sibling.node].weight;
    const std::size_t hidden = m_tree[box.node].children.size() - (parent.childCount - 1);
    m_painter.setBrush(m_palette.window());
    m_painter.setPen(lineColour(m_palette));
    m_painter.drawRoundedRect(box.card, cornerRadius, cornerRadius);
    paintTexts(box.card.translated(0, 2),
               QCoreApplication::translate("coppice::TreePainter", "+ %1 more")
                   .arg(countText(static_cast<double>(hidden))),
               rowsText(std::max(weight, 0.0)), false);
}

void TreePainter::paintTexts(const QRectF &card, const QString &title, const QString &detail, bool isFaint)
{
    if (m_zoom < textZoom)
        return;
    m_painter.setPen(isFaint ? mutedText(m_palette) : m_palette.color(QPalette::Text));
    m_painter.setFont(m_scene.titleFont());
    m_painter.drawText(card.topLeft() + QPointF(TreeScene::padding, 15), title);
    m_painter.setPen(mutedText(m_palette));
    m_painter.setFont(m_scene.detailFont());
    m_painter.drawText(card.topLeft() + QPointF(TreeScene::padding, 27.5), detail);
}

void TreePainter::paintBranchLabel(const TreeBox &box)
{
    if (m_scene.caption(box.node).branch.isEmpty())
        return;
    m_painter.setPen(Qt::NoPen);
    m_painter.setBrush(mixed(m_palette.color(QPalette::Base),
                             m_palette.color(leadsToSelection(box) ? QPalette::Highlight : QPalette::Text),
                             leadsToSelection(box) ? 0.16 : 0.06));
    m_painter.drawRoundedRect(box.branchLabel, 4, 4);
    m_painter.setPen(m_palette.color(QPalette::Text));
    m_painter.setFont(m_scene.branchFont());
    m_painter.drawText(box.branchLabel, Qt::AlignCenter | Qt::TextDontClip, m_scene.caption(box.node).branch);
}

void TreePainter::paintHandle(const TreeBox &box)
{
    const QRectF handle = m_layout.handleOf(box).adjusted(0.5, 0.5, -0.5, -0.5);
    if (box.kind == BoxKind::Leaf ||
        (m_scene.isStaged() && (box.kind == BoxKind::Open || m_scene.lookOf(box.node) != NodeLook::Usual)))
        return;
    const bool isFolded = box.kind == BoxKind::Folded;
    m_painter.setPen(isFolded ? m_palette.color(QPalette::Highlight) : lineColour(m_palette));
    m_painter.setBrush(isFolded ? m_palette.highlight() : m_palette.base());
    m_painter.drawEllipse(handle);
    m_painter.setPen(QPen(isFolded ? m_palette.color(QPalette::HighlightedText) : mutedText(m_palette), 1.3));
    m_painter.drawLine(handle.center() - QPointF(2.6, 0), handle.center() + QPointF(2.6, 0));
    if (isFolded)
        m_painter.drawLine(handle.center() - QPointF(0, 2.6), handle.center() + QPointF(0, 2.6));
}

void TreePainter::paintSketch(const QRectF &area)
{
    const QTransform transform = m_painter.transform();
    m_painter.save();
    m_painter.resetTransform();
    m_painter.setRenderHint(QPainter::Antialiasing, false);
    QRect previous;
    const auto mark = [&](QPointF from, QPointF to, const QColor &colour) {
        const auto inArea = [&](QPointF point) {
            return transform
                .map(QPointF(std::clamp(point.x(), area.left(), area.right()),
                             std::clamp(point.y(), area.top(), area.bottom())))
                .toPoint();
        };
        // Thousands of nodes can fall on one pixel, and the first will do for them all.
        if (const QRect pixels(inArea(from), inArea(to)); pixels != std::exchange(previous, pixels))
            m_painter.fillRect(pixels, colour);
    };
    const QColor line = lineColour(m_palette);
    for (const TreeLayout::Level &level : m_layout.levelsIn(area)) {
        for (const TreeBox &parent : parentsCrossing(level, area))
            if (const auto children = m_layout.childrenOf(parent); !children.empty())
                mark(m_layout.pointAt(level.labelStart, children.front().centre),
                     m_layout.pointAt(level.labelStart, children.back().centre), line);
        const std::span<const TreeBox> boxes = m_layout.boxesIn(m_layout.boxesOf(level), area);
        for (const TreeBox &box : boxes) {
            const double end = box.childCount > 0 ? (&level + 1)->labelStart : level.cardStart;
            mark(m_layout.pointAt(level.labelStart, box.centre), m_layout.pointAt(end, box.centre), line);
        }
        for (const TreeBox &box : boxes)
            if (opacityOf(m_scene.lookOf(box.node)) == 1)
                mark(box.card.topLeft(), box.card.bottomRight(),
                     box.kind == BoxKind::Leaf ? colourOf(box.node) : line);
    }
    const auto pointOut = [&](NodeIndex node, const QColor &colour) {
        if (const TreeBox *box = m_layout.boxOf(node); box && box->card.intersects(area))
            m_painter.fillRect(transform.mapRect(box->card).adjusted(-1, -1, 1, 1), colour);
    };
    for (const NodeIndex match : m_marks.matches)
        pointOut(match, matchColour);
    pointOut(m_marks.selected, m_palette.color(QPalette::Text));
    m_painter.restore();
}

bool TreePainter::leadsToSelection(const TreeBox &box) const
{
    if (!m_marks.path.empty())
        return box.kind != BoxKind::MoreBranches && std::ranges::binary_search(m_marks.path, box.node);
    return box.kind != BoxKind::MoreBranches && m_marks.selected >= box.node &&
           m_marks.selected < m_tree.subtreeEnd(box.node);
}

bool TreePainter::holdsMatch(const TreeBox &box) const
{
    const auto next = std::ranges::lower_bound(m_marks.matches, box.node);
    return next != m_marks.matches.end() &&
           *next < (box.kind == BoxKind::Folded ? m_tree.subtreeEnd(box.node) : box.node + 1);
}

QColor TreePainter::colourOf(NodeIndex node) const
{
    const double answer = m_scene.answerAt(node);
    if (isMissing(answer))
        return lineColour(m_palette);
    return m_scene.model().schema().hasNominalClass() ? classColour(static_cast<std::size_t>(answer))
                                                      : classColour(0);
}

} // namespace coppice
