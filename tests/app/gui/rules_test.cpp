#include "core/export/model_text.h"
#include "support/tables.h"
#include "support/window_driver.h"
#include "widgets/rules/association_plot.h"

namespace coppice::testing {

class RuleBrowserTest : public QObject {
    Q_OBJECT

    static void learnWith(WindowDriver &app, const std::string &table, const QString &learner)
    {
        app.open("sample:" + table);
        app.pick("learnerChoice", learner);
        app.click("learnButton");
    }

    /// One column of the top level.
    static QStringList columnOf(const WindowDriver &app, int column)
    {
        const QAbstractItemModel *rules = app.find<QTreeView>("ruleTable")->model();
        QStringList texts;
        for (int row = 0; row < rules->rowCount(); ++row)
            texts << rules->index(row, column).data().toString();
        return texts;
    }

    static QString currentModelOf(const WindowDriver &app)
    {
        const QListWidgetItem *item = app.find<QListWidget>("modelList")->currentItem();
        return item->text() + ": " + item->data(Qt::AccessibleDescriptionRole).toString().trimmed();
    }

    static void tick(WindowDriver &app, int label)
    {
        app.clickCell("conditionLabels", label, 0);
        app.type(" \n");
    }

private slots:
    void init() { QSettings().clear(); }

    void aRuleShowsItsRowsAndARowItsRules()
    {
        WindowDriver app;
        new QAbstractItemModelTester(app.find<QTreeView>("ruleTable")->model(), &app.window);
        learnWith(app, "weather", "PART");
        QCOMPARE(columnOf(app, 1), QStringList({"outlook = overcast", "humidity = high", "otherwise"}));
        QCOMPARE(columnOf(app, 5), QStringList({"1.56", "2.24", "1.24"}));
        app.clickCell("ruleTable", 1, 1);
        QCOMPARE(app.textOf("rowsDockHeading"), "5 rows of rule 2");
        app.click("wrongRows");
        QCOMPARE(app.textOf("rowsDockHeading"), "1 row that rule 2 gets wrong");
        QCOMPARE(app.find<QTreeWidget>("ruleOverlaps")->topLevelItem(0)->text(1), "conflicts");
        app.click("coveredRows");
        app.clickCell("selectedRows", 2, 0);
        QCOMPARE(app.textOf("rowRuling"), "2 rules fire. The answer is yes, and the row has yes.");
        QCOMPARE(app.find<QTreeWidget>("firingRules")->topLevelItem(0)->text(1), "wins");
    }

    void anyTreeIsListedSortedAndFiltered()
    {
        WindowDriver app;
        learnWith(app, "weather", "J48");
        app.press("Ctrl+4");
        app.find<QTreeView>("ruleTable")->sortByColumn(3, Qt::DescendingOrder);
        QCOMPARE(columnOf(app, 3), QStringList({"4", "3", "3", "2", "2", "0"}));
        app.pick("ruleClass", "no");
        QCOMPARE(columnOf(app, 0), QStringList({"1", "4"}));
        app.retype("ruleSearch", "WINDY");
        QCOMPARE(columnOf(app, 1), QStringList({"outlook = rainy and windy = TRUE"}));
    }

    void aDecisionTableHasAColumnForEachAttribute()
    {
        WindowDriver app;
        learnWith(app, "iris", "DecisionTable");
        QCOMPARE(app.find<QTreeView>("ruleTable")->model()->headerData(2, Qt::Horizontal), "petalwidth");
        QCOMPARE(columnOf(app, 2).mid(0, 2), QStringList({"≤ 0.8", "> 0.8 and ≤ 1.75"}));
    }

