#pragma once

#include "app/gui/editor.h"
#include "app/gui/job_runner.h"
#include "app/gui/workspace.h"

#include <QMainWindow>

class QLabel;
class QStackedWidget;

namespace coppice {

struct Controllers;
class JobStatus;
class NoticeBar;
class WelcomePage;
class Workbench;

/// Puts the first screen, the workbench, the controllers and the menus together.
class MainWindow : public QMainWindow {
    Q_OBJECT

public:
    MainWindow();
    ~MainWindow() override;

    /// A path or a sample's reference.
    void open(const QString &reference);

    const Workspace &workspace() const { return m_workspace; }
    JobRunner &jobs() { return m_jobs; }

protected:
    void closeEvent(QCloseEvent *event) override;
    void dragEnterEvent(QDragEnterEvent *event) override;
    void dropEvent(QDropEvent *event) override;

private:
    void layOut();
    void showTitle();

    Workspace m_workspace;
    JobRunner m_jobs;
    Workbench *m_bench;
    WelcomePage *m_welcome;
    QStackedWidget *m_screens;
    NoticeBar *m_errors;
    NoticeBar *m_remarks;
    NoticeBar *m_offers;
    JobStatus *m_jobStatus;
    QLabel *m_tableSize;
    Editor m_editor;
    std::unique_ptr<Controllers> m_controllers;
    bool m_mayClose = false;
};

} // namespace coppice
