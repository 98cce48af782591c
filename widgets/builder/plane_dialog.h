#pragma once

#include "widgets/classroom/region_plot.h"
#include "widgets/data/table_model.h"

#include <QComboBox>
#include <QDialog>
#include <QEvent>
#include <QLabel>
#include <QObject>
#include <QPointF>
#include <QString>
#include <QWidget>

#include <optional>

namespace coppice {

/// Draws a split on the scatter plot of a node's rows: a rectangle or a line by a drag, a polygon click by
/// click.
class PlaneDialog : public QDialog {
    Q_OBJECT

public:
    /// The columns are the numeric ones, best first; there are at least two.
    PlaneDialog(Dataset table, SharedRows rows, const std::vector<ColumnIndex> &columns, QWidget *parent);

    /// Nothing until a shape has been drawn.
    std::optional<Split> split() const;
    void showFigures(const QString &figures) { m_figures->setText(figures); }

signals:
    void changed();

protected:
    bool eventFilter(QObject *watched, QEvent *event) override;

private:
    enum class Shape : std::uint8_t { Rectangle, Polygon, Line };

    Shape shape() const { return static_cast<Shape>(m_shape->currentIndex()); }
    InRegion::Corner cornerAt(QPointF pixel) const;
    void startOver();
    void showShape();

    Dataset m_table;
    SharedRows m_rows;
    QComboBox *m_across;
    QComboBox *m_up;
    QComboBox *m_shape;
    RegionPlot *m_plot;
    QCPCurve *m_outline;
    QLabel *m_figures;
    std::vector<InRegion::Corner> m_clicked;
};

} // namespace coppice
