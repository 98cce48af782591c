#include "app/gui/workbench.h"
#include "support/monkey.h"
#include "widgets/tree/tree_canvas.h"
#include "widgets/tree/tree_page.h"

namespace coppice::testing {

/// Thousands of actions at random while jobs run. COPPICE_MONKEY_SEED tries others, and COPPICE_MONKEY_TRAIL
/// prints each.
class MonkeyTest : public QObject {
    Q_OBJECT

    static void comeToRest(WindowDriver &app)
    {
        const auto isIdle = [&] { return app.window.jobs().isIdle(); };
        // It may well have asked for hours of work.
        while (!QTest::qWaitFor(isIdle, 500))
            app.find<QAction>("cancel")->trigger();
    }

    /// What is on show that does not belong to the work as it now stands; empty if nothing.
    static QString whatIsStale(const WindowDriver &app)
    {
        const Workspace &work = app.window.workspace();
        const ShownTable &shown = work.shown();
        if (!shown.isFiltered && !shown.data.isSameVersion(work.data()))
            return "The grid shows another version of the table.";
        if (const SharedRows &rows = work.selection().rows;
            rows && std::ranges::any_of(*rows, [&](const WeightedRow &row) {
                return row.row >= work.selection().data.rowCount();
            }))
            return "The selection has rows that its table lacks.";
        const ShownRun *run = work.currentRun();
        const auto &scene = app.window.findChild<Workbench *>()->treePage->canvas()->scene();
        if ((scene != nullptr) != (run != nullptr && run->scene != nullptr) ||
            (scene && &scene->model() != run->part.model.get()))
            return "The tree is not the current model's.";
        for (const ShownRun &each : work.runs())
            if (each.evaluation && !std::holds_alternative<OnTestTable>(each.plan) &&
                each.evaluation->tested.rowCount() != each.data.rowCount())
                return "A model has the scores of another table.";
        if (app.error().contains(QRegularExpression("std::|vector::|bad.(optional|variant|function)|_M_")))
            return "An internal error is shown: " + app.error();
        return {};
    }

private slots:
    void init() { QSettings().clear(); }

    void nothingCrashesHangsOrGoesStale_data()
    {
        QTest::addColumn<int>("seed");
        const int first = qEnvironmentVariableIntValue("COPPICE_MONKEY_SEED");
        for (int seed = first; seed < first + 8; ++seed)
            QTest::addRow("%d", seed) << seed;
    }

    void nothingCrashesHangsOrGoesStale()
    {
        QFETCH(int, seed);
        WindowDriver app;
        Monkey monkey(app, seed);
        for (int action = 1; action <= 500; ++action) {
            monkey.act();
            if (action % 20 != 10)
                continue;
            comeToRest(app);
            const QString stale = whatIsStale(app);
            QVERIFY2(stale.isEmpty(), qPrintable(stale + '\n' + monkey.trail()));
        }
        // Whatever it answers about unsaved work, the window goes with a job under way.
        app.find<QAction>("learn")->trigger();
        app.window.close();
    }
};

COPPICE_TEST(MonkeyTest)

} // namespace coppice::testing

#include "monkey_test.moc"
