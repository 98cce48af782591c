#pragma once

#include "app/gui/controller.h"

#include <QMainWindow>

class QStackedWidget;

namespace coppice {

class ExportController;
class FileController;
class JobStatus;
class LearningController;
class ManualWindow;
class WelcomePage;

/// Puts the first screen, the workbench, the controllers and the menus together.
class MainWindow : public QMainWindow {
    Q_OBJECT

public:
    MainWindow();
    ~MainWindow() override;

    /// A path or a sample's reference.
    void open(const QString &reference);

    const Workspace &workspace() const { return m_workspace; }
    const JobRunner &jobs() const { return m_jobs; }

protected:
    void closeEvent(QCloseEvent *event) override;
    void dragEnterEvent(QDragEnterEvent *event) override;
    void dropEvent(QDropEvent *event) override;

private:
    WindowParts parts();
    void createToolBar();
    void createFileMenu();
    void createModelMenu();
    void createViewMenu();
    void createHelpMenu();
    void showTable();
    void showManual();

    Workspace m_workspace;
    JobRunner m_jobs;
    Workbench *m_bench;
    WelcomePage *m_welcome;
    QStackedWidget *m_screens;
    NoticeBar *m_errors;
    JobStatus *m_jobStatus;
    QLabel *m_tableSize;
    FileController *m_files;
    LearningController *m_learning;
    ExportController *m_exports;
    ManualWindow *m_manual = nullptr;
};

} // namespace coppice
