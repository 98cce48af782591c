#pragma once

#include "widgets/common/dock.h"

#include <QMainWindow>

class QComboBox;
class QStackedWidget;
class QTabWidget;

namespace coppice {

class BuilderPanel;
class ClassroomPage;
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
    QList<QDockWidget *> docks() const { return {learnerDock, modelsDock, inspectorDock, rowsDock}; }

    /// The tools for a tree by hand, which are made on first use.
    BuilderPanel *builderPanel();
    ScoreStrip *scoreStrip();
    void showBuilder(bool isShown);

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
    ClassroomPage *const classroomPage;
    LearnerPanel *const learnerPanel;
    FiltersPanel *const filtersPanel;
    TestPanel *const testPanel;
    ModelList *const modelList;
    ColumnPanel *const columnPanel;
    RankedSplitsPanel *const attributeRanking;
    Inspector *const inspector;
    QStackedWidget *const treeSide;
    RuleInspector *const ruleInspector;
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

    BuilderPanel *m_builderPanel = nullptr;
    ScoreStrip *m_scoreStrip = nullptr;
    QList<QDockWidget *> m_docksPutAway;
    bool m_userClosedRows = false;
};

} // namespace coppice
