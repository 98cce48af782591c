#pragma once

#include "widgets/classroom/region_plot.h"
#include "widgets/classroom/step_frame.h"
#include "widgets/common/class_bar.h"
#include "widgets/data/table_model.h"
#include "widgets/data/table_view.h"
#include "widgets/tree/tree_canvas.h"

#include <QLabel>
#include <QSplitter>
#include <QStackedWidget>
#include <QWidget>

#include <memory>

namespace coppice {

/// The model so far, as a tree or a list, with the table's rows below it and its regions where they can be
/// drawn.
class StepStage : public QSplitter {
    Q_OBJECT

public:
    explicit StepStage(QWidget *parent = nullptr);

    void setReplay(const Replay &replay);
    void showFrame(const std::shared_ptr<const StepFrame> &frame, const Replay &replay);
    void setMagnification(double magnification);
    TreeCanvas *canvas() const { return m_canvas; }

private:
    TreeCanvas *m_canvas;
    ClassLegend *m_legend;
    QLabel *m_board;
    QStackedWidget *m_model;
    TableModel *m_rows;
    TableView *m_rowsView;
    RegionPlot *m_regions;
    QSplitter *m_below;
    bool m_hasPlane = false;
    bool m_isMagnified = false;
    bool m_showsGrownTree = false;
};

} // namespace coppice
