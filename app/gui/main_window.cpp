#include "app/gui/main_window.h"

#include "app/common/samples.h"
#include "app/gui/export_controller.h"
#include "app/gui/file_controller.h"
#include "app/gui/job_status.h"
#include "app/gui/learning_controller.h"
#include "app/gui/selection_controller.h"
#include "core/support/text.h"
#include "widgets/common/actions.h"
#include "widgets/common/labels.h"
#include "widgets/common/manual_window.h"
#include "widgets/learner/learner_panel.h"
#include "widgets/tree/tree_page.h"
#include "widgets/welcome/welcome_page.h"

#include <QActionGroup>
#include <QBoxLayout>
#include <QComboBox>
#include <QDockWidget>
#include <QDropEvent>
#include <QMenuBar>
#include <QMessageBox>
#include <QMimeData>
#include <QScreen>
#include <QSettings>
#include <QToolBar>

namespace coppice {
namespace {

std::vector<SampleCard> sampleCards()
{
    std::vector<SampleCard> cards;
    for (const Sample &sample : samples())
        cards.push_back({toQt(sample.reference()), toQt(sample.title), toQt(sample.description)});
    return cards;
}

Theme savedTheme()
{
    return static_cast<Theme>(
        std::clamp(QSettings().value("theme").toInt(), 0, static_cast<int>(Theme::Dark)));
}

QString droppedFile(const QDropEvent &event)
{
    return event.mimeData()->hasUrls() ? event.mimeData()->urls().value(0).toLocalFile() : QString();
}

/// Widgets take their sizes from the font, so the theme has to come before any of them.
Workbench *createWorkbench()
{
    applyTheme(savedTheme());
    return new Workbench;
}

} // namespace

MainWindow::MainWindow()
    : m_bench(createWorkbench()),
      m_welcome(new WelcomePage(sampleCards())),
      m_screens(new QStackedWidget),
      m_errors(named(new NoticeBar(NoticeBar::Tone::Error), "errorBar", tr("Error"))),
      m_jobStatus(new JobStatus(m_jobs)),
      m_tableSize(makeLabel(TextRole::Muted, {}, "tableSize")),
      m_files(new FileController(parts(), this)),
      m_learning(new LearningController(parts(), this)),
      m_exports(new ExportController(parts(), this))
{
    new SelectionController(parts(), this);
    setObjectName("mainWindow");
    setWindowIcon(applicationIcon());
    setAcceptDrops(true);
    m_screens->addWidget(m_welcome);
    m_screens->addWidget(m_bench);
    auto *layout = new QVBoxLayout(new QWidget(this));
    layout->setContentsMargins({});
    layout->setSpacing(0);
    layout->addWidget(m_errors);
    layout->addWidget(m_screens, 1);
    setCentralWidget(layout->parentWidget());
    m_tableSize->setWordWrap(false);
    m_tableSize->setContentsMargins(10, 3, 6, 3);
    statusBar()->setSizeGripEnabled(false);
    statusBar()->addPermanentWidget(m_jobStatus);
    statusBar()->addPermanentWidget(m_tableSize);

    createToolBar();
    createFileMenu();
    createModelMenu();
    createViewMenu();
    createHelpMenu();

    m_welcome->addStart(m_files->openAction);
    m_welcome->setRecentFiles(FileController::recentFiles());
    m_welcome->setFocus();
    connect(m_welcome, &WelcomePage::chosen, this, &MainWindow::open);
    connect(m_files, &FileController::recentFilesChanged, this,
            [this] { m_welcome->setRecentFiles(FileController::recentFiles()); });
    connect(&m_workspace, &Workspace::tableChanged, this, &MainWindow::showTable);
    connect(&m_jobs, &JobRunner::failed, this,
            [this](const QString &message) { m_errors->setNotices({{message}}); });
    connect(m_bench->learnerPanel, &LearnerPanel::helpOffered, this,
            [this](const QString &help) { statusBar()->showMessage(help); });

    const QSettings settings;
    if (!restoreGeometry(settings.value("geometry").toByteArray())) {
        constexpr QSize roomy(1500, 940);
        resize(roomy.boundedTo(screen()->availableSize()));
        if (size() != roomy)
            setWindowState(Qt::WindowMaximized);
    }
    m_bench->restoreState(settings.value("docks").toByteArray());
}

MainWindow::~MainWindow()
{
    // The views and controllers refer to the members, which would otherwise go first.
    qDeleteAll(findChildren<Controller *>());
    delete m_jobStatus;
}

WindowParts MainWindow::parts()
{
    return {m_workspace, m_jobs, *m_bench, *m_errors, *statusBar()};
}

void MainWindow::open(const QString &reference)
{
    m_files->open(reference);
}

void MainWindow::createToolBar()
{
    QToolBar *tools = m_bench->toolBar;
    tools->addAction(m_files->openAction);
    tools->addSeparator();
    auto *label = new QLabel(tr("Cl&ass"));
    label->setBuddy(m_bench->classChoice);
    label->setContentsMargins(4, 0, 2, 0);
    tools->addWidget(label);
    tools->addWidget(m_bench->classChoice);
    tools->addSeparator();
    tools->addAction(m_learning->learnAction);
    named(tools->widgetForAction(m_learning->learnAction), "learnButton", tr("Learn"))
        ->setProperty("primary", true);
}

void MainWindow::createFileMenu()
{
    QMenu *menu = menuBar()->addMenu(tr("&File"));
    menu->addAction(m_files->openAction);
    QMenu *recent = menu->addMenu(tr("Open &Recent"));
    connect(menu, &QMenu::aboutToShow, this, [this, recent] {
        recent->clear();
        for (const QString &path : FileController::recentFiles())
            recent->addAction(plainCaption(path), this, [this, path] { open(path); });
        recent->setEnabled(!recent->isEmpty());
    });
    QMenu *examples = menu->addMenu(tr("Open a Sa&mple"));
    for (const SampleCard &sample : sampleCards())
        examples->addAction(sample.title, this, [this, sample] { open(sample.reference); });
    menu->addSeparator();
    menu->addActions({m_exports->saveModelAction, m_exports->exportPictureAction});
    menu->addSeparator();
    menu->addAction(makeAction(this, {"quit", tr("&Quit"), tr("Ctrl+Q")}, &QWidget::close));

    QMenu *edit = menuBar()->addMenu(tr("&Edit"));
    edit->addActions({m_exports->copyPictureAction, m_exports->copyTextAction});
    edit->addSeparator();
    edit->addAction(makeAction(this, {"find", tr("&Find in the Tree"), QKeySequence::Find}, [this] {
        m_bench->tabs->setCurrentWidget(m_bench->treePage);
        m_bench->treePage->startSearch();
    }));
}

void MainWindow::createModelMenu()
{
    QMenu *menu = menuBar()->addMenu(tr("&Model"));
    menu->addActions({m_learning->learnAction, m_jobStatus->cancelAction()});
    menu->addSeparator();
    menu->addActions({m_exports->saveModelAction, m_learning->copyCommandAction, m_learning->removeAction});
}

void MainWindow::createViewMenu()
{
    QMenu *menu = menuBar()->addMenu(tr("&View"));
    for (int tab = 0; tab < m_bench->tabs->count(); ++tab)
        menu->addAction(m_bench->tabs->tabText(tab), tr("Ctrl+%1").arg(tab + 1), this, [this, tab] {
            m_bench->tabs->setCurrentIndex(tab);
            m_bench->tabs->currentWidget()->setFocus();
        });
    menu->addSeparator();
    menu->addActions(m_bench->treePage->viewActions());
    menu->addSeparator();
    for (const QDockWidget *dock : m_bench->docks())
        menu->addAction(dock->toggleViewAction());
    menu->addAction(makeAction(m_bench, {"resetLayout", tr("&Reset Layout")}, &Workbench::resetLayout));
    menu->addSeparator();
    QMenu *colours = menu->addMenu(tr("&Colours"));
    auto *group = new QActionGroup(this);
    for (const auto &[theme, text] : {std::pair(Theme::System, tr("As the &Desktop")),
                                      {Theme::Light, tr("&Light")},
                                      {Theme::Dark, tr("Dar&k")}}) {
        QAction *action = colours->addAction(text, this, [chosen = theme] {
            QSettings().setValue("theme", static_cast<int>(chosen));
            applyTheme(chosen);
        });
        action->setCheckable(true);
        action->setChecked(theme == savedTheme());
        group->addAction(action);
    }
}

void MainWindow::createHelpMenu()
{
    QMenu *menu = menuBar()->addMenu(tr("&Help"));
    menu->addAction(
        makeAction(this, {"showManual", tr("&Manual"), QKeySequence::HelpContents}, &MainWindow::showManual));
    menu->addAction(makeAction(this, {"about", tr("&About Coppice")}, [this] {
        QMessageBox::about(this, tr("About Coppice"),
                           tr("Coppice %1\n\nA workbench for decision trees and rules.\nFree software under "
                              "the GNU GPL, version 3.")
                               .arg(COPPICE_VERSION));
    }));
}

void MainWindow::showManual()
{
    if (!m_manual)
        m_manual = new ManualWindow(this);
    m_manual->showPage(m_screens->currentWidget() == m_bench ? "window.md" : "index.md");
}

void MainWindow::showTable()
{
    const Dataset &table = m_workspace.data();
    setWindowTitle(toQt(table.name()));
    m_tableSize->setText(
        toQt(counted(table.rowCount(), "row") + ", " + counted(table.columnCount(), "column")));
    m_screens->setCurrentWidget(m_bench);
}

void MainWindow::closeEvent(QCloseEvent *event)
{
    QSettings settings;
    settings.setValue("geometry", saveGeometry());
    if (m_workspace.isOpen())
        settings.setValue("docks", m_bench->saveState());
    QMainWindow::closeEvent(event);
}

void MainWindow::dragEnterEvent(QDragEnterEvent *event)
{
    event->setAccepted(!droppedFile(*event).isEmpty());
}

void MainWindow::dropEvent(QDropEvent *event)
{
    // As a copy, or the file manager would take it for moved and delete it.
    event->setDropAction(Qt::CopyAction);
    event->accept();
    open(droppedFile(*event));
}

} // namespace coppice
