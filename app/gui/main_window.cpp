#include "app/gui/main_window.h"

#include "app/common/samples.h"
#include "app/gui/job_status.h"
#include "app/gui/menus.h"
#include "core/support/text.h"
#include "widgets/common/labels.h"
#include "widgets/common/layouts.h"
#include "widgets/learner/filters_panel.h"
#include "widgets/learner/learner_panel.h"
#include "widgets/welcome/welcome_page.h"

#include <QAction>
#include <QCloseEvent>
#include <QDragEnterEvent>
#include <QDropEvent>
#include <QFileInfo>
#include <QKeySequence>
#include <QMetaObject>
#include <QMimeData>
#include <QScreen>
#include <QSettings>
#include <QShortcut>
#include <QSize>
#include <QStackedWidget>
#include <QStatusBar>
#include <QString>
#include <QWidget>

#include <memory>

namespace coppice {
namespace {

std::vector<SampleCard> sampleCards()
{
    std::vector<SampleCard> cards;
    for (const Sample &sample : samples())
        cards.push_back({toQt(sample.reference()), toQt(sample.title), toQt(sample.description)});
    return cards;
}

std::vector<SampleCard> lessonCards()
{
    std::vector<SampleCard> cards;
    for (const std::string &path : lessonPaths()) {
        const Lesson lesson = loadLesson(path);
        cards.push_back({toQt(path), toQt(lesson.title), toQt(lesson.summary)});
    }
    return cards;
}

QString droppedFile(const QDropEvent &event)
{
    return event.mimeData()->hasUrls() ? event.mimeData()->urls().value(0).toLocalFile() : QString();
}

/// Widgets take their sizes from the font, so the theme has to come before any of them. A style sheet that is
/// set later takes the font away again.
Workbench *createWorkbench()
{
    applyTheme(savedTheme());
    return new Workbench;
}

} // namespace

MainWindow::MainWindow()
    : m_bench(createWorkbench()),
      m_welcome(new WelcomePage(sampleCards(), lessonCards())),
      m_screens(new QStackedWidget),
      m_errors(named(new NoticeBar(NoticeBar::Tone::Error), "errorBar", tr("Error"))),
      m_remarks(named(new NoticeBar(NoticeBar::Tone::Quiet), "remarkBar", tr("Remark"))),
      m_offers(named(new NoticeBar(NoticeBar::Tone::Quiet), "recoveryBar", tr("Work to restore"))),
      m_jobStatus(new JobStatus(m_jobs)),
      m_tableSize(makeLabel(TextRole::Muted, {}, "tableSize")),
      m_editor(m_workspace, m_jobs, *m_errors)
{
    setObjectName("mainWindow");
    setWindowIcon(applicationIcon());
    setAcceptDrops(true);
    layOut();
    const WindowParts parts{m_workspace, m_jobs,     m_editor,  *m_bench,
                            *m_errors,   *m_remarks, *m_offers, *statusBar()};
    connect(&m_workspace, &Workspace::tableChanged, statusBar(), &QStatusBar::clearMessage);
    m_controllers = std::make_unique<Controllers>(parts);
    createMenus(*this, parts, *m_controllers, m_jobStatus->cancelAction());

    const ImportController &imports = m_controllers->imports;
    for (QAction *start :
         {imports.openAction, imports.pasteTableAction, imports.newTableAction, imports.newPointsAction})
        m_welcome->addStart(start);
    m_welcome->setRecentFiles(ImportController::recentFiles());
    m_welcome->setFocus();
    new QShortcut(QKeySequence::Paste, m_welcome, imports.pasteTableAction, &QAction::trigger);
    connect(m_welcome, &WelcomePage::chosen, this, &MainWindow::open);
    connect(&imports, &ImportController::recentFilesChanged, this,
            [this] { m_welcome->setRecentFiles(ImportController::recentFiles()); });
    connect(&imports, &ImportController::blankTableOpened, this,
            [this] { m_controllers->cells.acceptLabelsAction->setChecked(true); });
    for (const auto signal : {&Workspace::tableChanged, &Workspace::runsChanged, &Workspace::storedChanged})
        connect(&m_workspace, signal, this, &MainWindow::showTitle);
    connect(&m_jobs, &JobRunner::failed, this,
            [this](const QString &message) { m_errors->setNotices({{message}}); });
    const auto showHelp = [this](const QString &help) { statusBar()->showMessage(help); };
    connect(m_bench->learnerPanel, &LearnerPanel::helpOffered, this, showHelp);
    connect(m_bench->filtersPanel, &FiltersPanel::helpOffered, this, showHelp);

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
    m_jobs.abandonAll();
    if (m_mayClose)
        m_controllers->recovery.dropCopy();
    // The views tell the controllers and this window of their last moments, so they go before either.
    m_controllers.reset();
    delete centralWidget();
    delete m_jobStatus;
}

void MainWindow::layOut()
{
    setCentralWidget(new QWidget);
    // Messages come and go below the views, so that what is being clicked does not move.
    stackTightly(centralWidget(), {m_offers, m_screens, m_remarks, m_errors}, m_screens);
    // From the outside in, since each new parent restyles all that a widget holds.
    m_screens->addWidget(m_welcome);
    m_screens->addWidget(m_bench);
    m_tableSize->setWordWrap(false);
    m_tableSize->setContentsMargins(10, 3, 6, 3);
    statusBar()->setSizeGripEnabled(false);
    statusBar()->addPermanentWidget(m_jobStatus);
    statusBar()->addPermanentWidget(m_tableSize);
}

void MainWindow::open(const QString &reference)
{
    m_controllers->imports.open(reference);
}

void MainWindow::showTitle()
{
    const Dataset &table = m_workspace.data();
    const QString name = m_workspace.projectPath().isEmpty()
                             ? toQt(table.name())
                             : QFileInfo(m_workspace.projectPath()).fileName();
    setWindowTitle(name + "[*]");
    setWindowModified(m_workspace.isModified());
    m_tableSize->setText(
        toQt(counted(table.rowCount(), "row") + ", " + counted(table.columnCount(), "column")));
    m_screens->setCurrentWidget(m_bench);
}

void MainWindow::closeEvent(QCloseEvent *event)
{
    // If the work is to be saved first, the answer comes later, and the window is closed again then.
    if (!m_mayClose)
        m_controllers->projects.whenWorkIsSafe([this] {
            m_mayClose = true;
            QMetaObject::invokeMethod(this, &QWidget::close, Qt::QueuedConnection);
        });
    event->setAccepted(m_mayClose);
    QSettings settings;
    settings.setValue("geometry", saveGeometry());
    if (m_workspace.isOpen() && isVisible())
        settings.setValue("docks", m_bench->savedLayout());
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
