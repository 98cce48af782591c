#include "core/data/column_summary.h"
#include "core/data/dates.h"
#include "support/tables.h"

#include <numeric>

namespace coppice::testing {

class DatasetTest : public QObject {
    Q_OBJECT

private slots:
    void splicingIsLikeAVectorAndLeavesTheOriginal()
    {
        QVERIFY(rc::check([] {
            std::vector<int> expected(*rc::gen::element(0, 1, 1024, 40000));
            std::iota(expected.begin(), expected.end(), 0);
            const ChunkedArray<int> original(expected);
            ChunkedArray<int> array = original;
            for (int edit = 0; edit < 3; ++edit) {
                const auto position =
                    *rc::gen::resize(100, rc::gen::inRange<std::ptrdiff_t>(0, std::ssize(expected) + 1));
                const auto removed =
                    *rc::gen::inRange<std::ptrdiff_t>(0, std::ssize(expected) - position + 1);
                const auto inserted = *rc::gen::arbitrary<std::vector<int>>();
                array = array.spliced(position, removed, inserted);
                expected.insert(
                    expected.erase(expected.begin() + position, expected.begin() + position + removed),
                    inserted.begin(), inserted.end());
            }
            RC_ASSERT(array.size() == expected.size());
            for (std::size_t i = 0; i < expected.size(); i += 37)
                RC_ASSERT(array[i] == expected[i]);
            for (std::size_t i = 0; i < original.size(); i += 37)
                RC_ASSERT(original[i] == static_cast<int>(i));
        }));
    }

    void anEditSharesTheOtherChunks()
    {
        const ChunkedArray<double> before(std::vector<double>(100'000, 1));
        const ChunkedArray<double> after = before.spliced(50'000, 1, std::array{2.0, 3.0});
        const auto isNew = [&](const auto &chunk) { return std::ranges::count(before.chunks(), chunk) == 0; };
        QCOMPARE(std::ranges::count_if(after.chunks(), isNew), 1);
        QCOMPARE(after[50'001], 3.0);
    }

    void ranksKeepOrderAndIdentity()
    {
        QVERIFY(rc::check([](std::vector<double> numbers) {
            numbers.insert(numbers.end(),
                           {0.0, -0.0, missingValue, 1.7e308, -1.7e308, 5e-324, 1, std::nextafter(1, 2)});
            const Column column = Column::ofCells(numbers, false);
            const std::vector<double> &values = column.ranks().values();
            RC_ASSERT(std::adjacent_find(values.begin() + 1, values.end(), std::greater_equal()) ==
                      values.end());
            column.ranks().withCodes([&](const auto *codes) {
                for (std::size_t row = 0; row < numbers.size(); ++row)
                    RC_ASSERT((isMissing(numbers[row]) ? codes[row] == missingCode
                                                       : values[codes[row]] == numbers[row]));
            });
        }));
    }

    void codesAreAsNarrowAsTheyCanBe()
    {
        for (const auto &[distinct, bytes] :
             {std::pair(255U, 1U), {256U, 2U}, {65535U, 2U}, {200'000U, 4U}}) {
            std::vector<double> numbers(2 * distinct);
            for (std::size_t row = 0; row < numbers.size(); ++row)
                numbers[row] = -static_cast<double>(row % distinct);
            const Column column = Column::ofCells(numbers, false);
            QCOMPARE(column.ranks().codeCount(), distinct + 1);
            QCOMPARE(column.ranks().withCodes([](const auto *codes) { return sizeof *codes; }), bytes);
        }
    }

    void rowsKeepTheirIdsWhenOthersGo()
    {
        const Dataset fewer = withoutRange(sample("weather"), 2, 3);
        QCOMPARE(fewer.rowCount(), 11U);
        QCOMPARE(fewer.rowId(2), RowId{5});
    }

    void summariesSurviveTheLargestNumbers()
    {
        const ColumnSummary summary = summariseColumns(fromCsv("x,c\n1.6e308,a\n1.7e308,b\n?,a\n")).front();
        QCOMPARE(summary.mean, 1.65e308);
        QCOMPARE(summary.missing, 1U);
        COMPARE_WITHIN(summariseColumns(sample("iris")).front().deviation, 0.828066, 1e-6);
    }

    void datesAreWrittenInIso()
    {
        COMPARE_TEXT(isoDateText(toCell({2024, 2, 29}).value_or(0)), "2024-02-29");
        COMPARE_TEXT(isoDateText(-1), "1969-12-31T23:59:59.999");
        QVERIFY(!toCell({2023, 2, 29}));
    }
};

COPPICE_TEST(DatasetTest)

} // namespace coppice::testing

#include "dataset_test.moc"
