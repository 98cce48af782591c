#include "core/data/java_random.h"
#include "core/evaluation/evaluation.h"
#include "core/learners/registry.h"
#include "core/learners/trees/growth.h"
#include "support/tables.h"

#include <cmath>

namespace coppice::testing {

/// Bayes, neighbours, model trees, oblique trees and ensembles.
class OtherLearnersTest : public QObject {
    Q_OBJECT

    /// Points spread evenly over a square, with the class that a formula gives them.
    static Dataset square(int rows, const std::function<std::string(double, double)> &classAt)
    {
        std::string text = "x,y,class\n";
        for (int row = 0; row < rows; ++row) {
            const double x = std::round(std::fmod(row * 0.7548776662, 1) * 1e4) / 1e4;
            const double y = std::round(std::fmod(row * 0.5698402910, 1) * 1e4) / 1e4;
            text += std::to_string(x) + "," + std::to_string(y) + "," + classAt(x, y) + "\n";
        }
        return fromCsv(text);
    }

    static Scores crossValidated(const std::string &line, const Dataset &data)
    {
        return evaluateFolds(data, LearnerSpec::parse(line), CrossValidation()).scores;
    }

    static Dataset weatherDay(double outlook)
    {
        const Dataset weather = sample("weather");
        Dataset::Parts parts = withoutRange(weather, 1, 13).parts();
        const auto labelled = [&](ColumnIndex column, const std::string &label) {
            const auto texts = textsOf(weather.schema()[column].labels);
            const auto place = static_cast<double>(std::ranges::find(texts, label) - texts.begin());
            parts.columns[column] = Column::ofCells(std::vector{place}, true);
        };
        parts.columns[0] = Column::ofCells(std::vector{outlook}, true);
        labelled(1, "cool");
        parts.columns[3] = Column::ofCells(std::vector{1 - weather.cell(0, 3)}, true);
        return Dataset(parts);
    }

private slots:
    void absentLabelsShareABranch()
    {
        const Dataset data =
            randomTable(1, {.rows = 400, .numericColumns = 0, .nominalColumns = 3, .labels = 150});
        const Dataset fresh =
            randomTable(2, {.rows = 400, .numericColumns = 0, .nominalColumns = 3, .labels = 150});
        const Model joined = learn("Id3", data);
        const Tree apart =
            growTree(data, {allRows(data), std::make_unique<SplitPolicy>(SearchRules())}, {}, {})
                .edited([](std::span<Node> nodes) {
                    for (Node &node : nodes)
                        if (node.weight == 0)
                            node.predictor = NoAnswer();
                });
        QVERIFY(10 * joined.size() < apart.leafCount());
        QVERIFY(answersOf(joined.body(), fresh, allRows(fresh)).values ==
                answersOf(apart, fresh, allRows(fresh)).values);
    }

    void sparsePointsAreAsFarAsDenseOnes()
    {
        JavaRandom random(1);
        std::vector<std::vector<double>> columns(30, std::vector<double>(200));
        SparsePoints sparse(200);
        for (std::vector<double> &column : columns) {
            for (int entry = 0; entry < 12; ++entry)
                column[random.nextBelow(200)] = entry == 0 ? missingValue : random.nextBelow(4) / 3.0;
            sparse.addColumn(column, 1);
        }
        const PointIndex dense(200, columns, std::vector<double>(30, 1));
        for (const double power : {1.0, 2.0, 3.0}) {
            std::vector<Axis> axes(30, {.scale = 1});
            for (int entry = 0; entry < 3; ++entry)
                axes[random.nextBelow(30)].centre = 0.7;
            QVERIFY(sparse.nearest(axes, power, 5) == dense.nearest(axes, power, 5));
        }
    }
    void bayesGivesTheTextbooksFigures()
    {
        const Model model = learn("NaiveBayes -smoothing none", sample("weather"));
        const Dataset day = weatherDay(0);
        const Bayes &bayes = *model.as<Bayes>();
        for (const auto &[label, expected] : {std::pair(0U, 0.00529), {1U, 0.02057}}) {
            double product = bayes.priorOf(label).value();
            for (const Evidence &evidence : bayes.evidence)
                product *= bayes.factorOf(evidence, day.cell(0, evidence.column), label);
            COMPARE_WITHIN(product, expected, 5e-6);
        }
        COMPARE_WITHIN(answersOf(model, day)[0], 0.205, 5e-4);
        COMPARE_WITHIN(answersOf(model, weatherDay(missingValue))[0], 0.410, 5e-4);
    }

