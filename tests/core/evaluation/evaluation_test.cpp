#include "core/evaluation/evaluation.h"
#include "support/tables.h"

namespace coppice::testing {

class EvaluationTest : public QObject {
    Q_OBJECT

    static Evaluation tested(const std::string &spec, const Dataset &data,
                             const TestPlan &plan = CrossValidation())
    {
        return evaluate(data, LearnerSpec::parse(spec), learn(spec, data), plan);
    }

private slots:
    void figuresAreWekas_data()
    {
        QTest::addColumn<QString>("table");
        QTest::addColumn<QString>("spec");
        QTest::addColumn<QList<double>>("figures");
        const auto add = [](const char *table, const char *spec, const QList<double> &figures) {
            QTest::addRow("%s on %s", spec, table) << table << spec << figures;
        };
        add("iris", "J48", {144, 0.03497995, 0.94, 0.15855855, 0.07870488, 0.33635348});
        add("weather", "J48", {7, 0.41666667, -0.042553, 0.59844375, 0.875, 1.21298674});
        add("labor", "J48", {42, 0.31916687, 0.441541, 0.46691141, 0.69771482, 0.97788770});
        add("iris", "J48 -R", {142, 0.05321318});
        add("iris", "J48 -S -A", {144, 0.06682172});
        add("iris", "J48 -C 0.1 -M 10", {141, 0.06144033});
        add("labor", "J48 -R", {47, 0.24630772});
        add("iris", "DecisionStump", {100, 0.22222222});
        add("iris", "OneR", {138});
        add("vote", "OneR", {416});
        add("contact-lenses", "OneR", {17});
    }

    void figuresAreWekas()
    {
        QFETCH(QString, table);
        QFETCH(QString, spec);
        QFETCH(QList<double>, figures);
        const Scores scores = tested(spec.toStdString(), sample(table.toStdString())).scores;
        const QList ours{scores.correct(),
                         scores.meanAbsoluteError(),
                         scores.kappa(),
                         scores.rootMeanSquaredError(),
                         scores.relativeAbsoluteError(),
                         scores.rootRelativeSquaredError()};
        for (qsizetype i = 0; i < figures.size(); ++i)
            COMPARE_WITHIN(ours[i], figures[i], 1e-6);
    }

    void classFiguresComeFromTheMatrix()
    {
        const Evaluation evaluation = tested("J48", sample("iris"));
        QCOMPARE(evaluation.scores.confusion(1, 2), 3.0);
        QCOMPARE(evaluation.scores.precision(2), 48.0 / 51);
        QCOMPARE(evaluation.scores.recall(2), 48.0 / 50);
        QCOMPARE(evaluation.scores.fMeasure(2), 96.0 / 101);
        QCOMPARE(evaluation.rowsIn(1, 2).size(), 3U);
        QVERIFY(isMissing(tested("ZeroR", sample("weather")).scores.precision(1)));
    }

    void zeroRIsItsOwnBaseline()
    {
        for (const char *table : {"labor", "cpu"})
            QCOMPARE(tested("ZeroR", sample(table)).scores.rootRelativeSquaredError(), 1.0);
    }

    void eachWayOfTesting()
    {
        const Dataset iris = sample("iris");
        QCOMPARE(tested("J48", iris, OnTrainingRows()).scores.correct(), 147.0);
        QCOMPARE(tested("J48", iris, PercentageSplit()).scores.total(), 51.0);
        QCOMPARE(tested("J48", iris, OnTestTable{withoutRange(iris, 50, 100)}).scores.correct(), 50.0);
        // Leaving a row out always makes its own class the smallest.
        QCOMPARE(tested("ZeroR", iris, LeaveOneOut()).scores.correct(), 0.0);
    }

    void weightsCountAndRowsWithoutAClassDoNot()
    {
        const Dataset data =
            fromArff("@attribute x numeric\n@attribute c {a,b}\n@data\n1,a\n2,b,{4}\n3,?\n4,a,{0}\n");
        const Scores scores = tested("ZeroR", data, OnTrainingRows()).scores;
        QCOMPARE(scores.total(), 5.0);
        QCOMPARE(scores.accuracy(), 0.8);
    }

    void unclassifiedRowsCountOnlyInTheTotal()
    {
        Scores scores(2);
        const std::array sure{1.0, 0.0};
        const std::array even{0.5, 0.5};
        scores.add(0, 0, sure, even, 1);
        scores.add(1, missingValue, std::array{0.0, 0.0}, even, 1);
        QCOMPARE(scores.accuracy(), 0.5);
        QCOMPARE(scores.meanAbsoluteError(), 0.0);
        QCOMPARE(scores.unclassified(), 1.0);
    }

    void correlationSurvivesALargeOffset()
    {
        Scores first(0);
        Scores second(0);
        for (const auto &[actual, predicted] : {std::pair(1, 1), {2, 3}, {3, 2}, {4, 4}})
            (actual == 1 ? first : second)
                .add(1e12 + actual, 1e12 + predicted, std::array{1e12 + predicted}, std::array{1e12}, 1);
        first.add(second);
        COMPARE_WITHIN(first.correlation(), 0.8, 1e-6);
        QCOMPARE(first.meanAbsoluteError(), 0.5);
    }
};

COPPICE_TEST(EvaluationTest)

} // namespace coppice::testing

#include "evaluation_test.moc"
