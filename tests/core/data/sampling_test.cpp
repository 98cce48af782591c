#include "core/data/java_random.h"
#include "core/evaluation/fold_dealer.h"
#include "core/evaluation/test_plan.h"
#include "support/tables.h"

namespace coppice::testing {

class SamplingTest : public QObject {
    Q_OBJECT

    static QList<int> numbersOf(const Selection &rows, qsizetype most = -1)
    {
        QList<int> numbers;
        for (const WeightedRow &row : rows)
            numbers << static_cast<int>(row.row);
        return numbers.mid(0, most);
    }

private slots:
    void generatorIsJavas()
    {
        JavaRandom whole(1);
        QCOMPARE(whole.nextInt(), -1155869325);
        QCOMPARE(whole.nextInt(), 431529176);
        QCOMPARE(JavaRandom(-5).nextInt(), 1156638822);
        QCOMPARE(JavaRandom(1).nextDouble(), 0.7308781907032909);
        const std::map<std::uint32_t, std::vector<std::uint32_t>> draws{
            {10, {5, 8, 7, 3, 4, 4}},
            {16, {11, 1, 6, 6, 3, 0}},
            {1500000000, {215764588, 880641847, 874970313, 446064254}}};
        for (const auto &[bound, expected] : draws) {
            JavaRandom random(1);
            for (const std::uint32_t number : expected)
                QCOMPARE(random.nextBelow(bound), number);
        }
    }

    void foldsAreWekas()
    {
        FoldDealer weather(sample("weather"), CrossValidation());
        const Fold first = weather.next();
        const Fold second = weather.next();
        QCOMPARE(numbersOf(first.test), QList({5, 8}));
        QCOMPARE(numbersOf(first.training), QList({6, 0, 2, 4, 12, 11, 13, 10, 9, 7, 1, 3}));
        QCOMPARE(numbersOf(second.test), QList({13, 12}));
        QCOMPARE(numbersOf(second.training), QList({3, 10, 9, 0, 7, 8, 4, 5, 2, 6, 11, 1}));
        QCOMPARE(numbersOf(FoldDealer(sample("iris"), CrossValidation()).next().test, 7),
                 QList({140, 123, 110, 137, 104, 18, 29}));
        QCOMPARE(numbersOf(FoldDealer(sample("cpu"), CrossValidation()).next().training, 5),
                 QList({115, 168, 35, 88, 183}));
    }

    void splitShufflesOnceAndRounds()
    {
        const Fold fold = FoldDealer(sample("weather"), PercentageSplit()).next();
        QCOMPARE(numbersOf(fold.training), QList({5, 13, 6, 12, 3, 10, 1, 2, 9}));
        QCOMPARE(numbersOf(fold.test), QList({4, 8, 7, 0, 11}));
    }

    void eachRowIsTestedOnceAndNeverTrainedOnThen()
    {
        QVERIFY(rc::check([] {
            const Dataset data = arbitraryTable({.numericClass = true});
            RC_PRE(data.rowCount() >= 2U);
            FoldDealer dealer(data, CrossValidation{*rc::gen::inRange<std::size_t>(2, data.rowCount() + 1),
                                                    {*rc::gen::arbitrary<int>()}});
            Selection tested;
            for (std::size_t i = 0; i < dealer.foldCount(); ++i) {
                Fold fold = dealer.next();
                tested.insert(tested.end(), fold.test.begin(), fold.test.end());
                fold.training.insert(fold.training.end(), fold.test.begin(), fold.test.end());
                sortByRow(fold.training);
                RC_ASSERT(fold.training == allRows(data));
            }
            sortByRow(tested);
            RC_ASSERT(tested == allRows(data));
        }));
    }

    void tooFewRowsAreRefused()
    {
        VERIFY_MENTIONS(errorOf([] { FoldDealer(sample("xor"), CrossValidation()); }), "has 4 rows");
        VERIFY_MENTIONS(errorOf([] { FoldDealer(sample("xor"), PercentageSplit{95}); }), "no row to test on");
    }
};

COPPICE_TEST(SamplingTest)

} // namespace coppice::testing

#include "sampling_test.moc"