    void bayesGivesWekasFiguresOnIris()
    {
        const Scores scores = crossValidated("NaiveBayes", sample("iris"));
        QCOMPARE(scores.correct(), 144.0);
        COMPARE_WITHIN(scores.meanAbsoluteError(), 0.03422089, 1e-6);
        QCOMPARE(crossValidated("NaiveBayes -D", sample("iris")).correct(), 139.0);
    }

    void theNearestNeighbourIsTheOneThatAPlainSearchFinds()
    {
        const TableShape shape{
            .rows = 700, .numericColumns = 9, .nominalColumns = 0, .classes = 0, .distinctNumbers = 100'000};
        const Dataset kept = randomTable(1, shape);
        const Dataset asked = randomTable(2, shape);
        for (const auto &[line, power] :
             {std::pair("IBk -D", 2), {"IBk -D -A manhattan", 1}, {"IBk -D -A minkowski -P 3", 3}}) {
            const std::vector<double> answers = answersOf(learn(line, kept), asked);
            for (RowIndex row = 0; row < 60; ++row) {
                std::vector<double> distances(kept.rowCount());
                for (const ColumnIndex column : kept.schema().predictors())
                    for (RowIndex other = 0; other < kept.rowCount(); ++other)
                        distances[other] +=
                            std::pow(std::abs(kept.cell(other, column) - asked.cell(row, column)), power);
                const auto nearest =
                    static_cast<RowIndex>(std::ranges::min_element(distances) - distances.begin());
                QCOMPARE(answers[row], kept.cell(nearest, kept.schema().classColumn));
            }
        }
    }

    void aDiagonalTakesOneObliqueTestOrDozensOfOthers()
    {
        const Dataset data = square(5000, [](double x, double y) { return x > y ? "below" : "above"; });
        QVERIFY(learn("J48", data).size() >= 24);
        for (const char *line : {"ObliqueTree", "CID3"}) {
            QVERIFY2(learn(line, data).size() <= 3, line);
            QVERIFY(crossValidated(line, data).accuracy() > 0.99);
        }
    }

    void modelTreesFindTwoPlanes()
    {
        const Dataset data =
            square(1000, [](double x, double y) { return std::to_string(x < 0.5 ? 3 * y + 1 : 20 - 2 * y); });
        for (const char *line : {"M5P -U", "M5Rules -U"}) {
            const Model model = learn(line, data);
            QCOMPARE(model.size(), 2U);
            QVERIFY(testOnRows(model, data, allRows(data)).scores.rootMeanSquaredError() < 1e-4);
        }
    }

    void cartPrunesNoiseAway()
    {
        int row = 0;
        const Dataset data =
            square(1000, [&](double x, double) { return (x > 0.5) == (++row % 11 == 0) ? "a" : "b"; });
        QVERIFY(learn("SimpleCart -U", data).size() > 20);
        QCOMPARE(learn("SimpleCart -A", data).size(), 2U);
    }

    void ensemblesBeatTheirMembers()
    {
        const Dataset data = sample("segment");
        QVERIFY(crossValidated("RandomForest -I 30", data).accuracy() >
                crossValidated("RandomTree", data).accuracy() + 0.01);
        QVERIFY(crossValidated("AdaBoostM1", sample("iris")).accuracy() > 0.9);
        QCOMPARE(crossValidated("DecisionStump", sample("iris")).correct(), 100.0);
    }

    void theOutOfBagErrorIsNearTheCrossValidatedOne()
    {
        const Dataset data = sample("credit-g");
        COMPARE_WITHIN(learn("RandomForest -O", data).ensemble()->outOfBagError.value_or(1),
                       1 - crossValidated("RandomForest", data).accuracy(), 0.03);
    }

    void costsLowerTheCost()
    {
        const auto costOf = [](const std::string &line) {
            const Scores scores = crossValidated(line, sample("credit-g"));
            return scores.confusion(0, 1) + 5 * scores.confusion(1, 0);
        };
        for (const std::string way : {"", " -R"})
            QVERIFY(costOf("CostSensitive -cost-matrix \"[0 1; 5 0]\"" + way + " -W NaiveBayes") <
                    0.75 * costOf("NaiveBayes"));
    }

    void wrappersNestAndReadTheirOwnLines()
    {
        const std::string line =
            LearnerSpec::parse("Bagging -I 3 -W AdaBoostM1 -- -I 2 -W J48 -- -M 7").settings().text();
        VERIFY_MENTIONS(line, "-M 7");
        COMPARE_TEXT(LearnerSpec::parse(line).settings().text(), line);
        QCOMPARE(learn(line, sample("vote")).ensemble()->members.size(), 3U);
    }
};

COPPICE_TEST(OtherLearnersTest)

} // namespace coppice::testing

#include "other_learners_test.moc"
