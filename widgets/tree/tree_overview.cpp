#include "widgets/tree/tree_overview.h"

#include "widgets/common/labels.h"
#include "widgets/common/theme.h"
#include "widgets/tree/tree_painter.h"

#include <QMouseEvent>
#include <QPainter>

namespace coppice {

TreeOverview::TreeOverview(QWidget *parent) : QWidget(parent)
{
    named(this, "treeOverview", tr("Overview of the tree"));
    setFixedSize(160, 120);
    setCursor(Qt::PointingHandCursor);
}

void TreeOverview::setTree(std::shared_ptr<const TreeScene> scene, std::shared_ptr<const TreeLayout> layout)
{
    m_scene = std::move(scene);
    m_layout = std::move(layout);
    m_picture = {};
    update();
}

void TreeOverview::setVisibleArea(const QRectF &area)
{
    m_visibleArea = area;
    update();
}

QTransform TreeOverview::toMap() const
{
    // Each axis is scaled on its own: to scale, a large tree is a thin line.
    const QRectF bounds = m_layout->bounds();
    constexpr double largest = TreePainter::sketchZoom * 0.9;
    return QTransform::fromTranslate(width() / 2.0, height() / 2.0)
        .scale(std::min((width() - 12) / bounds.width(), largest),
               std::min((height() - 12) / bounds.height(), largest))
        .translate(-bounds.center().x(), -bounds.center().y());
}

void TreeOverview::paintEvent(QPaintEvent * /*event*/)
{
    if (!m_layout)
        return;
    if (m_picture.isNull()) {
        m_picture = QPixmap(size() * devicePixelRatio());
        m_picture.setDevicePixelRatio(devicePixelRatio());
        m_picture.fill(palette().color(QPalette::Window));
        QPainter sketcher(&m_picture);
        sketcher.setTransform(toMap());
        TreePainter(sketcher, *m_scene, *m_layout, palette(), {}).paint(m_layout->bounds());
    }
    QPainter painter(this);
    painter.drawPixmap(0, 0, m_picture);
    QColor accent = palette().color(QPalette::Highlight);
    painter.setPen(accent);
    accent.setAlpha(40);
    painter.setBrush(accent);
    painter.drawRect(toMap().mapRect(m_visibleArea).adjusted(-1, -1, 1, 1) &
                     QRectF(rect().adjusted(1, 1, -2, -2)));
    painter.setPen(lineColour(palette()));
    painter.setBrush(Qt::NoBrush);
    painter.drawRect(rect().adjusted(0, 0, -1, -1));
}

void TreeOverview::mousePressEvent(QMouseEvent *event)
{
    mouseMoveEvent(event);
}

void TreeOverview::mouseMoveEvent(QMouseEvent *event)
{
    if (m_layout && event->buttons().testFlag(Qt::LeftButton))
        emit centreRequested(toMap().inverted().map(event->position()));
}

void TreeOverview::changeEvent(QEvent *event)
{
    if (event->type() == QEvent::PaletteChange)
        m_picture = {};
    QWidget::changeEvent(event);
}

} // namespace coppice
