#include "core/edits/cell_edits.h"
#include "core/edits/column_edits.h"
#include "core/edits/find_replace.h"
#include "core/edits/formula.h"
#include "core/edits/label_edits.h"
#include "core/edits/row_edits.h"
#include "core/edits/row_tests.h"
#include "core/model/coverage.h"
#include "support/tables.h"

#include <algorithm>

namespace coppice::testing {

class EditsTest : public QObject {
    Q_OBJECT

    static Dataset birds()
    {
        return fromCsv("bird,wing span,seen,sings\ncanary,20,2021-04-03,yes\nowl,95.5,2020-01-31,no\n"
                       "nightingale,,2022-12-01,yes\nOstrich,200,,no\n");
    }

    static Dataset typed(const Dataset &data, CellPlace place, std::string_view text,
                         NewLabels newLabels = NewLabels::Refuse)
    {
        return withEntries(
            data, {{place.row}, {place.column}}, [text](std::size_t, std::size_t) { return text; },
            newLabels);
    }

    static std::string computed(std::string_view formula)
    {
        const ComputedColumn column = computeColumn(birds(), formula, 4);
        Attribute attribute = column.attribute;
        attribute.name = "new";
        return cellsOf(withColumnInserted(birds(), 0, attribute, column.cells), 0);
    }

    static std::vector<RowIndex> rowsThat(const Dataset &data, ColumnIndex column, Comparison comparison,
                                          const std::string &value)
    {
        const Condition condition = conditionOf({data.schema()[column].id, comparison, value}, data.schema());
        return indicesOf(rowsWhere(data, allRows(data), {&condition, 1}));
    }

private slots:
    void anEntryFitsItsColumnOrIsRefused()
    {
        COMPARE_TEXT(cellsOf(typed(birds(), {0, 1}, " 21.5 "), 1), "21.5 95.5 ~ 200");
        COMPARE_TEXT(cellsOf(typed(birds(), {0, 1}, "?"), 1), "~ 95.5 ~ 200");
        COMPARE_TEXT(typed(birds(), {3, 2}, "5 May 2020").cellText(3, 2), "2020-05-05");
        VERIFY_MENTIONS(errorOf([] { typed(birds(), {0, 1}, "wide"); }), "wing span");
        VERIFY_MENTIONS(errorOf([] { typed(birds(), {0, 2}, "3/4/2021"); }), "3/4/2021");
        QVERIFY_THROWS_EXCEPTION(UnknownLabels, typed(birds(), {0, 3}, "rarely"));
        COMPARE_TEXT(cellsOf(typed(birds(), {4, 3}, "rarely", NewLabels::Add), 3), "yes no yes no rarely");
    }

    void aBlankColumnTakesTheTypeOfItsFirstEntry()
    {
        Dataset table = blankTable({"a", "b", "c", "class"});
        ColumnIndex column = 0;
        for (const char *text : {"1.5", "2021-04-03", "red", "1"})
            table = typed(table, {0, column++}, text, NewLabels::Add);
        COMPARE_TEXT(dump(table), "a:numeric|b:date|c:nominal|class:nominal\n1.5|2021-04-03|red|1");
    }

