// How a TreeCanvas goes from one state of a tree to the next.

#include "widgets/common/labels.h"
#include "widgets/tree/tree_canvas.h"
#include "widgets/tree/tree_overview.h"

#include <QDragEnterEvent>
#include <QDragMoveEvent>
#include <QDropEvent>
#include <QMimeData>
#include <QPointF>
#include <QRectF>

#include <algorithm>
#include <memory>
#include <set>
#include <utility>

namespace coppice {

void TreeCanvas::arrangeStage()
{
    m_folding = std::make_unique<TreeFolding>(m_scene->tree());
    m_folding->showAround(m_marks.selected);
    const double readable = 0.85 * m_magnification;
    const auto zoomIf = [this](Qt::Orientation orientation) { return zoomToFit(*m_folding, orientation); };
    const bool isWhole =
        TreeLayout(*m_scene, *m_folding, Qt::Vertical).boxes().size() == m_scene->tree().size();
    m_orientation = isWhole && zoomIf(Qt::Vertical) >= std::min(zoomIf(Qt::Horizontal), m_magnification)
                        ? Qt::Vertical
                        : Qt::Horizontal;
    layOut();
    m_camera.fit(m_magnification);
    if (!isWhole || m_camera.zoom() < 0.8 * readable) {
        m_camera.zoomAt({}, readable);
        m_camera.place(m_layout->boxOf(Tree::root)->card.topLeft(),
                       m_layout->pointAt(12, m_layout->across(QRectF(rect()).center())));
        follow(m_marks.selected);
    }
    cameraMoved();
}

/// Pans as little as it takes to show a node with its children.
void TreeCanvas::follow(NodeIndex node)
{
    const TreeBox &box = *m_layout->boxOf(node);
    if (m_camera.visibleArea().contains(m_layout->bounds()))
        return;
    if (const auto children = m_layout->childrenOf(box); !children.empty())
        m_camera.bringIntoView((children.front().card | children.back().card).adjusted(0, 0, 8, 8));
    m_camera.bringIntoView(box.card | box.branchLabel);
}

void TreeCanvas::showStep(std::shared_ptr<const TreeScene> scene, NodeIndex focus, bool continues)
{
    m_change.stop();
    const std::shared_ptr<const TreeScene> before = std::exchange(m_scene, std::move(scene));
    m_marks = {.selected = focus};
    m_slide = {};
    setAccessibleDescription(m_scene->describe(focus));
    if (!continues || !before || before->tree().size() != m_scene->tree().size()) {
        arrange();
        return;
    }
    NodeIndex anchor = focus;
    while (!m_layout->boxOf(anchor))
        anchor = m_scene->tree()[anchor].parent;
    const QPointF place = rectOf(anchor).center();
    m_folding = std::make_unique<TreeFolding>(m_scene->tree());
    m_folding->showAround(focus);
    layOut();
    m_camera.place(m_layout->boxOf(anchor)->card.center(), place);
    follow(focus);
    cameraMoved();

    for (NodeIndex node = 0; node < before->tree().size(); ++node)
        m_marks.opacityBefore.push_back(TreePainter::opacityOf(before->lookOf(node)));
    m_slide = place - rectOf(anchor).center();
    m_marks.change = 0;
    m_change.start();
}

void TreeCanvas::dragEnterEvent(QDragEnterEvent *event)
{
    event->setAccepted(event->mimeData()->hasFormat(columnMimeType));
}

void TreeCanvas::dragMoveEvent(QDragMoveEvent *event)
{
    event->setAccepted(boxAt(event->position()) != nullptr);
}

void TreeCanvas::dropEvent(QDropEvent *event)
{
    if (const TreeBox *box = boxAt(event->position())) {
        const NodeIndex node = box->node;
        select(node);
        emit columnDropped(node, event->mimeData()->data(columnMimeType).toUInt());
    }
}

void TreeCanvas::showRevision(std::shared_ptr<const TreeScene> scene, NodeId selected)
{
    const Tree &tree = scene->tree();
    const NodeIndex node = tree.find(selected) == noNode ? Tree::root : tree.find(selected);
    std::set<NodeId> open;
    QPointF place = QRectF(rect()).center();
    for (const TreeBox &box : m_layout->boxes()) {
        if (box.kind == TreeBox::Kind::Open)
            open.insert(m_scene->tree()[box.node].id);
        if (m_scene->tree()[box.node].id == tree[node].id)
            place = rectOf(box.node).center();
    }
    const bool showedAll = m_camera.visibleArea().contains(m_layout->bounds());

    m_folding = std::make_unique<TreeFolding>(tree);
    if (tree.size() == m_scene->tree().size())
        m_folding->reveal(node);
    else
        m_folding->showAround(node);
    for (NodeIndex each = 0; each < tree.size(); ++each)
        if (open.contains(tree[each].id))
            m_folding->unfold(each);
    m_scene = std::move(scene);
    m_marks = {.selected = node};
    const auto fits = [this](Qt::Orientation orientation) {
        return zoomToFit(*m_folding, orientation) >= TreeCamera::readableZoom * 0.85;
    };
    if (!m_chosenOrientation && !fits(m_orientation))
        m_orientation = Qt::Horizontal;
    layOut();
    if (showedAll && fits(m_orientation)) {
        m_camera.fit();
    } else {
        m_camera.zoomAt({}, showedAll ? TreeCamera::readableZoom : m_camera.zoom());
        m_camera.place(m_layout->boxOf(node)->card.center(), place);
        follow(node);
    }
    cameraMoved();
}

} // namespace coppice
