#include "core/export/model_text.h"
#include "support/tables.h"
#include "support/window_driver.h"
#include "widgets/builder/threshold_view.h"

#include <qcustomplot.h>

namespace coppice::testing {

class BuilderTest : public QObject {
    Q_OBJECT

    static const ShownRun &runOf(WindowDriver &app) { return *app.window.workspace().currentRun(); }
    static const Tree &treeOf(WindowDriver &app) { return *runOf(app).model->tree(); }

    static void begin(WindowDriver &app, const std::string &table)
    {
        app.open("sample:" + table);
        app.press("Ctrl+B");
    }

    static void pressAll(WindowDriver &app, const QString &keys)
    {
        for (const QString &key : keys.split(' '))
            app.press(key);
    }

private slots:
    void init() { QSettings().clear(); }

    void theFirstSplitTakesThreeClicks()
    {
        WindowDriver app;
        app.click("sample:iris");
        for (QObject *shown : app.find<QAction>("buildByHand")->associatedObjects())
            if (auto *button = qobject_cast<QToolButton *>(shown))
                QTest::mouseClick(button, Qt::LeftButton);
        app.settle();
        app.click("applySplit");
        QVERIFY(treeOf(app).leafCount() > 1);
    }

    void theKeyboardAloneBuildsId3sTree()
    {
        WindowDriver app;
        begin(app, "weather");
        app.press("S");
        for (const char *way : {"Left", "Right"})
            pressAll(app, QString("Home Down %1 %1 S").arg(way));
        COMPARE_TEXT(outlineOf(*runOf(app).model), outlineOf(learn("Id3", sample("weather"))));
        QVERIFY(app.textOf("handScores").contains("Training score"));
    }

    void aDragUpdatesTheFiguresAndUndoReturnsToTheStart()
    {
        WindowDriver app;
        begin(app, "iris");
        const Tree start = treeOf(app);
        auto *view = app.find<ThresholdView>("thresholdView");
        QTest::mousePress(view, Qt::LeftButton, {}, {qRound(view->pixelOf(2.6)), 60});
        QTest::mouseMove(view, {qRound(view->pixelOf(4.8)), 60});
        app.settle();
        QVERIFY(app.textOf("handScores").contains("If split so, 2 leaves"));
        QTest::mouseRelease(view, Qt::LeftButton, {}, {qRound(view->pixelOf(4.8)), 60});
        app.click("applySplit");
        QVERIFY(treeOf(app)[1].weight > 50);
        for (const char *edit : {"finishSubtree", "pruneAutomatically", "lockNode"})
            app.trigger(edit);
        QVERIFY(treeOf(app).leafCount() > 2);
        QCOMPARE(treeOf(app)[Tree::root].origin, Origin::User);
        for (int undone = 0; undone < 4; ++undone)
            app.trigger("undo");
        QVERIFY(treeOf(app) == start);
    }

    void aPolygonOnIrisIsSavedAndReopened()
    {
        const Scratch scratch;
        WindowDriver app;
        begin(app, "iris");
        WindowDriver::whenDialogShows([](QDialog &dialog) {
            dialog.findChild<QComboBox *>("planeAcross")->setCurrentText("petallength");
            dialog.findChild<QComboBox *>("planeUp")->setCurrentText("petalwidth");
            dialog.findChild<QComboBox *>("planeShape")->setCurrentText("Polygon");
            auto *plot = dynamic_cast<QCustomPlot *>(dialog.findChild<QWidget *>("planePlot"));
            plot->replot();
            for (const QPointF corner : {QPointF(0.9, 0.05), {2.6, 0.05}, {2.3, 0.8}, {0.9, 0.8}})
                QTest::mouseClick(
                    plot, Qt::LeftButton, {},
                    QPointF(plot->xAxis->coordToPixel(corner.x()), plot->yAxis->coordToPixel(corner.y()))
                        .toPoint());
            QTest::keyClick(&dialog, Qt::Key_Return);
        });
        app.press("T");
        QVERIFY(treeOf(app)[Tree::root].test().spansColumns());
        QCOMPARE(treeOf(app)[1].weight, 30);
        QCOMPARE(treeOf(app)[1].errors(), 0);

        app.trigger("openSealed");
        app.trigger("openSealed");
        const std::string text = modelText(*runOf(app).model);
        WindowDriver::answerFileDialog(scratch.path("tree.coppice"));
        app.trigger("save");
        app.open(scratch.path("tree.coppice"));
        COMPARE_TEXT(modelText(*runOf(app).model), text);
        QCOMPARE(treeOf(app)[Tree::root].weight, 90);
        QVERIFY(app.textOf("handScores").contains("opened 2×"));
    }

