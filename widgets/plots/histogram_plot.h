#pragma once

#include "core/insight/histogram.h"

#include <QWidget>

namespace coppice {

class Plot;

/// A column's histogram, stacked by class. Clicking a bar, or dragging over several, chooses their rows.
class HistogramPlot : public QWidget {
    Q_OBJECT

public:
    explicit HistogramPlot(QWidget *parent = nullptr);

    void setHistogram(const Histogram &histogram, const Schema &schema, ColumnIndex column);

    /// The widget that takes the clicks, and the middle of a bar within it.
    QWidget *surface() const;
    QPoint centreOf(std::size_t bin) const;

signals:
    void chosen(const coppice::Condition &condition);

private:
    void choose(const QRect &area);

    Plot *m_plot;
    Histogram m_histogram;
    bool m_isSideways = false;
};

} // namespace coppice
