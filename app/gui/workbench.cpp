#include "app/gui/workbench.h"

#include "widgets/builder/builder_panel.h"
#include "widgets/builder/score_strip.h"
#include "widgets/classroom/classroom_page.h"
#include "widgets/common/labels.h"
#include "widgets/common/layouts.h"
#include "widgets/compare/compare_page.h"
#include "widgets/data/column_panel.h"
#include "widgets/data/data_page.h"
#include "widgets/data/table_model.h"
#include "widgets/data/table_view.h"
#include "widgets/inspector/inspector.h"
#include "widgets/inspector/ranked_splits_panel.h"
#include "widgets/inspector/row_panel.h"
#include "widgets/learner/filters_panel.h"
#include "widgets/learner/learner_panel.h"
#include "widgets/learner/test_panel.h"
#include "widgets/models/member_bar.h"
#include "widgets/models/model_list.h"
#include "widgets/plots/scatter_page.h"
#include "widgets/results/results_page.h"
#include "widgets/rules/rule_inspector.h"
#include "widgets/rules/rules_page.h"
#include "widgets/tree/tree_page.h"

#include <QApplication>
#include <QComboBox>
#include <QDockWidget>
#include <QLabel>
#include <QScrollArea>
#include <QStackedWidget>
#include <QStyle>
#include <QTabWidget>
#include <QToolBar>
#include <QWidget>

namespace coppice {

Workbench::Workbench(QWidget *parent)
    : QMainWindow(parent),
      toolBar(addToolBar(tr("Tools"))),
      classChoice(makeNarrowChoice("classChoice", tr("Class"), 16)),
      tabs(named(new QTabWidget, "tabs", tr("Views"))),
      dataPage(new DataPage),
      scatterPage(new ScatterPage),
      treePage(new TreePage),
      rulesPage(new RulesPage),
      resultsPage(new ResultsPage),
      comparePage(new ComparePage),
      classroomPage(new ClassroomPage),
      memberBar(new MemberBar),
      learnerPanel(new LearnerPanel),
      filtersPanel(new FiltersPanel),
      testPanel(new TestPanel),
      modelList(new ModelList),
      columnPanel(new ColumnPanel),
      attributeRanking(named(new RankedSplitsPanel(12), "attributeRanking", tr("Attributes, best first"))),
      inspector(new Inspector),
      treeSide(new QStackedWidget),
      ruleInspector(new RuleInspector),
      rowPanel(new RowPanel),
      sideTabs(named(new QTabWidget, "sideTabs", tr("Inspector"))),
      rowsModel(new TableModel(this)),
      rowsView(named(new TableView(rowsModel), "selectedRows", tr("Rows behind the selection"))),
      learnerDock(new Dock("learnerDock", tr("Learner"), createLearnerSide(), {250, 480})),
      modelsDock(new Dock("modelsDock", tr("Models"), modelList, {250, 180})),
      inspectorDock(new Dock("inspectorDock", tr("Inspector"), createInspectorSide(), {296, 600})),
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
    classChoice->setToolTip(tr("The column to predict"));
    connect(rowsDock, &Dock::toggledByUser, this, [this](bool shown) { m_userClosedRows = !shown; });

    setCentralWidget(new QWidget);
    stackTightly(centralWidget(), {tabs, memberBar}, tabs);
    tabs->addTab(dataPage, tr("Data"));
    tabs->addTab(scatterPage, tr("Plot"));
    tabs->addTab(treePage, tr("Tree"));
    tabs->addTab(rulesPage, tr("Rules"));
    tabs->addTab(resultsPage, tr("Results"));
    tabs->addTab(comparePage, tr("Compare"));
    tabs->addTab(classroomPage, tr("Steps"));
    connect(tabs, &QTabWidget::currentChanged, this, [this] {
        makeRoom(needsRoom());
        placeMemberBar();
        if (tabs->currentWidget() == dataPage || tabs->currentWidget() == scatterPage)
            showRowPanel(false);
    });
    placeMemberBar();
    setCorner(Qt::BottomLeftCorner, Qt::LeftDockWidgetArea);
    setCorner(Qt::BottomRightCorner, Qt::RightDockWidgetArea);
    resetLayout();
}

QWidget *Workbench::createLearnerSide()
{
    QLabel *heading = makeLabel(TextRole::Heading, tr("How to test"));
    heading->setContentsMargins(0, 4, 0, 0);
    QScrollArea *side = makeSide({learnerPanel, filtersPanel, heading, testPanel});
    side->setMinimumWidth(17 * fontMetrics().horizontalAdvance("nn") - 6);
    return side;
}

