#include "widgets/tree/tree_canvas.h"

#include "widgets/common/labels.h"
#include "widgets/tree/tree_overview.h"

#include <QApplication>
#include <QJsonObject>
#include <QMouseEvent>
#include <QPainter>
#include <QToolTip>

namespace coppice {

TreeCanvas::TreeCanvas(QWidget *parent) : QWidget(parent), m_overview(new TreeOverview(this))
{
    named(this, "treeCanvas", tr("The tree"));
    setFocusPolicy(Qt::StrongFocus);
    setAttribute(Qt::WA_OpaquePaintEvent);
    setMouseTracking(true);
    setMinimumSize(200, 140);
    m_overview->hide();
    m_change.setStartValue(0.0);
    m_change.setEndValue(1.0);
    m_change.setDuration(280);
    m_change.setEasingCurve(QEasingCurve::OutCubic);
    connect(&m_change, &QVariantAnimation::valueChanged, this, [this](const QVariant &change) {
        m_marks.change = change.toDouble();
        update();
    });
    connect(m_overview, &TreeOverview::centreRequested, this, [this](QPointF point) {
        m_camera.place(point, QRectF(rect()).center());
        cameraMoved();
    });
}

void TreeCanvas::setScene(std::shared_ptr<const TreeScene> scene)
{
    m_scene = std::move(scene);
    m_marks = {.selected = Tree::root};
    m_chosenOrientation.reset();
    m_layout.reset();
    m_overview->setTree({}, {});
    foldToHeaviest();
}

QRectF TreeCanvas::rectOf(NodeIndex node) const
{
    const TreeBox *box = m_layout ? m_layout->boxOf(node) : nullptr;
    return box ? m_camera.transform().mapRect(box->card) : QRectF();
}

void TreeCanvas::foldToHeaviest()
{
    if (m_scene)
        arrange();
    m_isUntouched = true;
    update();
}

double TreeCanvas::zoomToFit(const TreeFolding &folding, Qt::Orientation orientation) const
{
    return m_camera.zoomToFit(TreeLayout(*m_scene, folding, orientation).bounds().size());
}

void TreeCanvas::arrange()
{
    const Tree &tree = m_scene->tree();
    m_camera.setViewSize(size());
    if (m_scene->isStaged()) {
        arrangeStage();
        return;
    }
    const auto fits = [this](const TreeFolding &folding, Qt::Orientation orientation) {
        return zoomToFit(folding, orientation) >= TreeCamera::readableZoom;
    };
    constexpr std::size_t usualNodes = 25;
    m_folding = std::make_unique<TreeFolding>(tree);
    bool isWhole = false;
    if (tree.size() <= 2 * usualNodes) {
        m_folding->foldToDepth(tree.size());
        m_orientation =
            m_chosenOrientation.value_or(fits(*m_folding, Qt::Vertical) ? Qt::Vertical : Qt::Horizontal);
        isWhole = fits(*m_folding, m_orientation);
    }
    const auto nodesShownIf = [&](Qt::Orientation orientation) {
        m_orientation = orientation;
        m_folding->foldToDepth(0);
        m_folding->unfoldHeaviest(usualNodes,
                                  [&](const TreeFolding &folding) { return fits(folding, orientation); });
        return TreeLayout(*m_scene, *m_folding, orientation).boxes().size();
    };
    if (!isWhole) {
        // A deep and narrow tree has more room downwards.
        const std::size_t downwards = m_chosenOrientation ? 0 : nodesShownIf(Qt::Vertical);
        if (downwards > nodesShownIf(m_chosenOrientation.value_or(Qt::Horizontal)))
            nodesShownIf(Qt::Vertical);
    }
    layOut();
    showReadably();
}

void TreeCanvas::layOut()
{
    m_layout = std::make_shared<const TreeLayout>(*m_scene, *m_folding, m_orientation);
    m_camera.setLayout(*m_layout);
    m_overview->setTree(m_scene, m_layout);
    NodeIndex shown = m_marks.selected;
    while (!m_layout->boxOf(shown))
        shown = m_scene->tree()[shown].parent;
    if (shown != m_marks.selected)
        select(shown);
}

void TreeCanvas::showReadably()
{
    m_camera.fit();
    // Close up, the root of a large tree is alone in the view, so the outline of the whole says more.
    const TreeBox &box = *m_layout->boxOf(m_marks.selected);
    const bool showsOutline =
        box.level == 0 && m_camera.zoom() < TreePainter::sketchZoom && m_layout->levels().size() > 2;
    if (m_camera.zoom() < TreeCamera::readableZoom * 0.8 && !showsOutline) {
        const QPointF middle = QRectF(rect()).center();
        m_camera.zoomAt(middle, TreeCamera::readableZoom);
        m_camera.place(box.card.topLeft(),
                       box.level == 0 ? m_layout->pointAt(12, m_layout->across(middle)) : middle);
    }
    cameraMoved();
}

void TreeCanvas::cameraMoved()
{
    m_isUntouched = false;
    m_overview->setVisibleArea(m_camera.visibleArea());
    m_overview->setVisible(!m_scene->isStaged() && !m_camera.visibleArea().contains(m_layout->bounds()) &&
                           height() > 2 * m_overview->height());
    update();
}

void TreeCanvas::select(NodeIndex node)
{
    m_marks.selected = node;
    m_isUntouched = false;
    setAccessibleDescription(m_scene->describe(node));
    update();
    emit nodeSelected(node);
}

void TreeCanvas::goTo(NodeIndex node)
{
    if (!m_layout->boxOf(node))
        refold(m_marks.selected, [node](TreeFolding &folding) { folding.reveal(node); });
    const TreeBox &box = *m_layout->boxOf(node);
    if (m_camera.zoom() < TreePainter::sketchZoom) {
        m_camera.zoomAt({}, TreeCamera::readableZoom);
        m_camera.place(box.card.center(), QRectF(rect()).center());
    }
    m_camera.bringIntoView((box.card | box.branchLabel).adjusted(0, 0, 8, 8));
    cameraMoved();
    select(node);
}

void TreeCanvas::showPath(std::vector<NodeIndex> path)
{
    constexpr std::size_t mostRevealed = 150;
    m_marks.path = std::move(path);
    update();
    if (m_marks.path.empty() || m_marks.path.size() > mostRevealed)
        return;
    if (!std::ranges::all_of(m_marks.path,
                             [this](NodeIndex node) { return m_layout->boxOf(node) != nullptr; })) {
        m_isUntouched = false;
        refold(Tree::root, [this](TreeFolding &folding) {
            std::ranges::for_each(m_marks.path, std::bind_front(&TreeFolding::reveal, &folding));
        });
    }
    m_camera.bringIntoView(m_layout->boxOf(m_marks.path.back())->card.adjusted(-8, -8, 16, 16));
    cameraMoved();
}

void TreeCanvas::setMatches(std::vector<NodeIndex> matches)
{
    m_marks.matches = std::move(matches);
    update();
}

void TreeCanvas::refold(NodeIndex anchor, const std::function<void(TreeFolding &)> &change)
{
    const QPointF before = rectOf(anchor).topLeft();
    change(*m_folding);
    layOut();
    m_camera.place(m_layout->boxOf(anchor)->card.topLeft(), before);
    cameraMoved();
}

void TreeCanvas::toggle(TreeBox box)
{
    refold(box.node, [&box](TreeFolding &folding) {
        if (box.kind == TreeBox::Kind::MoreBranches)
            folding.showAllChildren(box.node);
        else if (box.kind == TreeBox::Kind::Folded)
            folding.unfold(box.node);
        else
            folding.fold(box.node);
    });
    const TreeBox &toggled = *m_layout->boxOf(box.node);
    if (const auto children = m_layout->childrenOf(toggled); !children.empty()) {
        m_camera.bringIntoView((children.front().card | children.back().card).adjusted(0, 0, 8, 8));
        m_camera.bringIntoView(toggled.card);
        cameraMoved();
    }
}

void TreeCanvas::foldToDepth(std::size_t depth)
{
    m_folding->foldToDepth(depth);
    layOut();
    showReadably();
}

void TreeCanvas::turn()
{
    m_chosenOrientation = m_orientation = m_orientation == Qt::Vertical ? Qt::Horizontal : Qt::Vertical;
    if (m_isUntouched) {
        foldToHeaviest();
        return;
    }
    layOut();
    showReadably();
}

void TreeCanvas::fit()
{
    m_camera.fit();
    cameraMoved();
}

void TreeCanvas::zoomBy(double factor)
{
    const QPointF selected = rectOf(m_marks.selected).center();
    m_camera.zoomAt(QRectF(rect()).contains(selected) ? selected : QRectF(rect()).center(),
                    m_camera.zoom() * factor);
    cameraMoved();
}

QJsonObject TreeCanvas::state() const
{
    if (!m_layout || m_isUntouched)
        return {};
    return {{"folding", toQt(m_folding->saved())},
            {"sideways", m_orientation == Qt::Horizontal},
            {"selected", static_cast<qint64>(m_marks.selected)},
            {"zoom", m_camera.zoom()},
            {"left", m_camera.visibleArea().left()},
            {"top", m_camera.visibleArea().top()}};
}

void TreeCanvas::restore(const QJsonObject &state)
{
    if (!m_layout || state.isEmpty())
        return;
    m_folding->restore(state["folding"].toString().toStdString());
    m_orientation = state["sideways"].toBool() ? Qt::Horizontal : Qt::Vertical;
    m_marks.selected =
        std::min(static_cast<NodeIndex>(state["selected"].toInteger()), m_scene->tree().size() - 1);
    layOut();
    m_camera.zoomAt({}, state["zoom"].toDouble(1));
    m_camera.place({state["left"].toDouble(), state["top"].toDouble()}, {});
    cameraMoved();
    if (m_marks.selected != Tree::root)
        select(m_marks.selected);
}

const TreeBox *TreeCanvas::boxAt(QPointF viewPoint) const
{
    const TreeBox *box = m_layout ? m_layout->boxAt(m_camera.transform().inverted().map(viewPoint)) : nullptr;
    return box != nullptr && m_scene->lookOf(box->node) != NodeLook::Hidden ? box : nullptr;
}

bool TreeCanvas::event(QEvent *event)
{
    if (const auto *help = dynamic_cast<QHelpEvent *>(event); help && event->type() == QEvent::ToolTip) {
        const TreeBox *box = boxAt(help->pos());
        QString tip;
        if (box)
            tip = box->kind == TreeBox::Kind::MoreBranches ? tr("Click to show all the branches")
                                                           : m_scene->describe(box->node);
        QToolTip::showText(help->globalPos(), plainTip(tip), this);
        return true;
    }
    return QWidget::event(event);
}

void TreeCanvas::paintEvent(QPaintEvent *event)
{
    QPainter painter(this);
    painter.fillRect(event->rect(), palette().base());
    if (!m_layout)
        return;
    painter.translate(m_slide * (1 - m_marks.change));
    painter.setTransform(m_camera.transform(), true);
    TreePainter(painter, *m_scene, *m_layout, palette(), m_marks)
        .paint(painter.transform().inverted().mapRect(QRectF(rect())));
}

void TreeCanvas::resizeEvent(QResizeEvent * /*event*/)
{
    m_overview->move(width() - m_overview->width() - 8, height() - m_overview->height() - 8);
    if (m_isUntouched || !m_layout || m_scene->isStaged()) {
        foldToHeaviest();
        return;
    }
    const QRectF selected = m_layout->boxOf(m_marks.selected)->card;
    const bool showedSelected = m_camera.visibleArea().intersects(selected);
    const bool showedAll = m_camera.visibleArea().contains(m_layout->bounds());
    m_camera.setViewSize(size());
    if (showedAll && m_camera.zoomToFit(m_layout->bounds().size()) >= m_camera.zoom())
        m_camera.bringIntoView(m_layout->bounds());
    else if (showedAll && m_camera.zoomToFit(m_layout->bounds().size()) >= TreeCamera::readableZoom)
        m_camera.fit();
    else if (showedSelected)
        m_camera.bringIntoView(selected);
    cameraMoved();
}

void TreeCanvas::mousePressEvent(QMouseEvent *event)
{
    if (m_layout && event->button() != Qt::RightButton)
        m_dragFrom = event->position();
    m_hasDragged = false;
    // The menu of a tree by hand acts on the selected node.
    if (const TreeBox *box = boxAt(event->position());
        box != nullptr && event->button() == Qt::RightButton && acceptDrops())
        select(box->node);
}

void TreeCanvas::mouseMoveEvent(QMouseEvent *event)
{
    if (!m_dragFrom) {
        setCursor(boxAt(event->position()) ? Qt::PointingHandCursor : Qt::ArrowCursor);
        return;
    }
    const QPointF moved = event->position() - *m_dragFrom;
    if (!m_hasDragged && moved.manhattanLength() < QApplication::startDragDistance())
        return;
    m_hasDragged = true;
    m_dragFrom = event->position();
    setCursor(Qt::ClosedHandCursor);
    m_camera.panBy(moved);
    cameraMoved();
}

void TreeCanvas::mouseReleaseEvent(QMouseEvent *event)
{
    const bool isClick =
        std::exchange(m_dragFrom, std::nullopt) && !m_hasDragged && event->button() == Qt::LeftButton;
    unsetCursor();
    const TreeBox *box = isClick ? boxAt(event->position()) : nullptr;
    if (!box)
        return;
    const QRectF handle = m_camera.transform().mapRect(m_layout->handleOf(*box));
    if (box->kind == TreeBox::Kind::MoreBranches || handle.contains(event->position()))
        toggle(*box);
    else
        select(box->node);
}

void TreeCanvas::mouseDoubleClickEvent(QMouseEvent *event)
{
    // The first click of the two has selected the node, and may have moved it by opening the rows below.
    const TreeBox *box = boxAt(event->position());
    if (box != nullptr && box->node == m_marks.selected && rectOf(box->node).contains(event->position()))
        toggle(*box);
}

void TreeCanvas::wheelEvent(QWheelEvent *event)
{
    if (!m_layout)
        return;
    const bool isTouchpad =
        !event->pixelDelta().isNull() && event->deviceType() == QInputDevice::DeviceType::TouchPad;
    if (isTouchpad && !event->modifiers().testFlag(Qt::ControlModifier))
        m_camera.panBy(event->pixelDelta());
    else if (event->modifiers().testFlag(Qt::ShiftModifier) || event->angleDelta().y() == 0)
        m_camera.panBy(QPointF(event->angleDelta()) / 2);
    else
        m_camera.zoomAt(event->position(), m_camera.zoom() * std::pow(1.2, event->angleDelta().y() / 120.0));
    cameraMoved();
}

void TreeCanvas::step(int along, int across)
{
    if (along > 0 && m_folding->isFolded(m_marks.selected))
        toggle(*m_layout->boxOf(m_marks.selected));
    const TreeBox &box = *m_layout->boxOf(m_marks.selected);
    const std::span<const TreeBox> level = m_layout->boxesOf(m_layout->levels()[box.level]);
    const TreeBox *target = &box;
    if (along < 0)
        target = &m_layout->boxes()[box.parent];
    else if (along > 0 && box.childCount > 0)
        target = &m_layout->childrenOf(box).front();
    else if (across != 0)
        target = std::clamp(&box + across, &level.front(), &level.back());
    if (target->kind == TreeBox::Kind::MoreBranches)
        toggle(*target);
    else
        goTo(target->node);
}

void TreeCanvas::keyPressEvent(QKeyEvent *event)
{
    static const QHash<int, QPoint> arrows{
        {Qt::Key_Left, {-1, 0}}, {Qt::Key_Right, {1, 0}}, {Qt::Key_Up, {0, -1}}, {Qt::Key_Down, {0, 1}}};
    const QPoint arrow = arrows.value(event->key());
    const bool toggles =
        event->key() == Qt::Key_Space || event->key() == Qt::Key_Return || event->key() == Qt::Key_Enter;
    if (!m_layout || (arrow.isNull() && !toggles && event->key() != Qt::Key_Home)) {
        QWidget::keyPressEvent(event);
    } else if (toggles) {
        toggle(*m_layout->boxOf(m_marks.selected));
    } else if (arrow.isNull()) {
        goTo(Tree::root);
    } else if (event->modifiers().testFlag(Qt::ShiftModifier)) {
        m_camera.panBy(-80 * arrow);
        cameraMoved();
    } else {
        step(qRound(m_layout->along(arrow)), qRound(m_layout->across(arrow)));
    }
}

} // namespace coppice
