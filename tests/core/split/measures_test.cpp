#include "core/split/working.h"
#include "support/tables.h"

namespace coppice::testing {

class MeasuresTest : public QObject {
    Q_OBJECT

    static ContingencyTable tableOf(const Dataset &data, const std::string &name)
    {
        const ColumnIndex column = columnNamed(data.schema().names(), name);
        return NodeRows(data, allRows(data))
            .tabulate(Split::byEachLabel(column, data.schema()[column].labels.size()));
    }

private slots:
    void atTheRootOfWeather_data()
    {
        QTest::addColumn<QList<double>>("figures");
        QTest::newRow("outlook") << QList{.2467, 1.5774, .1564, .1163, .0714, 3.5467, 4.7890, .9840};
        QTest::newRow("temperature") << QList{.0292, 1.5567, .0188, .0187, 0.0, .5704, .5672, .9446};
        QTest::newRow("humidity") << QList{.1518, 1.0, .1518, .0918, .0714, 2.8, 2.9468, 1.0};
        QTest::newRow("windy") << QList{.0481, .9852, .0488, .0306, 0.0, .9333, .9341, .9796};
        QTest::newRow("ID") << QList{.9403, 3.8074, .2470};
    }

    void atTheRootOfWeather()
    {
        QFETCH(QList<double>, figures);
        const ContingencyTable table = tableOf(sample("weather-id"), QTest::currentDataTag());
        using enum Measure;
        const QList ours{score(InformationGain, table),   splitInformation(table),
                         score(GainRatio, table),         score(Gini, table),
                         score(Misclassification, table), score(ChiSquared, table),
                         score(GStatistic, table),        marshallFactor(table)};
        for (qsizetype i = 0; i < figures.size(); ++i)
            COMPARE_WITHIN(ours[i], figures[i], 5.1e-5);
        QCOMPARE(score(Marshall, table), ours.first() * ours.last());
    }

    void entropies()
    {
        QCOMPARE(entropy(std::array{7.0, 7.0}), 1.0);
        QCOMPARE(entropy(std::array{0.0, 0.0}), 0.0);
        COMPARE_WITHIN(entropy(std::array{9.0, 5.0}), .9403, 5e-5);
        COMPARE_WITHIN(entropy(std::array{10.0, 2.0}), .650, 5e-4);
        COMPARE_WITHIN(entropy(std::array{5.0, 4.0}), .9911, 5e-5);
    }

    void travelAgencyAndXor()
    {
        for (const auto &[name, gain] :
             {std::pair("call", .1456), {"fluency", .3244}, {"ticket", .1022}, {"age", .4628}})
            COMPARE_WITHIN(score(Measure::InformationGain, tableOf(sample("travel-agency"), name)), gain,
                           5e-5);
        for (const Measure measure : measuresFor(true))
            COMPARE_WITHIN(score(measure, tableOf(sample("xor"), "a")), 0, 1e-12);
    }

    void missingRowsShrinkTheGainOrFormABranch()
    {
        ContingencyTable table{{3, 0}, {0, 3}};
        table.missing()[0] = 2;
        QCOMPARE(score(Measure::InformationGain, table), 0.75);
        QCOMPARE(score(Measure::InformationGain, table, MissingRows::FormBranch),
                 entropy(std::array{5.0, 3.0}));
        QCOMPARE(splitInformation(table), entropy(std::array{3.0, 3.0, 2.0}));
    }

    void varianceIsTheShareRemovedWhateverTheOffset()
    {
        // The squared deviations are 20 in all, and 4 within the two groups.
        for (const auto &values : {"a,1.5\na,3.5\nb,5.5\nb,7.5\n",
                                   "a,1000000001.5\na,1000000003.5\nb,1000000005.5\nb,1000000007.5\n"})
            COMPARE_WITHIN(
                score(Measure::Variance, tableOf(fromCsv(std::string("group,y\n") + values), "group")), 0.8,
                1e-12);
    }

    void theWorkingReadsLikeTheTextbook()
    {
        const Dataset data = sample("weather");
        const SplitRanking ranking =
            rankSplits(data, allRows(data), SplitPolicy({.measure = Measure::GainRatio}));
        std::string text;
        for (const WorkingLine &line : workingOf(ranking.splits.front(), ranking, data.schema()))
            text += line.name + ": " + line.formula + "\n";
        COMPARE_TEXT(text, "before: info([9,5]) = 0.940 bits\n"
                           "sunny: info([2,3]) = 0.971 bits\n"
                           "overcast: info([4,0]) = 0 bits\n"
                           "rainy: info([3,2]) = 0.971 bits\n"
                           "after: 5/14 × 0.971 + 4/14 × 0 + 5/14 × 0.971 = 0.694\n"
                           "gain: 0.940 − 0.694 = 0.247\n"
                           "split info: info([5,4,5]) = 1.577\n"
                           "gain ratio: 0.247 / 1.577 = 0.156\n");
    }

    void everyWorkingEndsInItsScore()
    {
        for (const Dataset &data : {sample("labor"), sample("cpu")}) {
            for (const Measure measure : measuresFor(data.schema().hasNominalClass())) {
                const SplitRanking ranking =
                    rankSplits(data, allRows(data), SplitPolicy({.measure = measure}));
                const std::string last =
                    workingOf(ranking.splits.front(), ranking, data.schema()).back().formula;
                COMPARE_WITHIN(std::stod(last.substr(last.rfind('=') + 1)),
                               ranking.splits.front().candidate.score, 5.1e-4);
            }
        }
    }
};

COPPICE_TEST(MeasuresTest)

} // namespace coppice::testing

#include "measures_test.moc"