    void anEditSharesAllButOneChunk()
    {
        const Dataset before = randomTable(1, {.rows = 100'000});
        const Dataset after = typed(before, {50'000, 0}, "12345");
        const auto &was = std::get<Column::Numbers>(before.column(0).stored()).chunks();
        const auto &is = std::get<Column::Numbers>(after.column(0).stored()).chunks();
        QCOMPARE(
            std::ranges::count_if(is, [&](const auto &chunk) { return std::ranges::count(was, chunk) == 0; }),
            1);
        QCOMPARE(&after.column(1).stored(), &before.column(1).stored());
        QCOMPARE(after.cell(50'000, 0), 12345.0);
        QVERIFY(before.cell(50'000, 0) < 100);
    }

    void rowsKeepTheirIdentityAndWeight()
    {
        const Dataset weighed = withRowWeights(birds(), std::vector<RowIndex>{3}, 2.5);
        const Dataset sorted = sortedBy(weighed, 1, true);
        COMPARE_TEXT(cellsOf(sorted, 1), "200 95.5 20 ~");
        QCOMPARE(sorted.rowId(0), weighed.rowId(3));
        QCOMPARE(sorted.weight(0), 2.5);
        COMPARE_TEXT(cellsOf(sortedBy(weighed, 0, false), 0), "canary nightingale Ostrich owl");
        QVERIFY(withRowsInserted(withoutRange(weighed, 3, 1), 3, 1).rowId(3) != weighed.rowId(3));
        QVERIFY(errorOf([] { withRowWeights(birds(), std::vector<RowIndex>{0}, -1); }) != "no error");
        COMPARE_TEXT(cellsOf(filledDown(birds(), {{1, 2, 3}, {1}}), 1), "20 95.5 95.5 95.5");
    }

    void theClassFollowsItsColumn()
    {
        COMPARE_TEXT(withColumnMoved(birds(), 3, 0).schema().classAttribute().name, "sings");
        COMPARE_TEXT(withColumnInserted(birds(), 0, {.name = "x"}).schema().classAttribute().name, "sings");
        COMPARE_TEXT(withoutColumns(birds(), std::vector<ColumnIndex>{0}).schema().classAttribute().name,
                     "sings");
        VERIFY_MENTIONS(errorOf([] { withColumnRenamed(birds(), 0, "sings"); }), "sings");
    }

    void aChangeOfTypeCountsWhatItLoses()
    {
        const Retyped numbers =
            withColumnRetyped(fromCsv("x,c\n1,a\nlots,a\nfew,a\n?,b\n"), 0, ColumnType::Numeric);
        QCOMPARE(numbers.lostCells, 2U);
        COMPARE_TEXT(numbers.lostExample, "lots");
        COMPARE_TEXT(cellsOf(numbers.data, 0), "1 ~ ~ ~");
        for (const ColumnIndex column : {1, 2}) {
            const Dataset labels = withColumnRetyped(birds(), column, ColumnType::Nominal).data;
            COMPARE_TEXT(dump(withColumnRetyped(labels, column, birds().schema()[column].type).data),
                         dump(birds()));
        }
    }

    void labelsAreRenamedMergedAndGrouped()
    {
        const Dataset nominal = withColumnRetyped(birds(), 0, ColumnType::Nominal).data;
        const Dataset data = withLabels(nominal, 0,
                                        {{"large", {1, 3}, {"bird"}},
                                         {"canary", {0}, {"bird", "songbird"}},
                                         {"nightingale", {2}, {"bird", "songbird"}}});
        COMPARE_TEXT(cellsOf(data, 0), "canary large nightingale large");
        QCOMPARE(data.schema()[0].labels[1].id, nominal.schema()[0].labels[0].id);
        QCOMPARE(rowsThat(data, 0, Comparison::Is, "songbird"), (std::vector<RowIndex>{0, 2}));
    }

    void missingValuesMeetNoComparison()
    {
        QCOMPARE(rowsThat(birds(), 1, Comparison::AtLeast, "95.5"), (std::vector<RowIndex>{1, 3}));
        QCOMPARE(rowsThat(birds(), 1, Comparison::Below, "95.5"), std::vector<RowIndex>{0});
        QCOMPARE(rowsThat(birds(), 1, Comparison::IsMissing, ""), std::vector<RowIndex>{2});
        QCOMPARE(rowsThat(birds(), 2, Comparison::Above, "2021-04-03"), std::vector<RowIndex>{2});
    }

    void findGoesRoundAndReplaceKeepsTypes()
    {
        const CellBlock all{{0, 1, 2, 3}, {0, 1, 2, 3}};
        const Found found = findCells(birds(), all, {.text = "NO", .wholeCell = true}, {3, 3});
        QCOMPARE(found.count, 2U);
        QVERIFY(found.next == CellPlace(1, 3));
        const Replaced replaced = withReplacements(birds(), all, {.text = "no"}, "never");
        COMPARE_TEXT(cellsOf(replaced.data, 3), "yes never yes never");
        QCOMPARE(replaced.data.schema().classCount(), 2U);
        VERIFY_MENTIONS(errorOf([&] { withReplacements(birds(), all, {.text = "95"}, "x"); }), "wing span");
    }

    void formulas()
    {
        COMPARE_TEXT(computed("[wing span] / 2"), "10 47.75 ~ 100");
        COMPARE_TEXT(computed("1 / ([wing span] - 20) > 0"), "1 1 ~ 1");
        COMPARE_TEXT(computed("missing([wing span])"), "0 0 1 0");
        COMPARE_TEXT(computed(R"([wing span] > 50 && sings == "no" ? "big" : "small")"), "small big ~ big");
        VERIFY_MENTIONS(errorOf([] { computed("wings * 2"); }), "wings");
    }
};

COPPICE_TEST(EditsTest)

} // namespace coppice::testing

#include "edits_test.moc"
