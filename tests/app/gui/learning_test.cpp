#include "app/gui/workbench.h"
#include "core/io/files.h"
#include "core/io/model_file.h"
#include "support/window_driver.h"
#include "widgets/data/data_page.h"
#include "widgets/tree/tree_canvas.h"

#include <QAbstractItemModelTester>

namespace coppice::testing {

class LearningWindowTest : public QObject {
    Q_OBJECT

    static std::string largeCsv(std::size_t rows)
    {
        return QString::fromStdString(
                   dump(randomTable(1, {.rows = rows, .numericColumns = 4, .distinctNumbers = 5000})))
            .replace('|', ',')
            .toStdString();
    }

private slots:
    void init() { QSettings().clear(); }

    void keysLeaveTheGridForAnyPanel()
    {
        WindowDriver app;
        app.open("sample:iris");
        const auto *bench = app.window.findChild<Workbench *>();
        app.clickCell("dataTable", 0, 0);
        app.press("F6");
        QVERIFY(bench->inspectorDock->isAncestorOf(QApplication::focusWidget()));
        app.press("Shift+F6");
        QCOMPARE(QApplication::focusWidget(), app.find("dataTable"));
        app.press("Ctrl+K");
        QCOMPARE(QApplication::focusWidget(), app.find("learnerChoice"));
    }

    void aTreeByHandOnASampleIsWorthSaving()
    {
        WindowDriver app;
        app.open("sample:iris");
        app.click("learnButton");
        QVERIFY(!app.window.workspace().isModified());
        QCOMPARE(QApplication::focusWidget(), app.find("treeCanvas"));
        app.trigger("buildByHand");
        QVERIFY(app.window.workspace().isModified());
    }

    void nothingChangesUnderAnOpenDialog()
    {
        WindowDriver app;
        app.open("sample:iris");
        app.window.open("sample:vote");
        QDialog dialog(&app.window);
        dialog.open();
        QTRY_VERIFY(app.window.jobs().hasStopped());
        app.settle();
        QCOMPARE(app.data().rowCount(), 150U);
        dialog.accept();
        QEventLoop outlasting;
        QTimer::singleShot(60, &outlasting, &QEventLoop::quit);
        outlasting.exec();
        QCOMPARE(app.data().rowCount(), 150U);
        app.settle();
        QCOMPARE(app.data().rowCount(), 435U);
    }

    void aColumnPassedOnTheWayToTheClassKeepsItsType()
    {
        const Scratch folder;
        std::string table = "code,colour,size,last\n";
        for (int row = 0; row < 30; ++row)
            table += std::to_string(row % 3) + (row % 2 == 0 ? ",Red," : ",red,") +
                     (row % 5 == 0 ? "big,a\n" : "small,b\n");
        WindowDriver app;
        app.open(folder.write("t.csv", table));
        app.pick("classChoice", "code");
        QCOMPARE(app.data().schema()[0].type, ColumnType::Nominal);
        app.pick("classChoice", "size");
        QCOMPARE(app.data().schema()[0].type, ColumnType::Numeric);

        // A remedy reads the file again, with that class.
        app.window.findChild<Workbench *>()->dataPage->notes->notices().front().choices.front().act();
        app.settle();
        QCOMPARE(app.data().schema()[1].labels.size(), 1U);
        COMPARE_TEXT(app.data().schema().classAttribute().name, "size");
    }

    void aJobThatRunsOutOfMemoryFailsAndTheWorkStays()
    {
        WindowDriver app;
        app.open("sample:segment");
        app.click("learnButton");
        const Dataset table = app.data();
        app.window.jobs().setMemoryGauge([] { return 1'000'000; });
        app.pick("learnerChoice", "LMT");
        app.pick("testWay", "Leave one out");
        app.click("learnButton");
        QVERIFY(app.error().contains("not enough memory"));
        QVERIFY(app.data().isSameVersion(table));
        QCOMPARE(app.window.workspace().runs().size(), 1);

        const Scratch folder;
        WindowDriver::answerFileDialog(folder.path("kept.coppice"));
        app.trigger("save");
        QVERIFY(!app.window.workspace().isModified());

        app.window.jobs().setMemoryGauge([] { return std::nullopt; });
        app.window.jobs().run(
            {"greedy", "Asking for too much"}, [](const Task &) -> int { throw std::bad_alloc(); },
            [](int) {});
        app.settle();
        QVERIFY(app.error().contains("not enough memory"));
    }

