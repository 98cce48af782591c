#pragma once

#include "widgets/common/dock.h"

#include <QMainWindow>

class QComboBox;
class QLabel;
class QTabWidget;

namespace coppice {

class Inspector;
class LearnerPanel;
class ModelList;
class NoticeBar;
class ResultsPage;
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

    /// Opens the dock for the selection's rows, unless the user has closed it.
    void revealRows();

    QToolBar *toolBar;
    QComboBox *classChoice;
    QTabWidget *tabs;
    QWidget *dataPage;
    NoticeBar *readerNotes;
    TableModel *tableModel;
    TableView *tableView;
    TreePage *treePage;
    ResultsPage *resultsPage;
    LearnerPanel *learnerPanel;
    TestPanel *testPanel;
    ModelList *modelList;
    Inspector *inspector;
    TableModel *rowsModel;
    TableView *rowsView;
    Dock *learnerDock;
    Dock *modelsDock;
    Dock *inspectorDock;
    Dock *rowsDock;

private:
    QWidget *createLearnerSide();

    bool m_userClosedRows = false;
};

} // namespace coppice
