#include "core/edits/row_edits.h"
#include "core/edits/row_tests.h"
#include "core/insight/histogram.h"
#include "core/insight/problems.h"
#include "core/model/coverage.h"
#include "support/tables.h"

#include <algorithm>
#include <cmath>

namespace coppice::testing {

class InsightTest : public QObject {
    Q_OBJECT

    static Problem problemOf(const Dataset &data, Problem::Kind kind)
    {
        const std::vector<Problem> problems = findProblems(data);
        const auto found = std::ranges::find(problems, kind, &Problem::kind);
        return found == problems.end() ? Problem{kind} : *found;
    }

private slots:
    void spoilersAreNamed()
    {
        std::string text = "ticket,country,refund,size,churned\n";
        for (int row = 0; row < 200; ++row) {
            const bool hasLeft = row % 3 == 0;
            text += std::to_string(1000 + row) + ",NL," + (hasLeft ? "paid," : "none,") +
                    std::to_string(row % 7) + (hasLeft ? ",yes\n" : ",no\n");
        }
        const Dataset data = fromCsv(text);
        QVERIFY(problemOf(data, Problem::Kind::Identifier).column == 0U);
        QVERIFY(problemOf(data, Problem::Kind::Constant).column == 1U);
        QVERIFY(problemOf(data, Problem::Kind::GivesAwayClass).column == 2U);
        QCOMPARE(indicesOf(problemOf(fromCsv(text + "1200,NL,none,3,dead\n"), Problem::Kind::RareClass).rows),
                 std::vector<RowIndex>{200});
    }

    void aRunOfNinesFarFromTheRestIsNoticed()
    {
        const Dataset data = fromCsv("age,score,c\n30,70,a\n41,85,b\n-999,99,a\n55,60,b\n62,91,a\n");
        const std::vector<Problem> problems = findProblems(data);
        QCOMPARE(std::ranges::count(problems, Problem::Kind::Placeholder, &Problem::kind), 1);
        VERIFY_MENTIONS(problemOf(data, Problem::Kind::Placeholder).text, "\"age\" has -999");
    }

    void repeatedRowsAreFound()
    {
        const Dataset data = fromCsv("x,c\n1,a\n2,a\n1,a\n2,b\n3,?\n");
        QCOMPARE(indicesOf(problemOf(data, Problem::Kind::DuplicateRows).rows), std::vector<RowIndex>{2});
        QCOMPARE(indicesOf(problemOf(data, Problem::Kind::ContradictoryRows).rows),
                 (std::vector<RowIndex>{1, 3}));
        QCOMPARE(indicesOf(problemOf(data, Problem::Kind::RowsWithoutClass).rows), std::vector<RowIndex>{4});
    }

    void aSoundTableRaisesNoAlarm() { QVERIFY(findProblems(sample("weather")).empty()); }

    void aBarHoldsJustTheRowsOfItsCondition()
    {
        QVERIFY(rc::check([] {
            const Dataset data = arbitraryTable({});
            for (ColumnIndex column = 0; column < data.columnCount(); ++column) {
                double counted = 0;
                for (const HistogramBin &bin : histogramOf(data, allRows(data), column).bins) {
                    RC_ASSERT(std::abs(bin.total() - totalWeight(rowsWhere(data, allRows(data),
                                                                           {&bin.condition, 1}))) < 1e-9);
                    counted += bin.total();
                }
                for (RowIndex row = 0; row < data.rowCount(); ++row)
                    counted -= isMissing(data.cell(row, column)) ? 0 : data.weight(row);
                RC_ASSERT(std::abs(counted) < 1e-9);
            }
        }));
    }
};

COPPICE_TEST(InsightTest)

} // namespace coppice::testing

#include "insight_test.moc"
