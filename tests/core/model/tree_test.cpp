#include "core/data/dates.h"
#include "core/model/division.h"
#include "core/model/wording.h"
#include "support/tables.h"

namespace coppice::testing {

class TreeTest : public QObject {
    Q_OBJECT

private slots:
    void manyRowsAtOnceGetTheAnswersOfEachAlone()
    {
        for (const char *spec : {"J48 -U", "J48 -U -B", "J48 -U -G", "RandomTree", "OneR", "ObliqueTree"}) {
            TableShape shape{.rows = 300, .nominalColumns = 3, .labels = 12, .missingShare = 0.05};
            const Model model = learn(spec, randomTable(1, shape));
            shape.rows = 3000;
            const Dataset fresh = randomTable(2, shape);
            const Answers answers = answersOf(model.body(), fresh, allRows(fresh));
            std::vector<double> alone(shape.classes);
            for (RowIndex row = 0; row < fresh.rowCount(); ++row) {
                model.tree()->predict(fresh, row, alone);
                QVERIFY(std::ranges::equal(alone, answers[row]));
            }
        }
    }
    void conditionsAnswerTrueFalseOrUnknown()
    {
        Condition atMost{0, InRange{.upper = Bound{{5, 5, 6}, true}}};
        QCOMPARE(atMost.holdsFor(5), Truth::True);
        QCOMPARE(atMost.holdsFor(5.1), Truth::False);
        atMost.negated = true;
        QCOMPARE(atMost.holdsFor(5), Truth::False);
        QCOMPARE(atMost.holdsFor(missingValue), Truth::Unknown);
        QCOMPARE((Condition{0, IsMissing()}.holdsFor(missingValue)), Truth::True);
        QCOMPARE((Condition{0, AmongLabels{{0, 2}}}.holdsFor(1)), Truth::False);
    }

    void conditionsAreWorded()
    {
        const Schema schema = sample("weather-numeric").schema();
        const auto text = [&](const Condition &condition) {
            return conditionText(condition, schema, Symbols::Typeset);
        };
        COMPARE_TEXT(text({0, AmongLabels{{0}}, true}), "outlook ≠ sunny");
        COMPARE_TEXT(text({0, AmongLabels{{0, 2}}}), "outlook in {sunny, rainy}");
        COMPARE_TEXT(text({2, InRange{.upper = Bound{{75, 75, 80}, true}}, true}), "humidity > 75");
        COMPARE_TEXT(text({2, IsMissing()}), "humidity is missing");
    }

    void aThresholdAlwaysPartsItsNeighbours()
    {
        const Attribute number;
        const std::vector<std::pair<double, double>> pairs{
            {1, std::nextafter(1, 2)}, {1.6e308, 1.7e308},
            {-1.7e308, 1.7e308},       {0, 5e-324},
            {0.1234561, 0.1234562},    {1700000000001, 1700000000002}};
        for (const auto &[low, high] : pairs) {
            for (const TiesGo ties : {TiesGo::Below, TiesGo::Above}) {
                const Threshold exact = thresholdBetween(low, high, ties);
                const Threshold shown{std::strtod(thresholdText(exact, ties, number).c_str(), nullptr)};
                for (const Threshold &threshold : {exact, shown}) {
                    const Split split = Split::byThresholds(0, std::array{threshold}, ties);
                    QCOMPARE(split.branchOf(low), 0U);
                    QCOMPARE(split.branchOf(high), 1U);
                }
            }
        }
    }

    void thresholdsAreShownWithoutNoise()
    {
        COMPARE_TEXT(thresholdText(thresholdBetween(0.1, 0.7, TiesGo::Below), TiesGo::Below, {}), "0.4");
        const Threshold noon = thresholdBetween(0, millisecondsPerDay, TiesGo::Below);
        COMPARE_TEXT(thresholdText({5.0 / 24, 5.0 / 24, 0.3}, TiesGo::Below, {}), "0.208334");
        COMPARE_TEXT(thresholdText(noon, TiesGo::Below, {.type = ColumnType::Date}), "1970-01-01");
    }

    void quickRoutingAgreesWithTheConditions()
    {
        QVERIFY(rc::check([](const std::set<short> &cuts, short cell, bool tiesBelow) {
            std::vector<Threshold> thresholds;
            thresholds.reserve(cuts.size());
            for (const short cut : cuts)
                thresholds.push_back({static_cast<double>(cut)});
            const Split split = Split::byThresholds(0, thresholds, tiesBelow ? TiesGo::Below : TiesGo::Above)
                                    .withMissingBranch();
            for (const double value :
                 {static_cast<double>(cell), missingValue, cuts.empty() ? 0.0 : *cuts.begin()})
                RC_ASSERT(split.branches()[split.branchOf(value)].holdsFor(value) == Truth::True);
        }));
    }

    void aMissingValueIsAnsweredByAllBranches()
    {
        const Model model = learn("J48", sample("weather"));
        Dataset::Parts parts = sample("weather").parts();
        parts.columns[0] = Column::allMissing(14, true);
        // Humid and calm: 5/14 of it goes to a "no", and 9/14 to "yes".
        COMPARE_WITHIN(answersOf(model, Dataset(parts))[0], 9.0 / 14, 1e-12);
    }

    void eachNodeGetsTheRowsThatItCounted()
    {
        QVERIFY(rc::check([] {
            const Dataset data = arbitraryTable({});
            const Model model = learn("J48 -C 0.4", data);
            const Tree &tree = *model.tree();
            for (NodeIndex node = 0; node < tree.size(); node += 1 + tree.size() / 20)
                RC_ASSERT(std::abs(totalWeight(rowsAtNode(data, allRows(data), tree, node)) -
                                   tree[node].weight) < 1e-9);
        }));
    }

    void aDivisionCanBeUndone()
    {
        const Dataset data = sample("labor");
        Selection rows = allRows(data);
        const Split split = Split::byEachLabel(4, 3);
        Division division(data, split, rows, Division::Shares::OfRows);
        COMPARE_WITHIN(totalWeight(division.branch(0)) + totalWeight(division.branch(1)) +
                           totalWeight(division.branch(2)),
                       57, 1e-9);
        division.restore(data, split);
        sortByRow(rows);
        QVERIFY(rows == allRows(data));
    }

    void nodesThatAreNoTreeAreRefused()
    {
        const Node loop{.split = Split::byOneLabel(0, 0), .children = {0, 1}};
        QVERIFY_THROWS_EXCEPTION(std::invalid_argument, Tree({loop, Node()}));
        QVERIFY_THROWS_EXCEPTION(std::invalid_argument, Tree(std::vector<Node>()));
    }
};

COPPICE_TEST(TreeTest)

} // namespace coppice::testing

#include "tree_test.moc"
