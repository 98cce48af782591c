#include "widgets/classroom/step_stage.h"

#include "widgets/classroom/step_html.h"
#include "widgets/common/labels.h"
#include "widgets/common/layouts.h"

#include <QPalette>
#include <QScrollArea>

namespace coppice {

StepStage::StepStage(QWidget *parent)
    : QSplitter(Qt::Vertical, parent),
      m_canvas(named(new TreeCanvas, "stepCanvas", tr("The tree so far"))),
      m_legend(new ClassLegend),
      m_board(makeLabel(TextRole::Plain, {}, "stepBoard")),
      m_model(new QStackedWidget),
      m_rows(new TableModel(this)),
      m_rowsView(named(new TableView(m_rows), "stepRows", tr("The rows, with those concerned first"))),
      m_regions(new RegionPlot),
      m_below(new QSplitter)
{
    auto *tree = new QWidget;
    stackTightly(tree, {m_canvas, m_legend}, m_canvas);
    m_board->setTextFormat(Qt::RichText);
    m_board->setAlignment(Qt::AlignTop);
    m_board->setMargin(12);
    m_board->setFont(scaledFont(font(), 1.1));
    QScrollArea *board = makeScroller(m_board);
    for (QWidget *white : std::initializer_list<QWidget *>{m_board, m_legend}) {
        white->setAutoFillBackground(true);
        white->setBackgroundRole(QPalette::Base);
    }
    m_model->addWidget(tree);
    m_model->addWidget(board);
    m_below->addWidget(m_rowsView);
    m_below->addWidget(m_regions);
    addWidget(m_model);
    addWidget(m_below);
    setCollapsible(0, false);
}

void StepStage::setReplay(const Replay &replay)
{
    const auto plane = RegionPlot::planeOf(replay);
    m_hasPlane = plane.has_value();
    m_regions->setVisible(m_hasPlane);
    if (plane)
        m_regions->setPoints(replay.data(), replay.recording().table.rows, *plane);
    m_legend->setClasses(replay.data().schema().classAttribute());
    m_showsGrownTree = false;
    const bool isMostlyTree = replay.recording().model->tree() != nullptr && !m_hasPlane;
    const bool isMostlyModel = isMostlyTree || replay.recording().model->as<Bayes>() != nullptr;
    setSizes({isMostlyModel ? 700 : 480, isMostlyModel ? 300 : 520});
    m_below->setSizes({400, 600});
}

void StepStage::setMagnification(double magnification)
{
    m_isMagnified = magnification > 1;
    m_canvas->setMagnification(magnification);
    m_showsGrownTree = false;
    m_rowsView->verticalHeader()->setDefaultSectionSize(m_rowsView->fontMetrics().height() + 6);
    m_rowsView->fitColumns();
}

void StepStage::showFrame(const std::shared_ptr<const StepFrame> &frame, const Replay &replay)
{
    const Narration &told = frame->told;
    // From afar, a tree needs the whole height. A question needs the rows, though.
    const bool hidesRows = m_isMagnified && !frame->isAsking && replay.recording().model->tree() != nullptr &&
                           replay.scopeAt(0).phase != Phase::Testing;
    m_rowsView->setVisible(!hidesRows);
    m_below->setVisible(!hidesRows || m_hasPlane);
    m_model->setCurrentIndex(frame->scene ? 0 : 1);
    const bool isGrownTree = replay.isAboutTree(frame->moment) && replay.stepAt(frame->moment) != nullptr;
    if (frame->scene) {
        m_canvas->showStep(frame->scene, told.focus, m_showsGrownTree && isGrownTree);
        m_canvas->setMatches(frame->changedNodes);
        m_legend->setClasses(frame->scene->model().schema().classAttribute());
    }
    m_showsGrownTree = isGrownTree;
    m_board->setText(boardHtml(told.board, palette()) +
                     tableHtml({told.sheet}, palette(), TableWidth::AsNeeded));

    m_rows->setTable(replay.data(), {frame, &frame->listedRows});
    m_rows->setMarkedRows({frame, &told.rows});
    m_rows->setRowsInPlay(told.rowsInPlay ? SharedRows(frame, &*told.rowsInPlay) : nullptr);
    m_rowsView->scrollToTop();
    for (ColumnIndex column = 0; column < replay.data().columnCount(); ++column)
        m_rowsView->setColumnHidden(static_cast<int>(column), replay.data().schema()[column].ignored);
    if (m_hasPlane)
        m_regions->showRegions(told.regions);
}

} // namespace coppice
