#include "core/learners/registry.h"
#include "support/tables.h"
#include "support/window_driver.h"

namespace coppice::testing {

/// Explaining, judging, comparing and exporting.
class UsingModelsTest : public QObject {
    Q_OBJECT

    static void learnBy(WindowDriver &app, const QString &learner)
    {
        app.pick("learnerChoice", learner);
        app.click("learnButton");
    }

    static QStringList cellsIn(const WindowDriver &app, const QString &view, int column)
    {
        const QAbstractItemModel *lines = app.find<QAbstractItemView>(view)->model();
        QStringList texts;
        for (int row = 0; row < lines->rowCount(); ++row)
            texts << lines->index(row, column).data().toString();
        return texts;
    }

    static std::string saved(WindowDriver &app, const QString &action, const std::string &path)
    {
        WindowDriver::answerFileDialog(path);
        app.trigger(action);
        QFile file(QString::fromStdString(path));
        return file.open(QIODevice::ReadOnly) ? file.readAll().toStdString() : "";
    }

    static void showResultsPart(WindowDriver &app, int part)
    {
        app.press("Ctrl+5");
        auto *parts = app.find<QTabBar>("resultsParts");
        QTest::mouseClick(parts, Qt::LeftButton, {}, parts->tabRect(part).center());
        app.settle();
    }

private slots:
    void init() { QSettings().clear(); }

    void noTwoEntriesOfAMenuShareALetter()
    {
        WindowDriver app;
        app.open("sample:iris");
        QStringList clashes;
        for (const QMenu *menu : app.window.menuBar()->findChildren<QMenu *>()) {
            QHash<QKeySequence, QString> owners;
            for (const QAction *action : menu->actions()) {
                const QKeySequence letter = QKeySequence::mnemonic(action->text());
                if (!letter.isEmpty() && owners.contains(letter))
                    clashes << owners[letter] + " / " + action->text();
                owners[letter] = action->text();
            }
        }
        QVERIFY2(clashes.isEmpty(), qPrintable(clashes.join('\n')));
    }

    void noTwoCommandsShareAKey()
    {
        const WindowDriver app;
        QMap<QString, const QAction *> owners;
        for (const QMenu *menu : app.window.findChildren<QMenu *>()) {
            for (const QAction *action : menu->actions()) {
                const QString key = action->shortcut().toString();
                if (key.isEmpty() || action->shortcutContext() != Qt::WindowShortcut)
                    continue;
                QVERIFY2(owners.value(key, action) == action, qPrintable(key));
                owners[key] = action;
            }
        }
    }

    void everyLearnerShowsItsModel()
    {
        for (const char *table : {"sample:labor", "sample:cpu"}) {
            WindowDriver app;
            app.open(table);
            for (const Learner *learner : allLearners()) {
                if (!learner->abilities.predicts || learner->objectionTo(app.data()) ||
                    learner->name() == "Tuned")
                    continue;
                auto *choice = app.find<QComboBox>("learnerChoice");
                choice->setCurrentText(QString::fromStdString(learner->name()));
                app.click("learnButton");
                QCOMPARE(app.window.workspace().currentRun()->spec.learner().name(), learner->name());
                app.press("Ctrl+3");
                app.trigger("tryRow");
                QVERIFY2(app.textOf("rowVerdict").startsWith("Predicts"), learner->name().c_str());
                QCOMPARE(app.error(), QString());
            }
        }
    }

    void aRowsAnswerFollowsItsValues()
    {
        WindowDriver app;
        app.open("sample:iris");
        learnBy(app, "J48");
        app.trigger("tryRow");
        QCOMPARE(app.textOf("rowVerdict"), "Predicts Iris-setosa");
        app.retype("value-petalwidth", "2.2");
        QCOMPARE(app.textOf("rowVerdict"), "Predicts Iris-virginica");
        VERIFY_MENTIONS(app.textOf("rowReason").toStdString(), "1.7");
    }

    void bayesAndNeighboursShowTheirWorking()
    {
        WindowDriver app;
        app.open("sample:weather");
        learnBy(app, "NaiveBayes");
        VERIFY_MENTIONS(cellsIn(app, "bayesProduct", 0).join('|').toStdString(), "outlook = sunny");
        VERIFY_MENTIONS(cellsIn(app, "bayesProduct", 1).join('|').toStdString(), "3/12");
        learnBy(app, "IBk");
        QVERIFY(app.find("neighbours")->isVisible());
        QVERIFY(!cellsIn(app, "neighbours", 0).isEmpty());
    }

