#include "app/common/samples.h"
#include "core/io/files.h"
#include "core/io/lesson_file.h"
#include "support/tables.h"
#include "support/window_driver.h"
#include "widgets/classroom/step_player.h"
#include "widgets/common/document.h"

namespace coppice::testing {

class ClassroomTest : public QObject {
    Q_OBJECT

    static void stepThrough(WindowDriver &app, const std::string &table, const QString &learner)
    {
        app.open("sample:" + table);
        app.pick("learnerChoice", learner);
        app.trigger("stepThrough");
    }

private slots:
    void init() { QSettings().clear(); }

    void eachLessonPlaysToItsEnd()
    {
        QCOMPARE(lessonPaths().size(), 15U);
        WindowDriver app;
        app.click(QString::fromStdString(lessonPaths().front()));
        for (const std::string &path : lessonPaths()) {
            if (path != lessonPaths().front())
                app.open(path);
            const auto *player = app.find<StepPlayer>("stepPlayer");
            for (const LessonPart &part : loadLesson(path).parts) {
                QVERIFY2(app.textOf("stepText").startsWith(QString::fromStdString(part.introduction)),
                         qPrintable(app.textOf("stepText") + app.error()));
                for (std::size_t moment = 1; moment < player->replay()->size(); ++moment) {
                    app.press("PgDown");
                    QCOMPARE(player->frame()->moment, moment);
                }
                QVERIFY(app.textOf("stepText").endsWith(QString::fromStdString(part.conclusion)));
                app.press("PgDown");
            }
            QCOMPARE(app.error(), "");
        }
    }

    void whatIsDrawnStaysWhereItIs()
    {
        WindowDriver app;
        stepThrough(app, "weather", "Id3");
        app.press("Right");
        QVERIFY(app.textOf("splitWorking").contains("info([2,3]) =&nbsp;0.971 bits"));
        QVERIFY(app.textOf("pseudocode").contains(QRegularExpression("bgcolor=[^>]*>score each")));
        app.pick("rankingMeasure", "Gini gain");
        QCOMPARE(app.find<QTreeView>("rankedSplits")->model()->index(0, 1).data(), "0.116");

        const auto *canvas = app.find<TreeCanvas>("stepCanvas");
        app.trigger("nextStep");
        const QRectF sunny = canvas->rectOf(1);
        QCOMPARE(canvas->scene()->lookOf(2), NodeLook::Hidden);
        app.trigger("endOfPhase");
        QCOMPARE(canvas->scene()->lookOf(2), NodeLook::Usual);
        QCOMPARE(canvas->rectOf(1), sunny);
    }

    void theQuizHidesTheAnswerUntilOneIsGiven()
    {
        WindowDriver app;
        stepThrough(app, "weather", "Id3");
        app.press("Q");
        app.press("Right");
        QVERIFY(!app.find("stepSplits")->isVisible() && !app.textOf("stepText").contains("0.247"));
        app.click("choice3");
        QVERIFY(app.textOf("stepText").startsWith("Not quite. The answer is: outlook."));
        QVERIFY(app.find("stepSplits")->isVisible());
    }

    void aChangedOptionOrCellShowsWhatChanged()
    {
        WindowDriver app;
        stepThrough(app, "weather", "J48");
        app.retype("option-min-rows", "3");
        app.settle();
        QVERIFY2(app.textOf("stepText").contains("It had 5 leaves"), qPrintable(app.textOf("stepText")));
        app.retype("option-min-rows", "2");
        app.press("Ctrl+1");
        app.clickCell("dataTable", 0, 1);
        app.type("cool\n");
        app.press("Ctrl+7");
        app.settle();
        QVERIFY2(app.textOf("stepText").contains("as they were"), qPrintable(app.textOf("stepText")));
    }

    void thePresentationHasLargerTypeAndGivesItBack()
    {
        WindowDriver app;
        stepThrough(app, "weather", "Id3");
        const QFont usual = app.find("stepText")->font();
        app.trigger("present");
        QVERIFY(app.find("presentation")->isFullScreen() &&
                app.find("stepText")->font().pointSizeF() > 1.4 * usual.pointSizeF());
        app.find("presentation")->close();
        QCOMPARE(app.find("stepText")->font().pointSizeF(), usual.pointSizeF());
        QVERIFY(app.find("stepText")->window() == &app.window);
    }

    void theSliderPrunesTheTree()
    {
        WindowDriver app;
        app.open("sample:iris");
        app.trigger("overfittingCurve");
        app.press("End");
        QVERIFY(app.textOf("overfittingFigures").startsWith("1 node: 34.0 %"));
        QCOMPARE(app.find<TreeCanvas>("overfittingCanvas")->scene()->lookOf(1), NodeLook::Ghost);
    }

    void aPdfKeepsWhatFollowsItsLastPageBreak()
    {
        QImage dot(40, 40, QImage::Format_RGB32);
        dot.fill(Qt::red);
        QString body;
        for (int sections = 1; sections < 40; ++sections) {
            body += "<h3>A step</h3><p>Its text</p><p>And more</p>";
            const QString end =
                "<h3>The end</h3><p>Its text</p><div>" + imageHtml(dot, 1, 100, "dot") + "</div>";
            QVERIFY(documentContents("Title", body + end, QFont(), "pdf").contains("/Subtype /Image"));
        }
    }

    void presentingEndsWithTheFocusOnTheSteps()
    {
        WindowDriver app;
        stepThrough(app, "weather", "Id3");
        app.trigger("present");
        app.trigger("present");
        QVERIFY(app.find("classroomPage")->isAncestorOf(app.window.focusWidget()));
    }

    void handoutsComeWithAndWithoutTheAnswers()
    {
        const Scratch scratch;
        WindowDriver app;
        stepThrough(app, "weather", "Id3");
        for (const auto &[action, name] :
             {std::pair("saveHandout", "a.html"), {"saveWorksheet", "q.html"}, {"saveHandout", "a.pdf"}}) {
            WindowDriver::answerFileDialog(scratch.path(name));
            app.trigger(action);
        }
        VERIFY_MENTIONS(readFile(scratch.path("a.html")), "0.247");
        const std::string questions = readFile(scratch.path("q.html"));
        QVERIFY(questions.find("Which attribute") != std::string::npos &&
                questions.find("0.247") == std::string::npos);
        QVERIFY(readFile(scratch.path("a.pdf")).starts_with("%PDF"));
    }
};

COPPICE_TEST(ClassroomTest)

} // namespace coppice::testing

#include "classroom_test.moc"
