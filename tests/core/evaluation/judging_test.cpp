#include "core/evaluation/comparison.h"
#include "core/evaluation/curves.h"
#include "core/evaluation/statistics.h"
#include "support/tables.h"

#include <random>

namespace coppice::testing {

class JudgingTest : public QObject {
    Q_OBJECT

    static std::vector<FoldScore> tenths(std::initializer_list<double> figures)
    {
        std::vector<FoldScore> folds;
        std::ranges::transform(figures, std::back_inserter(folds),
                               [](double figure) { return FoldScore{figure, 90, 10}; });
        return folds;
    }

    static Dataset noise(unsigned seed)
    {
        std::mt19937 random(seed);
        std::string text = "a,b,c,d,e,class\n";
        for (int row = 0; row < 80; ++row) {
            for (int column = 0; column < 5; ++column)
                text += std::to_string(random() % 1000) + ",";
            text += row % 2 == 0 ? "yes\n" : "no\n";
        }
        return fromCsv(text);
    }

private slots:
    void theAreaUnderRocIsWekas()
    {
        for (const auto &[table, expected] : {std::pair("weather", 0.633333), {"labor", 0.694595}}) {
            Evaluation evaluation =
                evaluateFolds(sample(table), LearnerSpec::parse("J48"), CrossValidation());
            addAreasUnderRoc(evaluation);
            COMPARE_WITHIN(meanAreaUnderRoc(evaluation), expected, 1e-6);
        }
    }

    void theAreaUnderRocIsTheShareOfPairsInOrder()
    {
        const Dataset data = sample("credit-g");
        Evaluation evaluation = evaluateFolds(data, LearnerSpec::parse("J48"), CrossValidation());
        addAreasUnderRoc(evaluation);
        std::array<std::vector<double>, 2> byClass;
        for (std::size_t place = 0; place < evaluation.rows.size(); ++place)
            byClass
                .at(static_cast<std::size_t>(
                    data.cell(evaluation.rows[place].row, data.schema().classColumn)))
                .push_back(evaluation.probabilities[2 * place]);
        double inOrder = 0;
        for (const double good : byClass[0])
            for (const double bad : byClass[1])
                inOrder += good == bad ? 0.5 : static_cast<double>(good > bad);
        COMPARE_WITHIN(evaluation.areasUnderRoc[0], inOrder / (700 * 300), 1e-12);
    }

    /// The expected figures are SciPy's.
    void theStatisticsAreRight()
    {
        const PairedTest test = testPaired(tenths({.9, .85, .8, .95, .9, .88, .92, .81, .86, .9}),
                                           tenths({.85, .86, .74, .9, .8, .88, .85, .8, .8, .84}));
        COMPARE_WITHIN(test.lead, 0.045, 1e-12);
        COMPARE_WITHIN(test.t, 2.8471045726736, 1e-9);
        COMPARE_WITHIN(test.chance, 0.0191795588307, 1e-9);
        COMPARE_WITHIN(wilsonInterval(0.75, 1000).low, 0.72223971974, 1e-6);
        COMPARE_WITHIN(wilsonInterval(0.75, 1000).high, 0.77584690102, 1e-6);
    }

    void holmsAdjustmentKeepsTheOrder()
    {
        QCOMPARE(holmAdjusted(std::array{0.25, 0.0625, 0.078125, 0.75}),
                 std::vector({0.5, 0.25, 0.25, 0.75}));
    }

    void equalLearnersDoNotDiffer()
    {
        QCOMPARE(testPaired(tenths({.9, .8, .7}), tenths({.9, .8, .7})).chance, 1.0);
    }

    void tuningOnNoiseScoresAsChanceDoes()
    {
        for (const char *line : {"Tuned -P \"K 1 2 3 5 7 9 15\" -W IBk", "Tuned -T yes -W NaiveBayes"}) {
            double sum = 0;
            for (unsigned seed = 1; seed <= 20; ++seed)
                sum +=
                    evaluateFolds(noise(seed), LearnerSpec::parse(line), CrossValidation()).scores.accuracy();
            COMPARE_WITHIN(sum / 20, 0.5, 0.05);
        }
    }

    void aLearnerThatFailsLeavesTheOthersStanding()
    {
        std::vector<Contender> contenders;
        for (const char *line : {"ZeroR", "Id3", "J48"})
            contenders.push_back(contend(LearnerSpec::parse(line), sample("iris"), CrossValidation()));
        VERIFY_MENTIONS(contenders[1].failure, "Id3 needs nominal");
        const std::vector<Standing> standings = standingsOf(contenders);
        QCOMPARE(standings.size(), 2U);
        QCOMPARE(standings[0].contender, 2U);
        QVERIFY(!standings[0].isWorse() && standings[1].isWorse());
    }
};

COPPICE_TEST(JudgingTest)

} // namespace coppice::testing

#include "judging_test.moc"
