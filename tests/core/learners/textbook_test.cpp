#include "core/learners/node_report.h"
#include "core/learners/trees/pessimistic_error.h"
#include "core/model/wording.h"
#include "support/tables.h"

namespace coppice::testing {

class TextbookTest : public QObject {
    Q_OBJECT

    /// The scores of a node's rivals, by column.
    static std::map<std::string, double> scoresAt(const Dataset &data, const std::string &spec,
                                                  NodeIndex node)
    {
        std::map<std::string, double> scores;
        const NodeReport report =
            reportOnNode({data, allRows(data)}, LearnerSpec::parse(spec), *learn(spec, data).tree(), node);
        for (const RankedSplit &ranked : report.ranking.splits)
            scores[data.schema()[ranked.candidate.column].name] = ranked.candidate.score;
        return scores;
    }

    static std::string testAt(const Model &model, NodeIndex node)
    {
        return model.schema()[(*model.tree())[node].test().column()].name;
    }

private slots:
    void weatherGivesTheTextbookTree()
    {
        for (const char *learner : {"Id3", "J48"})
            COMPARE_TEXT(outlineOf(learn(learner, sample("weather"))), "outlook = sunny\n"
                                                                       "|   humidity = high: no (3)\n"
                                                                       "|   humidity = normal: yes (2)\n"
                                                                       "outlook = overcast: yes (4)\n"
                                                                       "outlook = rainy\n"
                                                                       "|   windy = TRUE: no (2)\n"
                                                                       "|   windy = FALSE: yes (3)\n");
        const auto underSunny = scoresAt(sample("weather"), "Id3", 1);
        COMPARE_WITHIN(underSunny.at("temperature"), .5710, 5e-5);
        COMPARE_WITHIN(underSunny.at("humidity"), .9710, 5e-5);
        COMPARE_WITHIN(underSunny.at("windy"), .0200, 5e-5);
    }

    void oneNoisyRowChangesTheTestUnderSunny()
    {
        COMPARE_TEXT(testAt(learn("Id3", sample("weather-noisy")), 1), "temperature");
        const auto underSunny = scoresAt(sample("weather-noisy"), "Id3", 1);
        COMPARE_WITHIN(underSunny.at("temperature"), .585, 5e-4);
        COMPARE_WITHIN(underSunny.at("humidity"), .459, 5e-4);
    }

    void anIdFoolsId3AndGainRatioButNotJ48()
    {
        COMPARE_TEXT(testAt(learn("Id3", sample("weather-id")), 0), "ID");
        COMPARE_TEXT(testAt(learn("J48", sample("weather-id")), 0), "outlook");
        COMPARE_TEXT(testAt(learn("J48 -M 1 -U", sample("weather-id")), 0), "ID");
    }

    void xorStopsAtOnce()
    {
        for (const char *learner : {"Id3", "J48"})
            QCOMPARE((*learn(learner, sample("xor")).tree())[0].leafReason, LeafReason::NoUsefulSplit);
    }

    void id3LeavesAnEmptyBranchUnclassified()
    {
        const Model model =
            learn("Id3", fromArff("@attribute a {x,y,z}\n@attribute c {p,q}\n@data\nx,p\ny,q\n"));
        COMPARE_TEXT(outlineOf(model), "a = x: p (1)\na = y: q (1)\na = z: ? (0)\n");
        VERIFY_MENTIONS(errorOf([] { learn("Id3", sample("iris")); }), "\"sepallength\" is not nominal");
        VERIFY_MENTIONS(errorOf([] { learn("Id3", sample("vote")); }), "missing values");
    }

    void j48OnIris()
    {
        COMPARE_TEXT(outlineOf(learn("weka.classifiers.trees.J48 -C 0.25 -M 2", sample("iris"))),
                     "petalwidth <= 0.6: Iris-setosa (50)\n"
                     "petalwidth > 0.6\n"
                     "|   petalwidth <= 1.7\n"
                     "|   |   petallength <= 4.9: Iris-versicolor (48/1)\n"
                     "|   |   petallength > 4.9\n"
                     "|   |   |   petalwidth <= 1.5: Iris-virginica (3)\n"
                     "|   |   |   petalwidth > 1.5: Iris-versicolor (3/1)\n"
                     "|   petalwidth > 1.7: Iris-virginica (46/1)\n");
        VERIFY_MENTIONS(outlineOf(learn("J48 --midpoints", sample("iris"))), "petalwidth <= 0.8:");
    }

    void laborIsPrunedFrom22NodesTo5()
    {
        QCOMPARE(learn("J48 -U", sample("labor")).tree()->size(), 22U);
        QCOMPARE(learn("J48", sample("labor")).tree()->size(), 5U);
        QCOMPARE(learn("J48 -R", sample("labor")).size(), 4U);
        QCOMPARE(learn("J48", sample("credit-g")).size(), 103U);
    }

