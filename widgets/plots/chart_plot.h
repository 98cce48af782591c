#pragma once

#include "core/support/chart.h"
#include "widgets/plots/plot.h"

#include <QEvent>
#include <QResizeEvent>
#include <QString>
#include <QWidget>

namespace coppice {

/// Draws a Chart.
class ChartPlot : public Plot {
    Q_OBJECT

public:
    ChartPlot(const QString &objectName, const QString &name, QWidget *parent = nullptr);

    void setChart(Chart chart);
    const Chart &chart() const { return m_chart; }

protected:
    void changeEvent(QEvent *event) override;
    void resizeEvent(QResizeEvent *event) override;

private:
    void drawChart();
    void setUpAxes();
    QCPAbstractPlottable *addSeries(const Chart::Series &series);
    void addWhiskers(const Chart::Series &series, QCPAbstractPlottable *drawn);
    void namePoints();

    Chart m_chart;
    QCPBarsGroup *m_bars;
};

} // namespace coppice
