#include "app/gui/workbench.h"

#include "widgets/common/labels.h"
#include "widgets/common/notice_bar.h"
#include "widgets/data/table_model.h"
#include "widgets/data/table_view.h"
#include "widgets/inspector/inspector.h"
#include "widgets/learner/learner_panel.h"
#include "widgets/learner/test_panel.h"
#include "widgets/models/model_list.h"
#include "widgets/results/results_page.h"
#include "widgets/tree/tree_page.h"

#include <QBoxLayout>
#include <QComboBox>
#include <QDockWidget>
#include <QScrollArea>
#include <QTabWidget>
#include <QToolBar>

namespace coppice {

Workbench::Workbench(QWidget *parent)
    : QMainWindow(parent),
      toolBar(addToolBar(tr("Tools"))),
      classChoice(named(new QComboBox, "classChoice", tr("Class"))),
      tabs(named(new QTabWidget, "tabs", tr("Views"))),
      dataPage(new QWidget),
      readerNotes(named(new NoticeBar(NoticeBar::Tone::Quiet), "readerNotes", tr("How the file was read"))),
      tableModel(new TableModel(this)),
      tableView(named(new TableView(tableModel), "dataTable", tr("The data"))),
      treePage(new TreePage),
      resultsPage(new ResultsPage),
      learnerPanel(new LearnerPanel),
      testPanel(new TestPanel),
      modelList(new ModelList),
      inspector(new Inspector),
      rowsModel(new TableModel(this)),
      rowsView(named(new TableView(rowsModel), "selectedRows", tr("Rows behind the selection"))),
      learnerDock(new Dock("learnerDock", tr("Learner"), createLearnerSide(), {240, 440})),
      modelsDock(new Dock("modelsDock", tr("Models"), modelList, {240, 220})),
      inspectorDock(new Dock("inspectorDock", tr("Inspector"), inspector, {296, 600})),
      rowsDock(new Dock("rowsDock", tr("Rows"), rowsView, {600, 180}))
{
    setObjectName("workbench");
    setWindowFlags(Qt::Widget);
    setContextMenuPolicy(Qt::NoContextMenu);
    setDockOptions(AllowTabbedDocks);
    toolBar->setObjectName("mainToolBar");
    toolBar->setMovable(false);
    toolBar->setIconSize({17, 17});
    toolBar->setToolButtonStyle(Qt::ToolButtonTextBesideIcon);
    classChoice->setSizeAdjustPolicy(QComboBox::AdjustToMinimumContentsLengthWithIcon);
    classChoice->setMinimumContentsLength(16);
    classChoice->setMaxVisibleItems(24);
    classChoice->setToolTip(tr("The column to predict"));

    connect(rowsDock, &Dock::toggledByUser, this, [this](bool shown) { m_userClosedRows = !shown; });

    auto *dataLayout = new QVBoxLayout(dataPage);
    dataLayout->setContentsMargins({});
    dataLayout->setSpacing(0);
    dataLayout->addWidget(readerNotes);
    dataLayout->addWidget(tableView, 1);
    tabs->addTab(dataPage, tr("Data"));
    tabs->addTab(treePage, tr("Tree"));
    tabs->addTab(resultsPage, tr("Results"));
    setCentralWidget(tabs);
    setCorner(Qt::BottomLeftCorner, Qt::LeftDockWidgetArea);
    setCorner(Qt::BottomRightCorner, Qt::RightDockWidgetArea);
    resetLayout();
}

QWidget *Workbench::createLearnerSide()
{
    auto *content = new QWidget;
    auto *layout = new QVBoxLayout(content);
    layout->setContentsMargins(10, 2, 10, 10);
    layout->addWidget(learnerPanel);
    layout->addSpacing(6);
    layout->addWidget(makeLabel(TextRole::Heading, tr("How to test")));
    layout->addWidget(testPanel);
    layout->addStretch();
    auto *scroller = new QScrollArea;
    scroller->setWidget(content);
    scroller->setWidgetResizable(true);
    scroller->setFrameShape(QFrame::NoFrame);
    scroller->setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    scroller->setMinimumWidth(content->minimumSizeHint().width() +
                              style()->pixelMetric(QStyle::PM_ScrollBarExtent));
    return scroller;
}

void Workbench::resetLayout()
{
    for (QDockWidget *dock : docks())
        removeDockWidget(dock);
    addDockWidget(Qt::LeftDockWidgetArea, learnerDock);
    addDockWidget(Qt::LeftDockWidgetArea, modelsDock);
    addDockWidget(Qt::RightDockWidgetArea, inspectorDock);
    addDockWidget(Qt::BottomDockWidgetArea, rowsDock);
    for (QDockWidget *dock : docks())
        dock->setVisible(dock != rowsDock);
    m_userClosedRows = false;
    resizeDocks({learnerDock, inspectorDock},
                {learnerDock->sizeHint().width(), inspectorDock->sizeHint().width()}, Qt::Horizontal);
}

void Workbench::revealRows()
{
    if (m_userClosedRows || !rowsDock->isHidden())
        return;
    rowsDock->show();
    resizeDocks({rowsDock}, {height() / 4}, Qt::Vertical);
}

} // namespace coppice
