#pragma once

#include "core/data/schema.h"

#include <qcustomplot.h>

namespace coppice {

/// A QCustomPlot in the window's colours, on which dragging marks out a rectangle.
class Plot : public QCustomPlot {
    Q_OBJECT

public:
    explicit Plot(QWidget *parent = nullptr);

    /// Gives the axis the ticks that suit a column: numbers, dates or labels.
    static void setTicksFor(QCPAxis *axis, const Attribute &attribute);
    static void setTicks(QCPAxis *axis, const QStringList &labels);

signals:
    /// In pixels; of no size for a click.
    void marked(const QRect &area);

protected:
    void changeEvent(QEvent *event) override;
    void mousePressEvent(QMouseEvent *event) override;
    void mouseMoveEvent(QMouseEvent *event) override;
    void mouseReleaseEvent(QMouseEvent *event) override;

private:
    void takeColours();

    QRubberBand *m_band;
    std::optional<QPoint> m_pressedAt;
};

} // namespace coppice