    void theStoredProjectOpensWhole()
    {
        WindowDriver app;
        app.open(COPPICE_SOURCE_DIR "/tests/stored/project-1-by-hand.coppice");
        const Node &root = treeOf(app)[Tree::root];
        QVERIFY(root.test().spansColumns() && root.locked);
        COMPARE_TEXT(root.annotation.name(), "Small petals");
        QCOMPARE(root.weight, 90);
        QVERIFY(app.textOf("handScores").contains("Held out"));
    }

    void labelsAreDraggedIntoGroups()
    {
        WindowDriver app;
        begin(app, "credit-g");
        auto *groups = app.find<QTreeWidget>("groupView");
        const auto placeOf = [&](int branch) {
            return groups->visualItemRect(groups->topLevelItem(branch)->child(0)).center();
        };
        QTest::mousePress(groups->viewport(), Qt::LeftButton, {}, placeOf(1));
        QTest::mouseRelease(groups->viewport(), Qt::LeftButton, {}, placeOf(0));
        app.click("applySplit");
        QCOMPARE(treeOf(app).leafCount(), 3U);
        VERIFY_MENTIONS(outlineOf(*runOf(app).model), "checking_status in {");
        app.click("bestGroups");
        QCOMPARE(treeOf(app).leafCount(), 2U);
    }

    void aTypedTreeIsFittedAndASubtreePasted()
    {
        WindowDriver app;
        app.open("sample:weather");
        WindowDriver::whenDialogShows([](QDialog &dialog) {
            dialog.findChild<QPlainTextEdit *>("treeText")
                ->setPlainText("windy = TRUE\n|   humidity = high\nwindy = FALSE");
            dialog.accept();
        });
        app.trigger("typeTree");
        QCOMPARE(treeOf(app)[1].weight, 6);
        app.window.activateWindow(); // No window manager does so after the dialog.
        QVERIFY(QTest::qWaitForWindowActive(&app.window));
        pressAll(app, "Home Down Left Ctrl+C Right Ctrl+V");
        QCOMPARE(treeOf(app).leafCount(), 4U);
        app.press("R");
        COMPARE_TEXT(outlineOf(*runOf(app).model),
                     "humidity = high: no (7/3)\nhumidity = normal: yes (7/1)\n");
    }

    void aRegressionTreeLowersItsError()
    {
        WindowDriver app;
        begin(app, "cpu");
        pressAll(app, "S Home Down S");
        QCOMPARE(treeOf(app).leafCount(), 3U);
        const std::vector<HandScore> history = runOf(app).handwork.value_or(Handwork()).history;
        QCOMPARE(history.size(), 3U);
        QVERIFY(history[2].training < history[1].training && history[1].training < history[0].training);
        QVERIFY(app.textOf("handScores").contains("RMSE"));
    }

    void aTreeThatSawEveryRowHasNoHeldOutScore()
    {
        WindowDriver app;
        app.open("sample:iris");
        app.click("learnButton");
        app.trigger("takeOver");
        QCOMPARE(treeOf(app).leafCount(), 5U);
        QVERIFY(!app.textOf("handScores").contains("Held out"));
        app.trigger("relearnOnShare");
        QVERIFY(app.textOf("handScores").contains("Held out"));
        QCOMPARE(treeOf(app)[Tree::root].weight, 90);
    }

    void aSubtreeThatSawEveryRowCannotEnterAHeldOutTree()
    {
        WindowDriver app;
        app.open("sample:iris");
        app.click("learnButton");
        for (const char *action : {"takeOver", "copySubtree", "buildByHand", "pasteSubtree"})
            app.trigger(action);
        QCOMPARE(treeOf(app).leafCount(), 1U);
        QVERIFY(app.error().contains("held-out score"));
    }

    void aTestOnAColumnThatIsGoneIsFlagged()
    {
        WindowDriver app;
        begin(app, "weather");
        pressAll(app, "S Ctrl+1");
        app.clickCell("dataTable", 0, 0);
        app.trigger("deleteColumns");
        app.trigger("refitTree");
        QCOMPARE(runOf(app).handwork.value_or(Handwork()).goneColumns,
                 std::vector<std::string>({"outlook (gone)"}));
        QCOMPARE(treeOf(app).leafCount(), 3U);
    }
};

COPPICE_TEST(BuilderTest)

} // namespace coppice::testing

#include "builder_test.moc"