    void twoClicksFromLaunchToACrossValidatedTree()
    {
        WindowDriver app;
        app.click("sample:iris");
        QCOMPARE(app.find<QTableView>("dataTable")->model()->rowCount(), 151);
        app.click("learnButton");

        const auto *canvas = app.find<TreeCanvas>("treeCanvas");
        QVERIFY(canvas->isVisible());
        QCOMPARE(canvas->treeLayout()->boxes().size(), 9U);
        QVERIFY(app.find<QListWidget>("modelList")
                    ->item(0)
                    ->data(Qt::AccessibleDescriptionRole)
                    .toString()
                    .startsWith("96.0 % 5 leaves"));
        QTest::keyClick(&app.window, Qt::Key_5, Qt::ControlModifier);
        QVERIFY(app.find("confusionMatrix")->isVisible());
        QCOMPARE(app.find<QTableView>("confusionMatrix")->model()->index(1, 2).data(), "3");
        QCOMPARE(app.find<QLineEdit>("commandLine")->text(),
                 "coppice-cli evaluate sample:iris --learner 'J48 -C 0.25 -M 2' --folds 10 --seed 1");
        app.clickCell("confusionMatrix", 1, 2);
        QCOMPARE(app.textOf("rowsDockHeading"), "3 rows of Iris-versicolor predicted as Iris-virginica");
    }

    void oneClickShowsANodesRowsAndRivals()
    {
        WindowDriver app;
        for (const char *view : {"dataTable", "selectedRows", "rankedSplits", "confusionMatrix"})
            new QAbstractItemModelTester(app.find<QAbstractItemView>(view)->model(), &app.window);
        app.open("sample:weather");
        app.click("learnButton");
        auto *canvas = app.find<TreeCanvas>("treeCanvas");
        QTest::mouseClick(canvas, Qt::LeftButton, {}, canvas->rectOf(1).center().toPoint());
        app.settle();

        QCOMPARE(app.textOf("nodePath"), "if outlook = sunny");
        QCOMPARE(app.find("classBreakdown")->accessibleDescription(), "no 3, yes 2");
        QVERIFY(app.find("selectedRows")->isVisible());
        QCOMPARE(app.find<QTableView>("selectedRows")->model()->rowCount(), 5);
        const QAbstractItemModel *table = app.find<QTableView>("dataTable")->model();
        QVERIFY(table->index(1, 0).data(Qt::BackgroundRole).isValid() &&
                !table->index(2, 0).data(Qt::BackgroundRole).isValid());

        app.pick("rankingMeasure", "Information gain");
        const QAbstractItemModel *rivals = app.find<QTreeView>("rankedSplits")->model();
        QCOMPARE(rivals->index(0, 0).data(), "humidity");
        QCOMPARE(rivals->index(1, 1).data(), "0.571");
        app.clickCell("rankedSplits", 1, 0);
        QVERIFY(app.textOf("splitWorking").contains("0.971 − 0.400"));
    }

    void thePanelFollowsTheDeclaration()
    {
        WindowDriver app;
        app.open("sample:labor");
        QVERIFY(app.find("option-confidence")->toolTip().contains("Smaller values prune more"));
        app.retype("option-min-rows", "3");
        app.click("option-unpruned");
        QVERIFY(!app.find("option-confidence")->isEnabled());
        app.pick("testWay", "Leave one out");
        app.click("learnButton");
        QVERIFY(app.find<QLineEdit>("commandLine")->text().contains("'J48 -U -M 3' --leave-one-out"));

        app.pick("learnerChoice", "Id3");
        QVERIFY(app.textOf("learnerObjection").startsWith("Id3 needs nominal attributes"));
        QVERIFY(!app.find("learnButton")->isEnabled());
    }

    void everySampleLearnsAsItOpens()
    {
        for (const char *name : {"cpu", "xor", "supermarket", "travel-agency"}) {
            WindowDriver app;
            app.click(QString("sample:") + name);
            app.click("learnButton");
            QVERIFY2(app.window.workspace().currentRun()->evaluation, name);
        }
    }

    void olderModelsKeepTheirOwnData()
    {
        WindowDriver app;
        app.open("sample:weather");
        app.click("learnButton");
        app.pick("classChoice", "windy");
        app.click("learnButton");
        app.clickCell("modelList", 0, 0);
        QCOMPARE(app.textOf("nodeTitle"), "Tests outlook");
        auto *list = app.find<QListWidget>("modelList");
        QVERIFY(list->item(0)->data(Qt::AccessibleDescriptionRole).toString().contains("Predicts play"));
        QTest::keyClick(list, Qt::Key_Delete);
        app.settle();
        QCOMPARE(list->count(), 1);
        QVERIFY(app.find<QLineEdit>("commandLine")->text().endsWith("--class windy"));
    }

