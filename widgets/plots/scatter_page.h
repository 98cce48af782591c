#pragma once

#include "widgets/plots/scatter.h"

#include <QTimer>
#include <QWidget>

class QComboBox;
class QCPItemPixmap;
class QLabel;
class QSlider;
class QToolButton;

namespace coppice {

class ClassLegend;
class Plot;

struct ScatterPicture {
    QRectF frame;
    QImage points;
    std::size_t rowsWithoutPoint = 0;
    QString regionsRemark;
};

/// Any two columns against each other. It draws the axes; the points come as a picture from a worker.
class ScatterPage : public QWidget {
    Q_OBJECT

public:
    explicit ScatterPage(QWidget *parent = nullptr);

    /// `isFresh` says that it is another table, and not another version of the same.
    void setTable(const Dataset &table, SharedRows rows, bool isFresh);
    void setMarkedRows(SharedRows rows);

    /// The model whose regions may be drawn behind the points, if it is one of this very table.
    void setModel(std::shared_ptr<const Model> model, const Dataset &learnedFrom);
    const Scatter &scatter() const { return m_scatter; }
    void setAxes(ColumnIndex x, ColumnIndex y, double jitter);

    /// Plots the first two, numbers before labels, unless the axes have been chosen since the table opened.
    void suggestAxes(std::vector<ColumnIndex> columns);
    /// While it is on, a click adds a point and the frame holds still.
    void setDrawing(bool drawing);

    /// Work for a worker, whose result goes to showPicture.
    std::function<ScatterPicture(const Task &)> pictureWork() const;
    void showPicture(const ScatterPicture &picture);

    /// The widget that takes the clicks, and where in it a point of the columns' values lies.
    QWidget *surface() const;
    QPoint pixelOf(QPointF point) const;

signals:
    /// A picture that is being drawn would no longer fit. The other signal follows, once the page is in view.
    void pictureStale();
    void pictureNeeded();
    void areaChosen(const QRectF &area);

    /// The texts to enter in a new row, for the two columns and the class.
    void pointAdded(const std::map<coppice::ColumnIndex, std::string> &entries);

protected:
    bool eventFilter(QObject *watched, QEvent *event) override;

private:
    QLayout *createTools();
    void takeAxes();
    void showDrawingTools();
    void mark(const QRect &pixels);
    void addPoint(QPointF point);
    void holdFrame();
    QPointF pointAt(QPointF pixel) const;

    Scatter m_scatter;
    std::shared_ptr<const Model> m_model;
    Dataset m_learnedFrom;
    bool m_hasChosenAxes = false;
    std::optional<QRectF> m_heldFrame;
    Plot *m_plot;
    QCPItemPixmap *m_points;
    QComboBox *m_x;
    QComboBox *m_y;
    QSlider *m_jitter;
    QToolButton *m_regions;
    QToolButton *m_drawing;
    QComboBox *m_drawnClass;
    ClassLegend *m_legend;
    QLabel *m_remark;
    QTimer m_redrawing;
};

} // namespace coppice
