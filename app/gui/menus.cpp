#include "app/gui/menus.h"

#include "app/common/samples.h"
#include "widgets/classroom/classroom_page.h"
#include "widgets/common/labels.h"
#include "widgets/common/layouts.h"
#include "widgets/common/manual_window.h"
#include "widgets/data/data_page.h"
#include "widgets/learner/filters_panel.h"
#include "widgets/models/member_bar.h"
#include "widgets/tree/tree_page.h"

#include <QAction>
#include <QActionGroup>
#include <QComboBox>
#include <QDockWidget>
#include <QKeySequence>
#include <QLabel>
#include <QList>
#include <QMainWindow>
#include <QMenu>
#include <QMenuBar>
#include <QMessageBox>
#include <QObject>
#include <QSettings>
#include <QSizePolicy>
#include <QString>
#include <QTabWidget>
#include <QToolBar>
#include <QToolButton>
#include <QWidget>

#include <algorithm>
#include <array>

namespace coppice {
namespace {

class MenuBuilder {
    Q_DECLARE_TR_FUNCTIONS(coppice::Menus)

public:
    MenuBuilder(QMainWindow &window, const WindowParts &parts, Controllers &controllers)
        : m_window(window),
          m_bench(parts.bench),
          m_controllers(controllers),
          m_undo(parts.workspace.undoStack().createUndoAction(&window, tr("&Undo"))),
          m_redo(parts.workspace.undoStack().createRedoAction(&window, tr("&Redo")))
    {
        m_undo->setObjectName("undo");
        m_undo->setShortcuts(QKeySequence::Undo);
        m_undo->setIcon(themedIcon("undo"));
        m_undo->setIconText(tr("Undo"));
        m_redo->setObjectName("redo");
        m_redo->setShortcuts({tr("Ctrl+Shift+Z"), tr("Ctrl+Y")});
        m_redo->setIcon(themedIcon("redo"));
        m_redo->setIconText(tr("Redo"));
    }

    void createFileMenu()
    {
        ImportController *imports = &m_controllers.imports;
        const ProjectController &projects = m_controllers.projects;
        QMenu *menu = m_window.menuBar()->addMenu(tr("&File"));
        menu->addMenu(tr("&New"))
            ->addActions({imports->newTableAction, imports->newPointsAction, imports->pasteTableAction});
        menu->addAction(imports->openAction);
        QMenu *recent = menu->addMenu(tr("Open &Recent"));
        QObject::connect(menu, &QMenu::aboutToShow, imports, [imports, recent] {
            recent->clear();
            for (const QString &path : ImportController::recentFiles())
                recent->addAction(plainCaption(path), imports, [imports, path] { imports->open(path); });
            recent->setEnabled(!recent->isEmpty());
        });
        QMenu *examples = menu->addMenu(tr("Open a Sa&mple"));
        for (const Sample &sample : samples())
            examples->addAction(toQt(sample.title), imports,
                                [imports, sample] { imports->open(toQt(sample.reference())); });
        menu->addActions({imports->readAgainAction, makeSeparator(menu), projects.saveAction,
                          projects.saveAsAction, makeSeparator(menu), projects.saveTableAction,
                          projects.saveFilteredAction, m_controllers.exports.exportPictureAction,
                          makeSeparator(menu),
                          makeAction(&m_window, {"quit", tr("&Quit"), tr("Ctrl+Q")}, &QWidget::close)});
    }

    void createEditMenu()
    {
        const CellController &cells = m_controllers.cells;
        QMenu *menu = m_window.menuBar()->addMenu(tr("&Edit"));
        menu->addActions({m_undo, m_redo, makeSeparator(menu), cells.cutAction, cells.copyAction,
                          cells.copyWithNamesAction, cells.pasteAction, cells.clearAction,
                          cells.fillDownAction, makeSeparator(menu), cells.findAction,
                          cells.acceptLabelsAction, makeSeparator(menu),
                          m_controllers.exports.copyPictureAction, m_controllers.exports.copyTextAction});
    }