QWidget *Workbench::createInspectorSide()
{
    // It tells about whatever the middle of the window shows.
    auto *side = new QStackedWidget;
    side->addWidget(columnPanel);
    side->addWidget(makeSide(
        {makeLabel(TextRole::Muted,
                   tr("How well each attribute parts the classes by itself. Click one to plot it across.")),
         attributeRanking}));
    treeSide->addWidget(inspector);
    side->addWidget(treeSide);
    side->addWidget(ruleInspector);
    side->addWidget(makeHint(tr("To see some rows, click a leaf under Model or, where there are classes, a "
                                "cell of the confusion matrix.")));
    side->setMinimumWidth(21 * fontMetrics().horizontalAdvance("nn"));
    connect(tabs, &QTabWidget::currentChanged, side, &QStackedWidget::setCurrentIndex);
    sideTabs->addTab(side, tr("Selection"));
    sideTabs->addTab(rowPanel, tr("Try a Row"));
    return sideTabs;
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
    resizeDocks({learnerDock, modelsDock},
                {learnerDock->sizeHint().height(), modelsDock->sizeHint().height()}, Qt::Vertical);
}

BuilderPanel *Workbench::builderPanel()
{
    if (!m_builderPanel) {
        m_builderPanel = new BuilderPanel;
        treeSide->addWidget(m_builderPanel);
    }
    return m_builderPanel;
}

ScoreStrip *Workbench::scoreStrip()
{
    if (!m_scoreStrip) {
        m_scoreStrip = new ScoreStrip;
        treePage->addFooter(m_scoreStrip);
    }
    return m_scoreStrip;
}

void Workbench::showBuilder(bool isShown)
{
    treeSide->setCurrentWidget(isShown ? static_cast<QWidget *>(builderPanel()) : inspector);
    if (isShown || m_scoreStrip != nullptr)
        scoreStrip()->setVisible(isShown);
}

void Workbench::showModel(bool asRules) const
{
    // Typing an option, to learn again, must be able to go on.
    const bool takesFocus = !learnerDock->isAncestorOf(QApplication::focusWidget());
    tabs->setCurrentWidget(asRules ? static_cast<QWidget *>(rulesPage) : treePage);
    if (takesFocus)
        tabs->currentWidget()->setFocus();
}

void Workbench::focusPanel(int step) const
{
    const auto entranceOf = [](QWidget *panel) -> QWidget * {
        if (panel->focusProxy() != nullptr && panel->focusProxy()->isVisible())
            return panel;
        for (QWidget *next = panel->nextInFocusChain(); next != panel; next = next->nextInFocusChain())
            if (panel->isAncestorOf(next) && next->isVisible() && next->isEnabled() &&
                (next->focusPolicy() & Qt::TabFocus) != 0)
                return next;
        return nullptr;
    };
    const QList<QWidget *> panels{learnerDock->widget(), modelsDock->widget(), tabs->currentWidget(),
                                  inspectorDock->widget(), rowsDock->widget()};
    const qsizetype current =
        std::ranges::find_if(
            panels, [](const QWidget *panel) { return panel->isAncestorOf(QApplication::focusWidget()); }) -
        panels.begin();
    for (qsizetype distance = 1; distance <= panels.size(); ++distance) {
        if (QWidget *entrance =
                entranceOf(panels[(current + panels.size() + step * distance) % panels.size()])) {
            entrance->setFocus(Qt::TabFocusReason);
            return;
        }
    }
}

void Workbench::showMembers(std::size_t member, std::size_t count, const QString &role)
{
    memberBar->showMember(member, count, role);
    m_hasMembers = !role.isEmpty();
    placeMemberBar();
}

void Workbench::placeMemberBar() const
{
    memberBar->setVisible(m_hasMembers &&
                          (tabs->currentWidget() == treePage || tabs->currentWidget() == rulesPage));
}

void Workbench::showRowPanel(bool isShown) const
{
    sideTabs->setCurrentIndex(isShown ? 1 : 0);
}

/// The steps bring their own rows and inspector, and two models need the width.
bool Workbench::needsRoom() const
{
    return tabs->currentWidget() == classroomPage || tabs->currentWidget() == comparePage;
}
void Workbench::makeRoom(bool isNeeded)
{
    for (QDockWidget *dock : std::exchange(m_docksPutAway, {}))
        dock->show();
    for (Dock *dock : {inspectorDock, rowsDock}) {
        if (isNeeded && !dock->isHidden()) {
            m_docksPutAway << dock;
            dock->hide();
        }
    }
}

QByteArray Workbench::savedLayout()
{
    makeRoom(false);
    QByteArray layout = saveState();
    makeRoom(needsRoom());
    return layout;
}

void Workbench::revealRows()
{
    if (m_userClosedRows || !rowsDock->isHidden())
        return;
    rowsDock->show();
    resizeDocks({rowsDock}, {height() / 4}, Qt::Vertical);
}

} // namespace coppice
