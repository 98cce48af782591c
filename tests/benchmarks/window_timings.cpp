// Prints how long the real window takes over a large table. It asserts nothing: times depend on the machine.
#include "app/common/process.h"
#include "core/classroom/replay.h"
#include "core/learners/registry.h"
#include "support/window_driver.h"
#include "widgets/builder/threshold_view.h"
#include "widgets/tree/tree_canvas.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <functional>
#include <iostream>

namespace coppice::testing {
namespace {

double millisecondsOf(const std::function<void()> &work)
{
    QElapsedTimer timer;
    timer.start();
    work();
    return static_cast<double>(timer.nsecsElapsed()) / 1e6;
}

/// Also gives the longest time for which the window could not answer.
std::pair<double, qint64> timeWithPauses(const std::function<void()> &work)
{
    QElapsedTimer sinceTick;
    qint64 longest = 0;
    QTimer ticker;
    QObject::connect(&ticker, &QTimer::timeout, [&] { longest = std::max(longest, sinceTick.restart()); });
    sinceTick.start();
    ticker.start(1);
    const double total = millisecondsOf(work);
    return {total, longest};
}

void timeJob(const char *name, const std::function<void()> &work)
{
    const auto [total, longest] = timeWithPauses(work);
    std::cout << name << ": " << qRound(total) << " ms; longest pause " << longest << " ms\n";
}

/// Each step is timed with the painting that follows it.
void timeSteps(const std::string &name, const std::function<void(int)> &step)
{
    std::vector<double> times(41);
    for (std::size_t i = 0; i < times.size(); ++i)
        times[i] = millisecondsOf([&] {
            step(static_cast<int>(i));
            QApplication::processEvents();
        });
    std::ranges::sort(times);
    std::cout << name << ": median " << times[times.size() / 2] << " ms; worst " << times.back() << " ms\n";
}

void showPage(WindowDriver &app, int page)
{
    app.window.findChild<QTabWidget *>()->setCurrentIndex(page);
    app.settle();
}

void timeGrid(WindowDriver &app)
{
    auto *grid = app.find<QTableView>("dataTable");
    const int rows = grid->model()->rowCount();
    timeSteps("Scroll", [&](int i) { grid->verticalScrollBar()->setValue(rows / 41 * i); });
    timeSteps("Edit a cell",
              [&](int i) { grid->model()->setData(grid->model()->index(rows / 41 * i, 0), i); });
    timeSteps("Undo", [&](int) { app.find<QAction>("undo")->trigger(); });
    app.settle();
    timeJob("Sort", [&] { app.trigger("sortUp"); });
    timeJob("Plot", [&] { showPage(app, 1); });
}

void timeRules(WindowDriver &app)
{
    timeJob("List the tree's rules", [&] { showPage(app, 3); });
    auto *table = app.find<QTreeView>("ruleTable");
    const int rules = table->model()->rowCount();
    std::cout << rules << " rules\n";
    timeSteps("Scroll the rules", [&](int i) { table->verticalScrollBar()->setValue(rules / 41 * i); });
    timeSteps("Sort the rules", [&](int i) { table->sortByColumn(3 + i % 3, Qt::DescendingOrder); });
    timeSteps("Search the rules", [&](int i) {
        app.find<QLineEdit>("ruleSearch")->setText(i % 2 == 0 ? "" : QString::number(i));
    });
    if (rules > 100'000)
        return; // The rest takes over a minute.
    timeJob("Select a rule", [&] { app.clickCell("ruleTable", table->indexAt({5, 5}).row(), 1); });
    timeJob("Switch it off", [&] { app.trigger("switchRuleOff"); });
}

/// Recording is timed in the library, and the jumps in the window.
void timeReplay(WindowDriver &app, const QString &learner)
{
    const LearnerSpec spec = LearnerSpec::parse(learner.toStdString());
    std::array<double, 2> best{HUGE_VAL, HUGE_VAL};
    for (int round = 0; round < 7; ++round) {
        best[0] = std::min(best[0], millisecondsOf([&] { spec.train(app.data()); }));
        best[1] = std::min(best[1], millisecondsOf([&] { record(spec, app.data()); }));
    }
    std::cout << spec.learner().name() << ": " << best[0] << " ms; recorded " << best[1] << " ms\n";
    showPage(app, 0);
    app.pick("learnerChoice", learner);
    app.trigger("stepThrough");
    auto *timeline = app.find<QSlider>("timeline");
    timeSteps("  Jump among " + std::to_string(timeline->maximum() + 1) + " steps", [&](int i) {
        timeline->setValue(timeline->maximum() * (40 - i) / 40);
        while (!app.window.jobs().isIdle())
            QApplication::processEvents(QEventLoop::WaitForMoreEvents);
    });
}

void timeTree(WindowDriver &app)
{
    app.click("option-unpruned");
    app.pick("testWay", "Percentage split");
    timeJob("Learn an unpruned tree and test it", [&] { app.click("learnButton"); });

    timeJob("Unfold all", [&] { app.trigger("unfoldAll"); });
    auto *canvas = app.find<TreeCanvas>("treeCanvas");
    std::cout << canvas->treeLayout()->boxes().size() << " nodes\n";
    for (const double zoom : {1.0, 0.2, 0.0}) {
        canvas->goTo(static_cast<NodeIndex>(canvas->treeLayout()->boxes().size() / 2));
        canvas->zoomBy(std::max(zoom, 1e-9) / canvas->camera().zoom());
        QTest::mousePress(canvas, Qt::LeftButton, {}, {5, 5});
        timeSteps("Pan at zoom " + std::to_string(canvas->camera().zoom()), [&](int i) {
            QTest::mouseMove(canvas, {20 + 5 * i, 5 + i});
            canvas->repaint();
        });
        QTest::mouseRelease(canvas, Qt::LeftButton, {}, {220, 45});
    }
    timeSteps("Zoom", [&](int) {
        canvas->zoomBy(1.25);
        canvas->repaint();
    });
}

void timeBuilder(WindowDriver &app)
{
    timeJob("Start a tree by hand", [&] { app.trigger("buildByHand"); });
    const auto waitForWorkers = [&] {
        while (!app.window.jobs().isIdle())
            QApplication::processEvents(QEventLoop::WaitForMoreEvents);
    };
    auto *view = app.find<ThresholdView>("thresholdView");
    if (view->isVisible()) {
        QTest::mousePress(view, Qt::LeftButton, {}, {60, 60});
        timeSteps("Drag a threshold, until the figures show", [&](int i) {
            QTest::mouseMove(view, {62 + 3 * i, 60});
            waitForWorkers();
        });
        QTest::mouseRelease(view, Qt::LeftButton, {}, {182, 60});
    }
    timeJob("Split", [&] { app.click("applySplit"); });
    timeSteps("Rank the splits of the root", [&](int) {
        for (const NodeIndex node : {NodeIndex(1), Tree::root})
            app.find<TreeCanvas>("treeCanvas")->goTo(node);
        waitForWorkers();
    });
    app.trigger("undo");
    app.trigger("undo");
}

void timePrediction(const Dataset &data)
{
    const Selection rows = allRows(data);
    for (const char *line : {"J48 -M 100", "J48"}) {
        const Model model = LearnerSpec::parse(line).train(data);
        double best = HUGE_VAL;
        for (int round = 0; round < 3; ++round)
            best = std::min(best, millisecondsOf([&] { answersOf(model.body(), data, rows); }));
        std::cout << "Predict in memory by " << model.size() << " leaves: " << data.rowCount() / best / 1000
                  << " million rows a second\n";
    }
}

void timeModelViews(WindowDriver &app)
{
    timeJob("Search the tree", [&] { app.retype("treeSearch", "1"); });
    app.find<QLineEdit>("treeSearch")->clear();
    timeJob("Try a row", [&] { app.trigger("tryRow"); });
    timeJob("Show the results", [&] { showPage(app, 4); });
    auto *parts = app.find<QTabBar>("resultsParts");
    for (const int part : {1, 2, 0})
        timeJob(qPrintable("  " + parts->tabText(part)), [&] {
            parts->setCurrentIndex(part);
            app.settle();
        });
    timeJob("Plot the tree's regions", [&] { showPage(app, 1); });
}

/// Each learner that suits the table is stopped at a few moments of its work.
void timeCancel(WindowDriver &app)
{
    for (const Learner *learner : allLearners()) {
        if (learner->objectionTo(app.data()))
            continue;
        app.find<QComboBox>("learnerChoice")->setCurrentText(QString::fromStdString(learner->name()));
        app.settle();
        double longest = 0;
        const auto [total, pause] = timeWithPauses([&] {
            for (const int delay : {150, 600, 1900}) {
                app.find<QAction>("learn")->trigger();
                QTest::qWait(delay);
                longest = std::max(longest, millisecondsOf([&] {
                                       app.find<QAction>("cancel")->trigger();
                                       while (app.window.jobs().isUnwinding())
                                           QTest::qWait(1);
                                   }));
            }
        });
        std::cout << "Cancel " << learner->name() << ": " << qRound(longest) << " ms; longest pause " << pause
                  << " ms\n";
        while (app.window.workspace().currentRun())
            app.trigger("removeModel");
    }
}

} // namespace
} // namespace coppice::testing

int main(int argc, char **argv)
{
    using namespace coppice::testing;
    coppice::prepareProcess();
    std::cout << std::unitbuf;
    QElapsedTimer sinceStart;
    sinceStart.start();
    const QTemporaryDir home;
    for (const char *variable : {"XDG_CONFIG_HOME", "XDG_DATA_HOME"})
        qputenv(variable, home.path().toUtf8());
    const QApplication application(argc, argv);
    const bool cancels = argc == 3 && argv[2] == std::string("cancel");
    if (argc != 2 && !cancels) {
        std::cerr << "Usage: window_timings FILE [cancel]\nWithout cancel, its first column must be numeric "
                     "and its class nominal.\n";
        return 2;
    }
    WindowDriver app;
    std::cout << "The window is up: " << sinceStart.elapsed() << " ms\n";
    timeJob("Open, summarise and paint", [&] { app.open(argv[1]); });
    if (cancels) {
        timeCancel(app);
        return 0;
    }
    timePrediction(app.data());
    timeBuilder(app);
    showPage(app, 0);
    timeGrid(app);
    timeTree(app);
    timeModelViews(app);
    timeRules(app);
    for (const char *learner : {"J48", "PART", "JRip", "NNge"})
        if (app.data().rowCount() <= 20'000 || learner == std::string("J48"))
            timeReplay(app, learner);
}