    void createDataMenu()
    {
        const RowController &rows = m_controllers.rows;
        const FilterController &filters = m_controllers.filters;
        QMenu *menu = m_window.menuBar()->addMenu(tr("&Data"));
        QMenu *rowMenu = menu->addMenu(tr("&Rows"));
        rowMenu->addActions(rows.actions());
        QMenu *columnMenu = menu->addMenu(tr("&Column"));
        columnMenu->addActions(m_controllers.columns.actions());
        menu->addActions({makeSeparator(menu), rows.sortUpAction, rows.sortDownAction,
                          filters.chooseRowsAction, m_controllers.selection.clearAction, makeSeparator(menu),
                          m_bench.filtersPanel->addMenu()->menuAction(), filters.showFilteredAction});

        QToolBar *tools = m_bench.dataPage->tools;
        for (QMenu *shown : {rowMenu, columnMenu}) {
            shown->setIcon(themedIcon("less"));
            addMenuButton(tools, shown);
        }
        tools->addSeparator();
        addIconActions(tools, {rows.sortUpAction, rows.sortDownAction});
        tools->addActions({filters.chooseRowsAction, m_controllers.cells.findAction});
        auto *gap = new QWidget;
        gap->setSizePolicy(QSizePolicy::Expanding, QSizePolicy::Preferred);
        tools->addWidget(gap);
        tools->addAction(filters.showFilteredAction);
        for (QAction *action :
             {menu->menuAction(), filters.chooseRowsAction, m_controllers.cells.findAction}) {
            action->setEnabled(false);
            QObject::connect(m_controllers.projects.saveAction, &QAction::enabledChanged, action,
                             &QAction::setEnabled);
        }
    }

    void createModelMenu(QAction *cancelAction)
    {
        const LearningController &learning = m_controllers.learning;
        QMenu *menu = m_window.menuBar()->addMenu(tr("&Model"));
        menu->addAction(makeAction(&m_bench, {"chooseLearner", tr("C&hoose a Learner"), tr("Ctrl+K")},
                                   [bench = &m_bench] {
                                       bench->learnerDock->show();
                                       bench->learnerPanel->findChild<QComboBox *>("learnerChoice")
                                           ->setFocus(Qt::ShortcutFocusReason);
                                   }));
        menu->addActions({learning.learnAction, cancelAction, makeSeparator(menu),
                          m_controllers.ruleEdits.writeRulesAction});
        menu->addMenu(tr("&Edit the Rules"))->addActions(m_controllers.ruleEdits.actions());
        const CompareController &comparisons = m_controllers.comparisons;
        menu->addActions(
            {learning.scoreAction, makeSeparator(menu), comparisons.tryAllAction, comparisons.compareAction,
             comparisons.keepAction, m_controllers.experiments.showAction, makeSeparator(menu),
             m_controllers.explanations.tryAction, m_controllers.rules.explainRowAction,
             m_controllers.predictions.predictAction, makeSeparator(menu),
             m_controllers.exports.saveModelAction, m_controllers.exports.exportModelAction,
             m_controllers.exports.reportAction, learning.copyCommandAction, learning.removeAction});
    }

    void createBuildMenu()
    {
        const TreeStartController &starts = m_controllers.treeStarts;
        QMenu *menu = m_window.menuBar()->addMenu(tr("&Build"));
        menu->addActions({starts.buildAction, starts.takeOverAction, starts.typeAction, makeSeparator(menu)});
        menu->addActions(m_controllers.treeEdits.nodeActions());
        menu->addActions({makeSeparator(menu), m_controllers.treeEdits.refitAction,
                          m_controllers.treeEdits.unsealAction, starts.relearnAction});
    }

    void createTeachMenu()
    {
        const ClassroomController &classroom = m_controllers.classroom;
        ImportController *imports = &m_controllers.imports;
        QMenu *menu = m_window.menuBar()->addMenu(tr("&Teach"));
        QMenu *lessons = menu->addMenu(tr("Open a &Lesson"));
        QObject::connect(lessons, &QMenu::aboutToShow, imports, [imports, lessons] {
            lessons->clear();
            for (const std::string &path : lessonPaths())
                lessons->addAction(toQt(loadLesson(path).title), imports,
                                   [imports, path] { imports->open(toQt(path)); });
        });
        menu->addActions(
            {classroom.stepAction, classroom.foldsAction, classroom.curveAction, makeSeparator(menu)});
        menu->addActions(m_bench.classroomPage->stepActions());
        menu->addActions({makeSeparator(menu), classroom.handoutAction, classroom.worksheetAction});
    }

