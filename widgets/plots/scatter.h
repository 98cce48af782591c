#pragma once

#include "core/model/model.h"
#include "widgets/data/table_model.h"

#include <QImage>
#include <QRectF>

namespace coppice {

/// Rows as points. Every row is drawn however many there are, so this is work for a worker.
struct Scatter {
    Dataset data;
    SharedRows rows;   ///< Null for all.
    SharedRows marked; ///< If there are any, the others fade.
    ColumnIndex x = 0;
    ColumnIndex y = 0;
    double jitter = 0; ///< From 0 to 1. Labels always get some, or their points would lie on one another.

    /// In the columns' values, with the least y as the top. It holds every point, with a margin.
    QRectF naturalFrame() const;

    /// The points within a frame, on a clear ground.
    QImage draw(const QRectF &frame, QSize size, double pixelRatio, const Task &task) const;

    /// Whether `drawRegions` has anything to show for a model of this table.
    bool showsRegionsOf(const Model &model) const;
    /// Tints the frame by the class that the model gives to a row with just these two values.
    QImage drawRegions(const Model &model, const QRectF &frame, QSize size, const Task &task) const;

    /// The rows whose points, as they are drawn, lie in the area.
    Selection rowsIn(const QRectF &area) const;

    std::size_t countWithoutPoint() const;
};

} // namespace coppice