    void aForestIsPagedThrough()
    {
        WindowDriver app;
        app.open("sample:iris");
        learnBy(app, "RandomForest");
        app.press("Ctrl+]");
        const ShownRun &run = *app.window.workspace().currentRun();
        QCOMPARE(app.find<QSpinBox>("memberNumber")->value(), 2);
        QVERIFY(run.part.model->body() == run.model->ensemble()->members[1].body);
    }

    void aThresholdFromACurveIsTunedOnInnerFolds()
    {
        WindowDriver app;
        app.open("sample:credit-g");
        learnBy(app, "NaiveBayes");
        showResultsPart(app, 1);
        const QString atHalf = app.textOf("thresholdFigures");
        app.retype("missCost", "5");
        app.type("\n");
        QVERIFY(app.find<QSlider>("curveThreshold")->value() < 350);
        QVERIFY(app.textOf("thresholdFigures") != atHalf);
        app.click("tuneChoice");
        VERIFY_MENTIONS(app.window.workspace().currentRun()->model->learner(), "-T bad -C 5");
    }

    void aTreesLeavesAndImportanceAreListed()
    {
        WindowDriver app;
        app.open("sample:iris");
        learnBy(app, "J48");
        showResultsPart(app, 2);
        QCOMPARE(cellsIn(app, "importance", 0).first(), "petalwidth");
        QCOMPARE(cellsIn(app, "leaves", 0).size(), 5);
    }

    void twoOfAllTheLearnersAreSetSideBySide()
    {
        WindowDriver app;
        app.open("sample:iris");
        app.trigger("tryAll");
        const QStringList learners = cellsIn(app, "comparison", 0);
        QVERIFY(learners.size() > 20 && !learners.contains("Id3"));
        app.clickCell("comparison", static_cast<int>(learners.indexOf("J48")), 0);
        app.clickCell("comparison", static_cast<int>(learners.indexOf("DecisionStump")), 0,
                      Qt::ControlModifier);
        VERIFY_MENTIONS(app.textOf("pairSummary").toStdString(), "disagree");
        app.click("showDisagreements");
        VERIFY_MENTIONS(app.textOf("rowsDockHeading").toStdString(), "on which the two models disagree");
        app.clickCell("comparison", static_cast<int>(learners.indexOf("J48")), 0);
        app.trigger("keepContender");
        QCOMPARE(app.window.workspace().currentRun()->evaluation->scores.correct(), 144.0);
    }

    void anExperimentFillsItsTable()
    {
        const Scratch scratch;
        WindowDriver app;
        app.open("sample:iris");
        app.trigger("showExperiment");
        WindowDriver::whenDialogShows([](QDialog &dialog) {
            dialog.findChild<QListWidget *>("ticks")->item(3)->setCheckState(Qt::Checked);
            dialog.accept();
        });
        app.click("addSamples");
        for (const char *learner : {"ZeroR", "J48"}) {
            app.pick("learnerChoice", learner);
            app.click("addLearner");
        }
        WindowDriver::answerFileDialog(scratch.path("trial.experiment"));
        app.click("runExperiment");
        QCOMPARE(cellsIn(app, "experimentTable", 4).first().trimmed(), "win");
        QCOMPARE(cellsIn(app, "experimentTable", 3).mid(1), QStringList({"1", "0", "0"}));
        app.click("addOpenTable");
        QCOMPARE(cellsIn(app, "experimentTables", 0).last(), "sample:iris");
    }

    void aModelIsExportedAndReported()
    {
        const Scratch scratch;
        WindowDriver app;
        app.open("sample:iris");
        learnBy(app, "J48");
        VERIFY_MENTIONS(saved(app, "exportModel", scratch.path("m.sql")), "SELECT");
        VERIFY_MENTIONS(saved(app, "exportModel", scratch.path("m.py")), "def predict(");
        QVERIFY(saved(app, "saveReport", scratch.path("r.pdf")).starts_with("%PDF"));
        const std::string report = saved(app, "saveReport", scratch.path("r.html"));
        for (const char *part : {"96.0", "data:image/", "coppice-cli evaluate", "sepallength"})
            VERIFY_MENTIONS(report, part);
    }
};

COPPICE_TEST(UsingModelsTest)

} // namespace coppice::testing

#include "using_models_test.moc"
