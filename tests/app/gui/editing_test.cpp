#include "core/io/files.h"
#include "core/io/project_file.h"
#include "support/window_driver.h"
#include "widgets/plots/histogram_plot.h"
#include "widgets/plots/scatter_page.h"

namespace coppice::testing {

class EditingWindowTest : public QObject {
    Q_OBJECT

    static void shiftClick(WindowDriver &app, int row, int column)
    {
        app.clickCell("dataTable", row, column, Qt::ShiftModifier);
    }

private slots:
    void init() { QSettings().clear(); }

    void typingEditsInPlace()
    {
        WindowDriver app;
        app.open("sample:weather-numeric");
        app.clickCell("dataTable", 0, 0);
        app.type("ov\t61.5\n\t62\n");
        COMPARE_TEXT(app.data().cellText(0, 0), "overcast");
        QVERIFY(cellsOf(app.data(), 1).starts_with("61.5 62 83"));
        app.press("Ctrl+Z");
        QVERIFY(cellsOf(app.data(), 1).starts_with("61.5 80 83"));
        app.trigger("redo");
        QCOMPARE(app.data().cell(1, 1), 62.0);
    }

    void anEntryThatDoesNotFitIsRefusedOrOffered()
    {
        WindowDriver app;
        app.open("sample:weather-numeric");
        app.clickCell("dataTable", 0, 1);
        app.type("warm\n");
        VERIFY_MENTIONS(app.error().toStdString(), "temperature");
        app.type("7\t");
        QVERIFY(app.find("cellEditor")->isVisible());
        app.press("Esc");
        QVERIFY(cellsOf(app.data(), 1).starts_with("85 80"));
        app.clickCell("dataTable", 0, 0);
        app.type("foggy\n");
        COMPARE_TEXT(app.data().cellText(0, 0), "sunny");
        app.type("\n");
        COMPARE_TEXT(app.data().cellText(0, 0), "foggy");
    }

    void whatIsBeingTypedStaysWithItsRow()
    {
        WindowDriver app;
        app.open("sample:weather-numeric");
        app.clickCell("dataTable", 0, 1);
        app.type("99");
        app.press("Ctrl+I");
        QVERIFY(cellsOf(app.data(), 1).starts_with("~ 99 80"));
        app.type("5");
        app.find<QAction>("sortUp")->trigger(); // As when a slow sort ends.
        app.type("\n");
        QVERIFY(cellsOf(app.data(), 1).starts_with("64 65"));
        VERIFY_MENTIONS(app.error().toStdString(), "has moved");
    }

    void rangesAreCopiedPastedFilledAndCleared()
    {
        WindowDriver app;
        app.open("sample:weather-numeric");
        app.clickCell("dataTable", 0, 1);
        shiftClick(app, 1, 2);
        app.press("Ctrl+C");
        QCOMPARE(QApplication::clipboard()->text().trimmed(), "85\t85\n80\t90");
        app.clickCell("dataTable", 13, 1);
        app.press("Ctrl+V");
        QVERIFY(cellsOf(app.data(), 2).ends_with("75 85 90"));
        app.clickCell("dataTable", 0, 1);
        shiftClick(app, 2, 1);
        app.press("Ctrl+D");
        QVERIFY(cellsOf(app.data(), 1).starts_with("85 85 85 70"));
        app.press("Del");
        QVERIFY(cellsOf(app.data(), 1).starts_with("~ ~ ~ 70"));
        app.press("Ctrl+Del");
        QCOMPARE(app.data().rowCount(), 12U);
    }

    void editsGoToTheRowsThatAreShown()
    {
        WindowDriver app;
        app.open("sample:weather-numeric");
        app.trigger("chooseRows");
        app.pick("testColumn", "temperature");
        app.pick("testComparison", "is");
        app.retype("testValue", "72");
        app.click("addRowTest");
        app.clickCell("dataTable", 1, 2);
        app.type("1\n");
        QCOMPARE(app.data().cell(11, 2), 1.0);
        app.press("Ctrl+F");
        app.retype("findText", "sunny");
        app.retype("replacementText", "bright");
        app.click("replaceAll");
        QCOMPARE(app.textOf("findOutcome"), "1 cell replaced");
        COMPARE_TEXT(app.data().cellText(7, 0) + app.data().cellText(0, 0), "brightsunny");
    }

    void aChangeOfTypeAsksBeforeItLosesCells()
    {
        const Scratch scratch;
        WindowDriver app;
        app.open(scratch.write("t.csv", "x,c\n1,a\nfew,b\nlots,b\n"));
        QString question;
        WindowDriver::whenDialogShows([&](QDialog &dialog) {
            question = dynamic_cast<QMessageBox &>(dialog).text();
            QTest::keyClick(&dialog, Qt::Key_Escape);
        });
        app.find("columnType")->setFocus();
        app.type("n");
        QVERIFY2(question.startsWith("2 cells"), qPrintable(question));
        COMPARE_TEXT(cellsOf(app.data(), 0), "1 few lots");
    }