    void editsMakeANewModelAndCanBeUndone()
    {
        WindowDriver app;
        learnWith(app, "iris", "PART");
        app.clickCell("ruleTable", 1, 1);
        app.clickCell("ruleTerms", 0, 0);
        app.retype("conditionValue", "lots");
        app.type("\n");
        QVERIFY(app.find("conditionFault")->isVisible());
        app.retype("conditionValue", "1.6");
        app.type("\n");
        QCOMPARE(currentModelOf(app), "PART, edited: 98.0 % 3 rules, training score");
        QCOMPARE(app.find<QListWidget>("modelList")->count(), 2);

        // The rule covers setosa too, and hides the rule for that class once it is above it.
        app.clickCell("ruleTable", 1, 1);
        app.press("Alt+Up");
        QCOMPARE(columnOf(app, 3), QStringList({"97", "0", "53"}));
        QVERIFY(app.textOf("ruleSummary").contains("1 shadowed rule"));
        app.press("Space");
        QCOMPARE(columnOf(app, 3), QStringList({"0", "50", "100"}));
        app.press("Del");
        QCOMPARE(columnOf(app, 3), QStringList({"50", "100"}));
        for (int edit = 0; edit < 4; ++edit)
            app.press("Ctrl+Z");
        QCOMPARE(currentModelOf(app), "PART: 94.0 % 3 rules, 10 folds");
        QCOMPARE(columnOf(app, 3), QStringList({"50", "48", "52"}));
        app.press("Ctrl+Y");
        QCOMPARE(columnOf(app, 3), QStringList({"50", "47", "53"}));
    }

    void rulesAreWrittenFromNothingAndSaved()
    {
        const Scratch scratch;
        WindowDriver app;
        app.open("sample:weather");
        app.trigger("writeRules");
        app.trigger("addRule");
        tick(app, 0);
        QCOMPARE(columnOf(app, 2), QStringList({"no", "yes"}));
        app.trigger("addException");
        app.pick("conditionColumn", "humidity");
        tick(app, 1);
        QCOMPARE(currentModelOf(app), "Rules by hand: 85.7 % 3 rules, training score");
        app.pick("ruleUnmatched", "no answer");
        QCOMPARE(currentModelOf(app), "Rules by hand: 35.7 % 2 rules, training score");

        const std::string text = modelText(*app.window.workspace().currentRun()->model);
        WindowDriver::answerFileDialog(scratch.path("rules.coppice"));
        app.trigger("save");
        app.open(scratch.path("rules.coppice"));
        COMPARE_TEXT(modelText(*app.window.workspace().currentRun()->model), text);
    }

    void rowsSeenWhileEditingCannotTestTheResult()
    {
        const Scratch scratch;
        const std::string rows =
            "outlook,temperature,humidity,windy,play\novercast,hot,high,TRUE,no\nsunny,hot,high,TRUE,no\n";
        WindowDriver app;
        learnWith(app, "weather", "PART");
        WindowDriver::answerFileDialog(scratch.write("seen.csv", rows));
        app.pick("ruleSource", "On a test file…");
        QCOMPARE(columnOf(app, 4), QStringList({"0.0 %", "100 %", "–"}));
        app.clickCell("ruleTable", 0, 1);
        app.trigger("removeRule");
        WindowDriver::answerFileDialog(scratch.path("seen.csv"));
        app.trigger("scoreOnFile");
        QVERIFY(app.error().contains("training score"));
        WindowDriver::answerFileDialog(scratch.write("new.csv", rows + "rainy,cool,normal,TRUE,no\n"));
        app.trigger("scoreOnFile");
        QVERIFY2(currentModelOf(app).startsWith("PART, edited: 66.7 %"), qPrintable(currentModelOf(app)));
    }

    void associationsHaveAPlotAndLevels()
    {
        WindowDriver app;
        learnWith(app, "supermarket", "Apriori");
        auto *plot = app.find<AssociationPlot>("associationPlot");
        plot->replot();
        QTest::mouseClick(plot, Qt::LeftButton, {}, plot->pointOf(7).toPoint());
        app.settle();
        QCOMPARE(app.textOf("rowsDockHeading"), "954 rows of rule 8");
        app.pick("ruleSource", "1 set of 6 items");
        app.clickCell("ruleTable", 0, 1);
        QCOMPARE(app.textOf("rowsDockHeading"), columnOf(app, 2).front() + " rows with all those items");
    }
};

COPPICE_TEST(RuleBrowserTest)

} // namespace coppice::testing

#include "rules_test.moc"