    void pessimisticErrors()
    {
        const PessimisticError estimate(0.25);
        COMPARE_WITHIN(estimate.extraErrors(6, 0), 1.23779684, 1e-8);
        COMPARE_WITHIN(estimate.extraErrors(6, 0.5), 1.27065170, 1e-8);
        COMPARE_WITHIN(estimate.extraErrors(16, 1), 1.47571463, 1e-8);
        COMPARE_WITHIN(estimate.extraErrors(14, 5), 1.76111981, 1e-8);
        COMPARE_WITHIN(estimate.extraErrors(2, 1.6), 0.4, 1e-12);
        QCOMPARE(PessimisticError(0.6).extraErrors(6, 1), 0.0);
    }

    void aLargeLeastLeafIsKeptInLargeNodes()
    {
        const Model model = learn(
            "J48 -U -M 60", randomTable(3, {.rows = 20'000, .nominalColumns = 0, .distinctNumbers = 5000}));
        for (const Node &node : model.tree()->nodes())
            QVERIFY(node.weight >= 60);
    }

    void fewerRowsThanPruningFoldsAreAllGrownOn()
    {
        QCOMPARE((*learn("J48 -R -N 20", sample("weather")).tree())[0].weight, 14.0);
    }

    void aTreeThousandsOfLevelsDeep()
    {
        std::string text = "x,c\n";
        for (int row = 0; row < 60'000; ++row)
            text += std::to_string(row / 30) + (row / 30 % 2 == 0 ? ",a\n" : ",b\n");
        const Dataset data = fromCsv(text);
        const Model model = learn("J48 -J -M 1", data);
        QVERIFY(model.tree()->height() > 1000);
        QCOMPARE(model.size(), 2000U);
    }

    void oneROnWeather()
    {
        const auto gains = scoresAt(sample("weather"), "OneR", 0);
        for (const auto &[name, errors] :
             {std::pair("outlook", 4), {"temperature", 5}, {"humidity", 4}, {"windy", 5}})
            COMPARE_WITHIN(5 - 14 * gains.at(name), errors, 1e-9);
        COMPARE_TEXT(testAt(learn("OneR", sample("weather-numeric")), 0), "outlook");
        COMPARE_TEXT(outlineOf(learn("OneR -B 3", sample("weather-numeric"))),
                     "humidity < 82.5: yes (7/1)\n"
                     "humidity >= 82.5 and < 95.5: no (6/2)\n"
                     "humidity >= 95.5: yes (1)\n"
                     "humidity is missing: yes (0)\n");
    }

    void stumpAndZeroR()
    {
        VERIFY_MENTIONS(outlineOf(learn("DecisionStump", sample("iris"))),
                        "petallength <= 2.45: Iris-setosa (50)\n");
        COMPARE_TEXT(outlineOf(learn("DecisionStump", fromCsv("x,y\n1,2.5\n1,3.5\n"))), ": 3 (2)\n");
        QCOMPARE(answersOf(learn("ZeroR", sample("weather")), sample("weather"))[0], 10.0 / 16);
    }

    void theInspectorAgreesWithTheTreeUnlessItWasRaised()
    {
        const Dataset data = sample("segment");
        for (const std::string line : {"J48 -S", "J48 -R", "J48"}) {
            const Model model = learn(line, data);
            int raised = 0;
            for (NodeIndex node = 0; node < model.tree()->size(); ++node)
                raised += reportOnNode({data, allRows(data)}, LearnerSpec::parse(line), *model.tree(), node)
                                  .wasRaised
                              ? 1
                              : 0;
            QCOMPARE(raised > 0, line == "J48");
        }
    }

    void optionsAreChecked()
    {
        const auto refusal = [](const char *line) { return errorOf([line] { LearnerSpec::parse(line); }); };
        VERIFY_MENTIONS(refusal("J84"), "Did you mean \"J48\"?");
        VERIFY_MENTIONS(refusal("J48 --confidense 0.1"), "\"--confidence\"");
        VERIFY_MENTIONS(refusal("J48 -C 1"), "between 0 and 1");
        VERIFY_MENTIONS(refusal("J48 -C nan"), "between 0 and 1");
        VERIFY_MENTIONS(refusal("J48 -M 2.5"), "whole number");
        VERIFY_MENTIONS(refusal("J48 -M"), "needs a whole number");
        VERIFY_MENTIONS(refusal("J48 -U -C 0.1"), "Not with -U");
        VERIFY_MENTIONS(refusal("J48 -N 4"), "Only with -R");
        COMPARE_TEXT(LearnerSpec::parse("J48 -R -N 3 -Q 1 -M 2 -L -batch-size 50").settings().briefText(),
                     "J48 -R");
    }
};

COPPICE_TEST(TextbookTest)

} // namespace coppice::testing

#include "textbook_test.moc"
