#include "core/io/project_file.h"
#include "support/window_driver.h"

#include <csignal>

namespace coppice::testing {

class FilesWindowTest : public QObject {
    Q_OBJECT

    static void answerQuestion(QMessageBox::StandardButton answer)
    {
        WindowDriver::whenDialogShows([answer](QDialog &dialog) {
            QTest::mouseClick(dynamic_cast<QMessageBox &>(dialog).button(answer), Qt::LeftButton);
        });
    }

    static void editAndLearn(WindowDriver &app)
    {
        app.open("sample:weather-numeric");
        app.clickCell("dataTable", 0, 1);
        app.type("42\n");
        app.click("learnButton");
    }

    static bool holdsTheRun(const QFileInfo &copy)
    {
        const Project project = loadProject(copy.filePath().toStdString());
        return !project.runs.empty() && project.runs.front().evaluation;
    }

    static QDir recoveryFolder()
    {
        return {QStandardPaths::writableLocation(QStandardPaths::AppLocalDataLocation) + "/recovery"};
    }

private slots:
    void init()
    {
        QSettings().clear();
        recoveryFolder().removeRecursively();
    }

    void anOrdinaryFileOpensWithoutQuestions()
    {
        const Scratch scratch;
        WindowDriver app;
        app.open(scratch.write("t.csv", "Export of 3 May\n\nprice;kind\n1,5;a\n2,25;b\n"));
        QVERIFY(!QApplication::activeModalWidget());
        COMPARE_TEXT(cellsOf(app.data(), 0), "1.5 2.25");
        QVERIFY(!app.find<NoticeBar>("readerNotes")->notices().empty());
    }

    void anAmbiguousFileIsSettledInTheDialog()
    {
        const Scratch scratch;
        WindowDriver app;
        app.open(scratch.write("t.csv", "town,day,size,c\nZ\xFCrich,3/4/2021,-999,a\nBern,5/6/2021,7,b\n"));
        QVERIFY(app.find("importFault")->isVisible());
        QVERIFY(!app.find("importButton")->isEnabled());
        app.pick("importEncoding", "windows-1252");
        app.pick("importDateOrder", "Month first: 12/31/2021");
        app.retype("importMissingMarks", "-999");
        const QAbstractItemModel *preview = app.find<QTableView>("importPreview")->model();
        QCOMPARE(preview->index(0, 0).data(), "Zürich");
        QCOMPARE(preview->index(0, 1).data(), "2021-03-04");
        app.clickCell("importTypes", 0, 1);
        app.pick("importType", "text");
        app.click("importButton");
        COMPARE_TEXT(dump(app.data()),
                     "town:text|day:date|size:numeric|c:nominal\nZürich|2021-03-04|~|a\nBern|2021-05-06|7|b");
    }

    void theDialogReadsAFileAgainOrLeavesIt()
    {
        const Scratch scratch;
        WindowDriver app;
        app.open(scratch.write("t.csv", "x,c\np,a\nq,b\n"));
        for (const Qt::Key key : {Qt::Key_Escape, Qt::Key_Return}) {
            QCOMPARE(app.data().rowCount(), 2U);
            app.trigger("importOptions");
            app.retype("importHeaderRow", "0");
            QCOMPARE(app.textOf("importSize"), "3 rows, 2 columns");
            QTest::keyClick(QApplication::activeModalWidget(), key);
            app.settle();
        }
        QCOMPARE(app.data().rowCount(), 3U);
    }

    void readingAgainAsksBeforeItDropsEdits()
    {
        const Scratch scratch;
        WindowDriver app;
        app.open(scratch.write("t.csv", "x,c\n1,Yes\n2,yes\n"));
        app.clickCell("dataTable", 0, 0);
        app.type("7\n");
        answerQuestion(QMessageBox::Cancel);
        app.click("noticeChoice");
        COMPARE_TEXT(cellsOf(app.data(), 0), "7 2");
    }

    void aTableIsPasted()
    {
        WindowDriver app;
        QApplication::clipboard()->setText("x\tc\r\n1\ta\r\n2\tb\r\n");
        app.press("Ctrl+Shift+V");
        COMPARE_TEXT(dump(app.data()), "x:numeric|c:nominal\n1|a\n2|b");
    }

    void closingAsksAndAProjectBringsAllBack()
    {
        const Scratch scratch;
        {
            WindowDriver app;
            editAndLearn(app);
            app.press("Ctrl+5");
            answerQuestion(QMessageBox::Cancel);
            app.window.close();
            QVERIFY(app.window.isVisible());
            WindowDriver::answerFileDialog(scratch.path("work"));
            app.trigger("save");
            app.window.close();
            QTRY_VERIFY(!app.window.isVisible());
        }
        WindowDriver next;
        next.open(scratch.path("work.coppice"));
        QCOMPARE(next.data().cell(0, 1), 42.0);
        QVERIFY(next.find("confusionMatrix")->isVisible());
        QVERIFY(!next.window.workspace().isModified());
        QVERIFY(next.find<NoticeBar>("recoveryBar")->notices().empty());
    }

    /// Runs itself a second time, as the program that is killed.
    void workSurvivesAKill()
    {
        if (qEnvironmentVariableIsSet("COPPICE_TEST_HOME")) {
            WindowDriver doomed;
            editAndLearn(doomed);
            QTRY_VERIFY_WITH_TIMEOUT(
                std::ranges::any_of(recoveryFolder().entryInfoList({"*.coppice"}), holdsTheRun), 60'000);
            std::ignore = std::raise(SIGKILL);
        }
        QProcessEnvironment environment = QProcessEnvironment::systemEnvironment();
        environment.insert("COPPICE_TEST_HOME", qEnvironmentVariable("XDG_DATA_HOME"));
        QProcess killed;
        killed.setProcessEnvironment(environment);
        killed.start(QCoreApplication::applicationFilePath(), {"gui/files_test", "workSurvivesAKill"});
        QVERIFY(killed.waitForFinished(120'000));
        QCOMPARE(killed.exitStatus(), QProcess::CrashExit);

        WindowDriver app;
        app.settle();
        app.click("noticeChoice");
        QCOMPARE(app.data().cell(0, 1), 42.0);
        QCOMPARE(app.window.workspace().runs().at(0).evaluation->scores.total(), 14.0);
        QVERIFY(app.window.workspace().isModified());
    }
};

COPPICE_TEST(FilesWindowTest)

} // namespace coppice::testing

#include "files_test.moc"