    void createViewMenu()
    {
        QMenu *menu = m_window.menuBar()->addMenu(tr("&View"));
        QTabWidget *tabs = m_bench.tabs;
        for (int tab = 0; tab < tabs->count(); ++tab)
            menu->addAction(tabs->tabText(tab), tr("Ctrl+%1").arg(tab + 1), tabs, [tabs, tab] {
                tabs->setCurrentIndex(tab);
                tabs->currentWidget()->setFocus();
            });
        Workbench *bench = &m_bench;
        menu->addActions({makeAction(bench, {"nextPanel", tr("Go to the Ne&xt Panel"), tr("F6")},
                                     [bench] { bench->focusPanel(1); }),
                          makeAction(bench, {"previousPanel", tr("Go to the Panel &Before"), tr("Shift+F6")},
                                     [bench] { bench->focusPanel(-1); })});
        menu->addSeparator();
        menu->addActions(m_bench.treePage->viewActions());
        menu->addMenu(tr("&Show on the Tree"))->addActions(m_controllers.trees.overlayActions());
        menu->addActions({m_bench.memberBar->previousAction, m_bench.memberBar->nextAction});
        menu->addSeparator();
        for (const QDockWidget *dock : m_bench.docks())
            menu->addAction(dock->toggleViewAction());
        menu->addAction(makeAction(&m_bench, {"resetLayout", tr("&Reset Layout")}, &Workbench::resetLayout));
        menu->addSeparator();
        QMenu *colours = menu->addMenu(tr("&Colours"));
        auto *group = new QActionGroup(menu);
        for (const auto &[theme, text] : {std::pair(Theme::System, tr("As the &Desktop")),
                                          {Theme::Light, tr("&Light")},
                                          {Theme::Dark, tr("Dar&k")}}) {
            QAction *action = colours->addAction(text, menu, [chosen = theme] {
                QSettings().setValue("theme", static_cast<int>(chosen));
                applyTheme(chosen);
            });
            action->setCheckable(true);
            action->setChecked(theme == savedTheme());
            group->addAction(action);
        }
    }

    void createHelpMenu()
    {
        QMainWindow *window = &m_window;
        const Workbench *bench = &m_bench;
        QMenu *menu = window->menuBar()->addMenu(tr("&Help"));
        menu->addAction(
            makeAction(window, {"showManual", tr("&Manual"), QKeySequence::HelpContents}, [window, bench] {
                auto *manual = window->findChild<ManualWindow *>();
                constexpr std::array pages{"editing.md", "editing.md",   "window.md",  "rules.md",
                                           "testing.md", "comparing.md", "teaching.md"};
                const bool isBuilding = bench->tabs->currentWidget() == bench->treePage &&
                                        bench->treePage->canvas()->acceptDrops();
                const char *page = isBuilding ? "building.md" : pages.at(bench->tabs->currentIndex());
                (manual ? manual : new ManualWindow(window))
                    ->showPage(bench->isVisible() ? page : "index.md");
            }));
        menu->addAction(makeAction(window, {"about", tr("&About Coppice")}, [window] {
            QMessageBox::about(window, tr("About Coppice"),
                               tr("Coppice %1\n\nA workbench for decision trees and rules.\nFree software "
                                  "under the GNU GPL, version 3.")
                                   .arg(COPPICE_VERSION));
        }));
    }

    void createToolBar()
    {
        QToolBar *tools = m_bench.toolBar;
        tools->addActions({m_controllers.imports.openAction, m_controllers.projects.saveAction});
        addIconActions(tools, {m_undo, m_redo});
        tools->addSeparator();
        auto *label = new QLabel(tr("Cl&ass"));
        label->setBuddy(m_bench.classChoice);
        label->setContentsMargins(4, 0, 2, 0);
        tools->addWidget(label);
        tools->addWidget(m_bench.classChoice);
        tools->addSeparator();
        tools->addAction(m_controllers.learning.learnAction);
        named(tools->widgetForAction(m_controllers.learning.learnAction), "learnButton", tr("Learn"))
            ->setProperty("primary", true);
        tools->addActions({m_controllers.classroom.stepAction, m_controllers.treeStarts.buildAction});
    }

private:
    static void addIconActions(QToolBar *tools, const QList<QAction *> &actions)
    {
        tools->addActions(actions);
        for (QAction *action : actions)
            qobject_cast<QToolButton *>(tools->widgetForAction(action))
                ->setToolButtonStyle(Qt::ToolButtonIconOnly);
    }

    QMainWindow &m_window;
    Workbench &m_bench;
    Controllers &m_controllers;
    QAction *m_undo;
    QAction *m_redo;
};

} // namespace

Theme savedTheme()
{
    return static_cast<Theme>(
        std::clamp(QSettings().value("theme").toInt(), 0, static_cast<int>(Theme::Dark)));
}

void createMenus(QMainWindow &window, const WindowParts &parts, Controllers &controllers,
                 QAction *cancelAction)
{
    MenuBuilder builder(window, parts, controllers);
    builder.createFileMenu();
    builder.createEditMenu();
    builder.createDataMenu();
    builder.createModelMenu(cancelAction);
    builder.createBuildMenu();
    builder.createTeachMenu();
    builder.createViewMenu();
    builder.createHelpMenu();
    builder.createToolBar();
}

} // namespace coppice
