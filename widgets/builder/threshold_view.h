#pragma once

#include "core/insight/histogram.h"
#include "core/split/cut_curve.h"

#include <QKeyEvent>
#include <QMouseEvent>
#include <QPaintEvent>
#include <QWidget>

namespace coppice {

/// A numeric column's histogram by class, with the measure's curve above it and cuts that can be dragged. A
/// double click adds a cut, or takes one away. The arrow keys move the cut that was touched last.
class ThresholdView : public QWidget {
    Q_OBJECT

public:
    explicit ThresholdView(QWidget *parent = nullptr);

    void setColumn(Histogram histogram, CutCurve curve, Attribute attribute);
    void setCuts(std::vector<double> cuts);
    const std::vector<double> &cuts() const { return m_cuts; }
    double pixelOf(double value) const;

signals:
    void moved();
    void released();

protected:
    void paintEvent(QPaintEvent *event) override;
    void mousePressEvent(QMouseEvent *event) override;
    void mouseMoveEvent(QMouseEvent *event) override;
    void mouseReleaseEvent(QMouseEvent *event) override;
    void mouseDoubleClickEvent(QMouseEvent *event) override;
    void keyPressEvent(QKeyEvent *event) override;

private:
    double valueAt(double pixel) const;
    void moveCut(double value);

    Histogram m_histogram;
    CutCurve m_curve;
    Attribute m_attribute;
    std::vector<double> m_cuts; ///< Ascending.
    std::size_t m_held = 0;
    bool m_hasMoved = false;
};

} // namespace coppice
