#include "support/command_line.h"
#include "support/tables.h"

namespace coppice::testing {

class MessySheetsTest : public QObject {
    Q_OBJECT

    /// What a model of the first text predicts for the second: the first column, or else the complaint.
    static std::string predictions(const std::string &training, const std::vector<std::string> &flags,
                                   const std::string &newRows)
    {
        const Scratch scratch;
        std::vector<std::string> train{
            "train", scratch.write("old.csv", training), "-l", "J48 -U -M 1", "-o", scratch.path("m.json")};
        train.insert(train.end(), flags.begin(), flags.end());
        cli(train);
        const Ran ran = cli({"predict", scratch.path("m.json"), scratch.write("new.csv", newRows)});
        return ran.status == 0 ? cellsOf(fromCsv(ran.out, {.headerRow = 1}), 0) : ran.err;
    }

private slots:
    void whatSurroundsATableIsLeftOut_data()
    {
        QTest::addColumn<QString>("above");
        QTest::addColumn<QString>("below");
        QTest::newRow("a title with a year") << "Sales report,,2021\n" << "";
        QTest::newRow("a comment") << "# a comment, with, commas\n" << "";
        QTest::newRow("fields") << "Exported:,2021-01-05,\nBy:,Sales,\n\n" << "";
        QTest::newRow("a source") << "" << "Source: a survey,,\n";
        QTest::newRow("subtotals") << "" << "Subtotal,12,\nSubtotal,13,\n";
    }

    void whatSurroundsATableIsLeftOut()
    {
        QFETCH(QString, above);
        QFETCH(QString, below);
        const QString clean = "firm,n,c\nShell,5,a\nBP,7,b\nEni,1,b\nShell,2,a\nTotal,3,a\n";
        COMPARE_TEXT(cellsOf(fromCsv(clean.toStdString()), 0), "Shell BP Eni Shell Total");
        COMPARE_TEXT(dump(fromCsv((above + clean + below).toStdString())),
                     dump(fromCsv(clean.toStdString())));
    }

    void aRecurringFirstRowIsData()
    {
        QCOMPARE(fromCsv("sunny,hot,no\nrainy,mild,yes\nsunny,hot,no\nrainy,hot,yes\n").rowCount(), 4U);
        QCOMPARE(fromCsv("p,A,C,A,C,A,C,A\nq,A,C,A,C,A,C,A\nr,C,C,A,A,A,C,C\n").rowCount(), 3U);
    }

    void aRemarkInTheMarginIsNotTheClass()
    {
        COMPARE_TEXT(fromCsv("x,c,\n1,a,\n2,b,check this\n3,a,\n4,b,\n").schema().classAttribute().name, "c");
    }

    void cellsMeanWhatTheyShow()
    {
        COMPARE_TEXT(cellsOf(fromCsv("x,c\n12.3%,a\n50 %,b\n0,a\n"), 0), "0.123 0.5 0");
        VERIFY_MENTIONS(errorOf([] { fromCsv("x,c\n5%,a\n7,b\n"); }), "mixes units");
        COMPARE_TEXT(cellsOf(fromCsv("x,c\n5. März 2021,a\n6 févr. 2021,b\n2021年1月7日,a\n"), 0),
                     "2021-03-05 2021-02-06 2021-01-07");
        COMPARE_TEXT(cellsOf(fromCsv("x,c\n-999.0,a\n-999.5,b\n", {.missingMarks = {"-999"}}), 0),
                     "~ -999.5");
        QCOMPARE(fromCsv("x,c\n1,caf\u00E9\n2,cafe\u0301\n3,caf\u00E9\u200B\n").schema().classCount(), 1U);
    }

    void newRowsAreReadAsTheTrainingRowsWere()
    {
        COMPARE_TEXT(predictions("x,c\n1,lo\n8,hi\n9,hi\n", {"--missing=-999"}, "x\n-999\n1\n"), "hi lo");
        COMPARE_TEXT(predictions("x,c\nYes,p\nyes,p\nNo,q\n", {"--merge-case", "x"}, "x\nNO\nYES\n"), "q p");
        COMPARE_TEXT(predictions("x,c\ncaf\u00E9,p\ntea,q\ntea,q\n", {}, "x\ncafe\u0301\n"), "p");
        COMPARE_TEXT(predictions("x,c\n13/03/2021,early\n14/08/2021,late\n", {}, "x\n01/09/2021\n"), "late");
        COMPARE_TEXT(predictions("sun,no\nrain,yes\nsun,yes\nsun,no\n", {}, "sun,no\nrain,yes\n"), "no yes");
        VERIFY_MENTIONS(predictions("x;c\n1,5;lo\n1.500,5;hi\n", {}, "x\n1.600\n"), "--decimal comma");
    }

    void noRowToPredictIsDropped()
    {
        const std::string complaint = predictions("x,c\n1,lo\n9,hi\n", {}, "id,x\n,unknown\nB,1\nC,2\nD,9\n");
        VERIFY_MENTIONS(complaint, "line 2");
        QVERIFY(complaint.find("--type") == std::string::npos);
    }
};

COPPICE_TEST(MessySheetsTest)

} // namespace coppice::testing

#include "messy_sheets_test.moc"
