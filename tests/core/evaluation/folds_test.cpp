#include "core/evaluation/evaluation.h"
#include "core/evaluation/fold_dealer.h"
#include "support/tables.h"

#include <set>

namespace coppice::testing {

class FoldsTest : public QObject {
    Q_OBJECT

    static std::set<double> valuesIn(const Dataset &data, RowSpan rows, ColumnIndex column)
    {
        std::set<double> values;
        for (const WeightedRow &row : rows)
            values.insert(data.cell(row.row, column));
        return values;
    }

private slots:
    void aGroupIsNeverOnBothSides()
    {
        const Dataset data = randomTable(1, {.rows = 300, .labels = 25});
        const Dealing dealing{.repeats = 2, .groupBy = "a2"};
        for (const TestPlan &plan :
             {TestPlan(CrossValidation{5, dealing}), TestPlan(PercentageSplit{66, dealing}),
              TestPlan(LeaveOneOut{{.groupBy = "a2"}})}) {
            FoldDealer dealer(data, plan);
            QVERIFY(dealer.foldCount() >= 2);
            for (std::size_t i = 0; i < dealer.foldCount(); ++i) {
                const Fold fold = dealer.next();
                QVERIFY(!fold.test.empty());
                QCOMPARE(fold.training.size() + fold.test.size(), 300U);
                QCOMPARE(valuesIn(data, fold.training, 2).size() + valuesIn(data, fold.test, 2).size(), 25U);
            }
        }
        VERIFY_MENTIONS(errorOf([&] { FoldDealer(data, CrossValidation{26, dealing}); }), "25");
    }

    void timeOrderTrainsOnlyOnThePast()
    {
        const Dataset data = randomTable(2, {.rows = 400, .distinctNumbers = 40});
        for (const std::size_t stretches : {1, 4}) {
            FoldDealer dealer(data, InTimeOrder{"a0", 50, stretches});
            QCOMPARE(dealer.foldCount(), stretches);
            std::size_t seen = 0;
            for (std::size_t i = 0; i < stretches; ++i) {
                const Fold fold = dealer.next();
                QVERIFY(*valuesIn(data, fold.training, 0).rbegin() < *valuesIn(data, fold.test, 0).begin());
                QVERIFY(i == 0 || fold.training.size() == seen);
                seen = fold.training.size() + fold.test.size();
            }
            QCOMPARE(seen, 400U);
        }
    }

    void eachRepeatIsTheRunWithTheNextSeed()
    {
        const Dataset data = sample("labor");
        const auto test = [&](const Dealing &dealing) {
            return evaluate(data, LearnerSpec::parse("J48"), learn("J48", data),
                            CrossValidation{10, dealing});
        };
        const Evaluation repeated = test({.seed = 4, .repeats = 2});
        const std::vector single{test({.seed = 4}).scores.accuracy(), test({.seed = 5}).scores.accuracy()};
        QCOMPARE(repeated.byRepeat, single);
        QCOMPARE(repeated.scores.accuracy(), (single[0] + single[1]) / 2);
    }
};

COPPICE_TEST(FoldsTest)

} // namespace coppice::testing

#include "folds_test.moc"
