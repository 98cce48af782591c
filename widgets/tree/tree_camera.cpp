#include "widgets/tree/tree_camera.h"

#include "widgets/tree/tree_painter.h"

#include <algorithm>

namespace coppice {
namespace {

constexpr double viewMargin = 12;
constexpr double largestZoom = 4;
constexpr double largestFit = 1.35;

} // namespace

void TreeCamera::setLayout(const TreeLayout &layout)
{
    m_bounds = layout.bounds();
}

QSizeF TreeCamera::scales() const
{
    // Once nodes are only marks, an axis that already fits stops shrinking, or a large tree would be a thin
    // line.
    const auto scale = [this](double room, double length) {
        return std::max(m_zoom, std::min((room - 2 * viewMargin) / length, TreePainter::sketchZoom));
    };
    return {scale(m_viewSize.width(), m_bounds.width()), scale(m_viewSize.height(), m_bounds.height())};
}

QTransform TreeCamera::transform() const
{
    return QTransform::fromTranslate(m_offset.x(), m_offset.y()).scale(scales().width(), scales().height());
}

double TreeCamera::zoomToFit(QSizeF size) const
{
    const QSizeF room = (m_viewSize - QSizeF(2 * viewMargin, 2 * viewMargin)).expandedTo({1, 1});
    return std::min(room.width() / size.width(), room.height() / size.height());
}

void TreeCamera::fit(double magnification)
{
    m_zoom = std::min(zoomToFit(m_bounds.size()), largestFit * magnification);
    place(m_bounds.center(), QRectF(QPointF(), m_viewSize).center());
}

void TreeCamera::zoomAt(QPointF viewPoint, double zoom)
{
    const QPointF anchor = transform().inverted().map(viewPoint);
    m_zoom = std::clamp(zoom, std::min({zoomToFit(m_bounds.size()), TreePainter::sketchZoom, m_zoom}),
                        largestZoom);
    place(anchor, viewPoint);
}

void TreeCamera::place(QPointF layoutPoint, QPointF viewPoint)
{
    panBy(viewPoint - transform().map(layoutPoint));
}

void TreeCamera::panBy(QPointF pixels)
{
    constexpr double keptInView = 40;
    const QRectF shown = transform().mapRect(m_bounds);
    m_offset += QPointF(std::max(keptInView - shown.right(),
                                 std::min(pixels.x(), m_viewSize.width() - keptInView - shown.left())),
                        std::max(keptInView - shown.bottom(),
                                 std::min(pixels.y(), m_viewSize.height() - keptInView - shown.top())));
}

void TreeCamera::bringIntoView(const QRectF &area)
{
    const QRectF shown = transform().mapRect(area);
    const auto shift = [](double low, double high, double room) {
        return std::max(viewMargin - low, std::min(0.0, room - viewMargin - high));
    };
    panBy({shift(shown.left(), shown.right(), m_viewSize.width()),
           shift(shown.top(), shown.bottom(), m_viewSize.height())});
}

} // namespace coppice
