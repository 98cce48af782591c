#pragma once

#include "widgets/tree/tree_layout.h"

#include <QTransform>

namespace coppice {

/// Which part of a layout a view shows, and how large. It always keeps some of the tree in view.
class TreeCamera {
public:
    /// The smallest zoom at which captions read comfortably.
    static constexpr double readableZoom = 0.9;

    void setLayout(const TreeLayout &layout);
    void setViewSize(QSizeF size) { m_viewSize = size; }

    double zoom() const { return m_zoom; }
    QTransform transform() const;
    QRectF visibleArea() const { return transform().inverted().mapRect(QRectF(QPointF(), m_viewSize)); }

    /// The zoom at which something of this size just fits.
    double zoomToFit(QSizeF size) const;

    /// `magnification` lets a small tree fill more of the view.
    void fit(double magnification = 1);

    /// Keeps what is under the point of the view where it is.
    void zoomAt(QPointF viewPoint, double zoom);
    void panBy(QPointF pixels);
    void place(QPointF layoutPoint, QPointF viewPoint);

    /// Pans as little as it takes to bring an area of the layout into view.
    void bringIntoView(const QRectF &area);

private:
    QSizeF scales() const;

    QRectF m_bounds{0, 0, 1, 1};
    QSizeF m_viewSize{1, 1};
    double m_zoom = 1;
    QPointF m_offset;
};

} // namespace coppice