    void aTextbookExerciseIsTypedIn()
    {
        WindowDriver app;
        app.press("Ctrl+N");
        app.type("red\t1\tx\tyes\nblue\t2\tx\tno\n");
        COMPARE_TEXT(dump(app.data()),
                     "attribute 1:nominal|attribute 2:numeric|attribute 3:nominal|class:nominal\n"
                     "red|1|x|yes\nblue|2|x|no");
    }

    void pointsAreClickedInAndPickedOut()
    {
        WindowDriver app;
        app.trigger("newPoints");
        const auto *page = app.find<ScatterPage>("scatterPage");
        const QPoint middle = page->surface()->rect().center();
        for (const QPoint offset : {QPoint(-80, 0), QPoint(80, -60)}) {
            QTest::mouseClick(page->surface(), Qt::LeftButton, {}, middle + offset);
            app.settle();
            app.retype("drawnClass", "B");
        }
        COMPARE_TEXT(cellsOf(app.data(), 2), "A B");
        QVERIFY(app.data().cell(0, 0) < app.data().cell(1, 0) &&
                app.data().cell(0, 1) < app.data().cell(1, 1));
    }

    void aDragInThePlotSelectsItsRows()
    {
        WindowDriver app;
        app.open("sample:iris");
        app.press("Ctrl+2");
        app.settle();
        const auto *page = app.find<ScatterPage>("scatterPage");
        QCOMPARE(std::set({page->scatter().x, page->scatter().y}), std::set({2U, 3U}));
        app.pick("scatterX", "petallength");
        app.pick("scatterY", "petalwidth");
        QTest::mousePress(page->surface(), Qt::LeftButton, {}, page->pixelOf({2.5, 0.8}));
        QTest::mouseMove(page->surface(), page->pixelOf({0.9, 0.05}));
        QTest::mouseRelease(page->surface(), Qt::LeftButton, {}, page->pixelOf({0.9, 0.05}));
        app.settle();
        QCOMPARE(app.textOf("rowsDockHeading"), "50 rows picked in the plot");
    }

    void aClickOnABarSelectsItsRows()
    {
        WindowDriver app;
        app.open("sample:weather");
        const auto *histogram = app.find<HistogramPlot>("histogram");
        QTest::mouseClick(histogram->surface(), Qt::LeftButton, {}, histogram->centreOf(1));
        app.settle();
        QCOMPARE(app.textOf("rowsDockHeading"), "4 rows where outlook = overcast");
    }

    void aProblemIsFixedWithOneClick()
    {
        WindowDriver app;
        app.open("sample:iris");
        QVERIFY(app.find("problem")->accessibleName().contains("3 rows"));
        QTest::mouseClick(app.window.findChildren<QAbstractButton *>("problemChoice").last(), Qt::LeftButton);
        QTRY_COMPARE(app.data().rowCount(), 147U);
    }

    void filtersLieOnTopOfTheTable()
    {
        const Scratch scratch;
        WindowDriver app;
        app.open("sample:iris");
        app.trigger("addDiscretize");
        QCOMPARE(app.data().schema()[0].type, ColumnType::Numeric);
        WindowDriver::answerFileDialog(scratch.path("ranges.arff"));
        app.trigger("saveFilteredTable");
        QCOMPARE(readTable(scratch.path("ranges.arff")).data.schema()[0].labels.size(), 10U);
        app.pick("learnerChoice", "Id3");
        app.click("learnButton");
        QCOMPARE(app.window.workspace().currentRun()->model->filters().size(), 1U);
    }

    void anyEditsUndoToTheStart()
    {
        WindowDriver app;
        app.open("sample:labor");
        const std::string start = everythingOf(app.data());
        const auto stepAll = [&](const char *action) {
            while (app.find<QAction>(action)->isEnabled())
                app.trigger(action);
        };
        int changed = 0;
        rc::detail::TestParams params;
        params.maxSuccess = 15;
        params.disableShrinking = true;
        const auto property = [&] {
            for (int step = 0; step < 10; ++step) {
                app.clickCell("dataTable", *rc::gen::resize(100, rc::gen::inRange(0, 12)),
                              *rc::gen::resize(100, rc::gen::inRange(0, 5)));
                shiftClick(app, *rc::gen::resize(100, rc::gen::inRange(0, 4)), 1);
                const std::string act = *rc::gen::element<std::string>(
                    "7\n", "cut", "paste", "clear", "fillDown", "insertRows", "deleteRows", "sortUp",
                    "sortDown", "makeClass", "ignoreColumns", "moveColumnRight", "appendColumn",
                    "deleteColumns", "addNormalize");
                if (act.ends_with('\n'))
                    app.type(QString::fromStdString(act));
                else
                    app.trigger(QString::fromStdString(act));
            }
            const std::string end = everythingOf(app.data());
            changed += end == start ? 0 : 1;
            stepAll("undo");
            RC_ASSERT(everythingOf(app.data()) == start);
            RC_ASSERT(app.window.workspace().table().filters.empty());
            stepAll("redo");
            RC_ASSERT(everythingOf(app.data()) == end);
            stepAll("undo");
        };
        QVERIFY(rc::detail::checkTestable(property, rc::detail::TestMetadata(), params)
                    .is<rc::detail::SuccessResult>());
        QVERIFY(changed > 10);
    }
};

COPPICE_TEST(EditingWindowTest)

} // namespace coppice::testing

#include "editing_test.moc"