    void aLongRunCanBeCancelled()
    {
        const Scratch scratch;
        WindowDriver app;
        app.open(scratch.write("large.csv", largeCsv(30'000)));
        app.pick("testWay", "Leave one out");
        QTest::mouseClick(app.find("learnButton"), Qt::LeftButton);
        QTRY_VERIFY_WITH_TIMEOUT(app.textOf("jobText").startsWith("Learning fold") &&
                                     app.find("cancelButton")->isVisible(),
                                 60'000);
        QVERIFY(!app.find("learnButton")->isEnabled());
        app.click("cancelButton");

        QTRY_VERIFY_WITH_TIMEOUT(app.window.jobs().hasStopped(), 60'000);
        COMPARE_TEXT(app.window.workspace().currentRun()->whyUntested, "The test was cancelled.");
        QVERIFY(app.error().isEmpty());
        app.pick("testWay", "Percentage split");
        app.click("learnButton");
        QVERIFY(app.window.workspace().currentRun()->evaluation);
    }

    void theWindowCanCloseDuringARun()
    {
        const Scratch scratch;
        auto app = std::make_unique<WindowDriver>();
        app->open(scratch.write("large.csv", largeCsv(20'000)));
        app->pick("testWay", "Leave one out");
        QTest::mouseClick(app->find("learnButton"), Qt::LeftButton);
        QTRY_VERIFY_WITH_TIMEOUT(app->window.workspace().currentRun(), 60'000);
        QVERIFY(!app->window.jobs().isIdle());
        app.reset();
    }

    void aBadFileLeavesTheWork()
    {
        const Scratch scratch;
        WindowDriver app;
        app.open("sample:weather");
        app.open(scratch.write("bad.csv", "a,b\n1,2\n3,4\n5\n"));
        QVERIFY(app.error().startsWith("bad.csv, line 4: the row has 1 cell"));
        QCOMPARE(app.data().rowCount(), 14U);
    }

    void aTestFileIsAskedForAndUsed()
    {
        const Scratch scratch;
        WindowDriver app;
        app.open("sample:weather");
        app.pick("testWay", "A separate test file");
        WindowDriver::answerFileDialog(scratch.write(
            "test.csv", "play,windy,humidity,outlook\nno,TRUE,high,overcast\nno,TRUE,high,rainy\n"));
        app.click("learnButton");
        QCOMPARE(app.window.workspace().currentRun()->evaluation->scores.accuracy(), 0.5);
    }

    void theModelLeavesAsAFileAPictureAndText()
    {
        const Scratch scratch;
        WindowDriver app;
        app.open("sample:weather");
        app.click("learnButton");
        WindowDriver::answerFileDialog(scratch.path("model"));
        app.trigger("saveModel");
        QCOMPARE(loadModel(scratch.path("model.json")).size(), 5U);
        WindowDriver::answerFileDialog(scratch.path("tree.svg"));
        app.trigger("exportPicture");
        VERIFY_MENTIONS(readFile(scratch.path("tree.svg")), ">overcast<");
        app.trigger("copyText");
        QVERIFY(QApplication::clipboard()->text().contains("outlook = overcast: yes (4)"));
        app.trigger("copyPicture");
        QVERIFY(!QApplication::clipboard()->image().isNull());
    }

    void aDroppedFileOpensAndIsRemembered()
    {
        const Scratch scratch;
        QMimeData files;
        files.setUrls(
            {QUrl::fromLocalFile(QString::fromStdString(scratch.write("dropped.csv", "x,c\n1,a\n")))});
        {
            WindowDriver app;
            QDragEnterEvent enter({9, 9}, Qt::CopyAction, &files, Qt::LeftButton, {});
            QDropEvent drop({9, 9}, Qt::CopyAction, &files, Qt::LeftButton, {});
            QApplication::sendEvent(&app.window, &enter);
            QApplication::sendEvent(&app.window, &drop);
            app.settle();
            app.click("inspectorDockClose");
            app.window.close();
        }
        WindowDriver next;
        next.click("recentFile");
        COMPARE_TEXT(next.data().name(), "dropped.csv");
        QVERIFY(!next.find("inspectorDock")->isVisible());
        next.trigger("resetLayout");
        QVERIFY(next.find("inspectorDock")->isVisible());
    }
};

COPPICE_TEST(LearningWindowTest)

} // namespace coppice::testing

#include "learning_test.moc"
