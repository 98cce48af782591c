#pragma once

#include "widgets/common/dock.h"

#include <QMainWindow>

class QComboBox;
class QStackedWidget;
class QTabWidget;

namespace coppice {

class BuilderPanel;
class ClassroomPage;
class ComparePage;
class MemberBar;
class RowPanel;
class ScoreStrip;
class ColumnPanel;
class DataPage;
class FiltersPanel;
class Inspector;
class LearnerPanel;
class ModelList;
class RankedSplitsPanel;
class ResultsPage;
class RuleInspector;
class RulesPage;
class ScatterPage;
class TableModel;
class TableView;
class TestPanel;
class TreePage;

/// Lays out the views round an open table. It only holds them; the controllers fill them.
class Workbench : public QMainWindow {
    Q_OBJECT

public:
    explicit Workbench(QWidget *parent = nullptr);

    void resetLayout();

    /// Gives the focus to the next panel, or with -1 to the one before. In the grid, Tab goes from cell to
    /// cell.
    void focusPanel(int step) const;
    QList<QDockWidget *> docks() const { return {learnerDock, modelsDock, inspectorDock, rowsDock}; }

    /// The tools for a tree by hand, which are made on first use.
    BuilderPanel *builderPanel();
    ScoreStrip *scoreStrip();
    void showBuilder(bool isShown);

    /// Turns to the rules, or else to the tree or whatever stands in its place.
    void showModel(bool asRules) const;
    void showMembers(std::size_t member, std::size_t count, const QString &role);
    void showRowPanel(bool isShown) const;

    /// How the docks stand, with those that only a page has put away.
    QByteArray savedLayout();

    /// Opens the dock for the selection's rows, unless the user has closed it.
    void revealRows();

    QToolBar *const toolBar;
    QComboBox *const classChoice;
    QTabWidget *const tabs;
    DataPage *const dataPage;
    ScatterPage *const scatterPage;
    TreePage *const treePage;
    RulesPage *const rulesPage;
    ResultsPage *const resultsPage;
    ComparePage *const comparePage;
    ClassroomPage *const classroomPage;
    MemberBar *const memberBar;
    LearnerPanel *const learnerPanel;
    FiltersPanel *const filtersPanel;
    TestPanel *const testPanel;
    ModelList *const modelList;
    ColumnPanel *const columnPanel;
    RankedSplitsPanel *const attributeRanking;
    Inspector *const inspector;
    QStackedWidget *const treeSide;
    RuleInspector *const ruleInspector;
    RowPanel *const rowPanel;
    QTabWidget *const sideTabs;
    TableModel *const rowsModel;
    TableView *const rowsView;
    Dock *const learnerDock;
    Dock *const modelsDock;
    Dock *const inspectorDock;
    Dock *const rowsDock;

private:
    QWidget *createLearnerSide();
    QWidget *createInspectorSide();

    void makeRoom(bool isNeeded);
    bool needsRoom() const;
    void placeMemberBar() const;

    BuilderPanel *m_builderPanel = nullptr;
    ScoreStrip *m_scoreStrip = nullptr;
    QList<QDockWidget *> m_docksPutAway;
    bool m_userClosedRows = false;
    bool m_hasMembers = false;
};

} // namespace coppice
