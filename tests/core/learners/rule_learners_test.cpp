#include "core/evaluation/evaluation.h"
#include "core/export/rules_text.h"
#include "core/learners/rules/ripper_dealer.h"
#include "core/model/tree_rules.h"
#include "support/tables.h"

#include <algorithm>
#include <cmath>
#include <numeric>

namespace coppice::testing {

/// Figures that were worked out by hand, or that Weka gives.
class RuleLearnersTest : public QObject {
    Q_OBJECT

    static std::string rulesOf(const std::string &spec, const Dataset &data)
    {
        const Model model = learn(spec, data);
        return rulesOutline(*model.rules(), model.schema());
    }

    template <class Kind>
    static std::vector<Kind> stepsOf(const std::string &spec, const Dataset &data)
    {
        std::vector<Kind> found;
        LearnerSpec::parse(spec).train(data, allRows(data), {}, [&](const Step &step) {
            if (const auto *wanted = std::get_if<Kind>(&step))
                found.push_back(*wanted);
        });
        return found;
    }

    static Dataset repeated(const std::string &header,
                            std::initializer_list<std::pair<int, const char *>> lines)
    {
        std::string text = header + "\n";
        for (const auto &[times, line] : lines)
            for (int copy = 0; copy < times; ++copy)
                text += std::string(line) + "\n";
        return fromCsv(text);
    }

private slots:
    void crossValidationIsWekas_data()
    {
        QTest::addColumn<QString>("table");
        QTest::addColumn<QString>("spec");
        QTest::addColumn<double>("correct");
        QTest::addColumn<int>("size");
        for (const auto &[table, spec, correct, size] : {std::tuple("contact-lenses", "Prism", 13, 9),
                                                         {"contact-lenses", "JRip -O 0", 20, 3},
                                                         {"iris", "PART", 141, 3},
                                                         {"iris", "PART -R", 141, 5},
                                                         {"iris", "JRip", 143, 3},
                                                         {"vote", "PART", 412, 7},
                                                         {"vote", "JRip", 415, 4},
                                                         {"vote", "ConjunctiveRule", 412, 2}})
            QTest::addRow("%s on %s", spec, table) << table << spec << static_cast<double>(correct) << size;
    }

    void crossValidationIsWekas()
    {
        QFETCH(QString, table);
        QFETCH(QString, spec);
        const Dataset data = sample(table.toStdString());
        const Model model = learn(spec.toStdString(), data);
        QTEST(
            evaluate(data, LearnerSpec::parse(spec.toStdString()), model, CrossValidation()).scores.correct(),
            "correct");
        QTEST(static_cast<int>(model.size()), "size");
    }

    void ripperKeepsCountOfTheDescriptionLength()
    {
        COMPARE_TEXT(rulesOf("JRip", sample("weather")),
                     "1. if humidity = high and outlook = sunny then no (3)\n2. if outlook = rainy and windy "
                     "= TRUE then no (2)\notherwise yes (9)\n");
        const auto added = stepsOf<RuleAdded>("JRip", sample("weather"));
        VERIFY_MENTIONS(added[0].why, "15.824");
        VERIFY_MENTIONS(added[1].why, "12.126");
    }

    void ripperSeedsItselfByARowAsWekaWritesIt()
    {
        const Dataset data =
            fromArff("@relation r\n@attribute a numeric\n@attribute b numeric\n@attribute c "
                     "numeric\n@attribute d {'it\\'s so',x}\n@data\n0.0078125,3.0,?,'it\\'s so'\n");
        COMPARE_TEXT(wekaRowText(data, 0), "0.007813,3,?,'it\\'s so'");
    }

    void ripperGivesARuleWithoutRowsItsOwnClass()
    {
        const Dataset data = fromCsv("x,y\n1,a\n0,b\n1,c\n0,c\n1,a\n0,b\n");
        const std::vector<double> answers = answersOf(learn("JRip", data), data);
        COMPARE_WITHIN(std::accumulate(answers.begin(), answers.end(), 0.0), 6, 1e-9);
    }

    void prismNarrowsByAccuracyAndThenByCoverage()
    {
        std::vector<Coverage> coverages;
        for (const TermAdded &added : stepsOf<TermAdded>("Prism", sample("contact-lenses")))
            coverages.push_back(added.coverage);
        QVERIFY(!std::ranges::search(coverages, std::vector<Coverage>{{4, 12}, {4, 6}, {3, 3}}).empty());
    }

    void coveringTakesTheRarestClassFirst()
    {
        // For no, sunny gains 3·lg((3/5)/(5/14)) = 2.245 and high 4·lg((4/7)/(5/14)) = 2.712.
        COMPARE_TEXT(rulesOf("Covering", sample("weather")),
                     "1. if humidity = high and outlook = sunny then no (3)\n2. if outlook = rainy and windy "
                     "= TRUE then no (2)\notherwise yes (9)\n");
        // By p/t sunny, at 3/5, comes before high, at 4/7. With three rows a rule, the second gets no further
        // than 2/5.
        COMPARE_TEXT(rulesOf("Covering -G accuracy -M 3 -T 0.9", sample("weather")),
                     "1. if outlook = sunny and humidity = high then no (3)\notherwise yes (11/2)\n");
    }

    void pruningOnHeldOutRowsDropsTheRulesForNoise()
    {
        const Dataset data = randomTable(3, {.rows = 900});
        QVERIFY(2 * learn("Covering -R", data).size() < learn("Covering", data).size());
    }

    void cn2NeedsItsRulesToBeSignificant()
    {
        // Overcast has the best Laplace estimate, 5/6, but a likelihood ratio of 8·ln(14/9) = 3.53,
        // under 3.84.
        QVERIFY(rulesOf("CN2", sample("weather")).starts_with("1. if outlook = overcast then yes (4)\n"));
        QVERIFY(
            rulesOf("CN2 -S 0.93", sample("weather")).starts_with("1. if outlook = overcast then yes (4)\n"));
        // Three rows of no have 6·ln(14/5) = 6.18.
        QVERIFY(rulesOf("CN2 -S 0.95 -B 10", sample("weather"))
                    .starts_with("1. if outlook = sunny and humidity = high then no (3)\n"));
    }

    void aWiderBeamFindsWhatGreedMisses()
    {
        // The class is a = b. Taken alone c looks best, at 10/16, and a and b look useless.
        const Dataset data = repeated("a,b,c,y", {{5, "p,p,s,same"},
                                                  {3, "p,p,t,same"},
                                                  {5, "q,q,s,same"},
                                                  {3, "q,q,t,same"},
                                                  {3, "p,q,s,other"},
                                                  {5, "p,q,t,other"},
                                                  {3, "q,p,s,other"},
                                                  {5, "q,p,t,other"}});
        QCOMPARE(learn("CN2 -B 1", data).rules()->rules().front().weight, 5.0);
        QCOMPARE(learn("CN2 -B 6", data).rules()->rules().front().weight, 8.0);
    }

    void irepWeighsEachPrefixOnThePruningRows()
    {
        // A third of the rows are 3 of yes and 6 of no. The empty rule is right on 3 of those, and a = p on
        // all 9.
        const Dataset data = repeated("a,y", {{9, "p,yes"}, {18, "q,no"}});
        const RuleShortened step = stepsOf<RuleShortened>("IREP -C", data).front();
        QVERIFY((step.prefixes == std::vector<PrefixWorth>{{{3, 9}, 3.0 / 9}, {{3, 3}, 1}}));
        QCOMPARE(stepsOf<RuleShortened>("IREP -C -W laplace", data).front().prefixes.back().worth, 4.0 / 5);
        COMPARE_TEXT(rulesOf("IREP -C", data), "1. if a = p then yes (9)\notherwise no (18)\n");
    }

    void chancesOfLuckAreTheTextbooks()
    {
        for (const auto &[rule, all, exact, binomial] :
             {std::tuple(Coverage{4, 4}, Coverage{9, 14}, 0.125874, 0.170788),
              {{3, 3}, {4, 24}, 0.001976, 0.004630},
              {{4, 6}, {4, 24}, 0.001412, 0.008702}}) {
            COMPARE_WITHIN(std::exp(logChanceOfLuck(rule, all, Drawing::Hypergeometric)), exact, 1e-6);
            COMPARE_WITHIN(std::exp(logChanceOfLuck(rule, all, Drawing::Binomial)), binomial, 1e-6);
        }
        COMPARE_WITHIN(logChanceOfLuck({5000, 5000}, {50'000, 100'000}, Drawing::Binomial),
                       5000 * std::log(0.5), 1e-6);
    }

    void inductKeepsTheLeastLikelyRule()
    {
        // The perfect rule for none, 12/12, has a chance of 455/2704156 = 0.000168. That for soft has 10/2024
        // with its three conditions, and 19/134596 = 0.000141 with two, which cover 5/6.
        const RuleAdded first = stepsOf<RuleAdded>("Induct", sample("contact-lenses")).front();
        VERIFY_MENTIONS(first.why, "0.0001412");
        QVERIFY(rulesOf("Induct", sample("contact-lenses"))
                    .starts_with("1. if astigmatism = no and tear-prod-rate = normal then soft (6/1)\n"));
    }

    void exceptionsHaveExceptions()
    {
        const Dataset data = repeated(
            "kind,home,moves",
            {{20, "cat,land,walks"}, {10, "cat,ice,walks"}, {12, "bird,land,flies"}, {5, "bird,ice,swims"}});
        COMPARE_TEXT(rulesOf("InductRDR", data), "1. if kind = bird and home = land then flies (12)\n2. if "
                                                 "kind = bird then swims (5)\notherwise walks (30)\n");
        const Model ridor = learn("Ridor -M", data);
        COMPARE_TEXT(rulesOutline(*ridor.rules(), ridor.schema()),
                     "1. if kind = bird then flies (12)\n2.   except if home = ice then swims (5)\notherwise "
                     "walks (30)\n");
    }

    void c45RulesAreTheBooks()
    {
        COMPARE_TEXT(rulesOf("C45Rules", sample("weather-numeric")),
                     "1. if outlook = overcast then yes (4)\n2. if outlook = rainy and windy = FALSE then "
                     "yes (3)\n3. if outlook = sunny and humidity > 75 then no (3)\n"
                     "4. if outlook = rainy and windy = TRUE then no (2)\notherwise yes (2)\n");
        std::string reasons;
        for (const RuleAdded &added : stepsOf<RuleAdded>("C45Rules", sample("weather-numeric")))
            reasons += added.why;
        for (const char *accuracy : {"70.7 %", "63.0 %", "50.0 %"})
            VERIFY_MENTIONS(reasons, accuracy);
    }

    void dataSqueezerOnTheTravelAgency()
    {
        QVERIFY(
            rulesOf("DataSqueezer", sample("travel-agency"))
                .starts_with(
                    "1. if fluency = fluent and call = local then buy (3)\n2. if age = very old then buy "
                    "(2)\n3. if age = middle and fluency = fluent and call = international then not buy (1)\n"
                    "4. if fluency = not fluent and call = local then not buy (2)\n5. if age = young then "
                    "not buy (1)\n"));
    }

    void clip4OnTheTravelAgency()
    {
        QVERIFY(rulesOf("CLIP4", sample("travel-agency"))
                    .starts_with("1. if age not in {very young, young, middle} then buy (3)\n2. if call != "
                                 "international and fluency not in {not fluent, foreign} then buy (3)\n"
                                 "3. if call != long distance and fluency not in {fluent, accent} then not "
                                 "buy (3)\n4. if call not in {local, long distance} and fluency not in "
                                 "{accent, not fluent} then not buy (2)\n"));
    }

    void aTableByHandCountsAllItsRows()
    {
        const Dataset data = sample("weather");
        const Model model = learn("DecisionTable -A outlook -A humidity", data);
        QCOMPARE(model.size(), 6U);
        // Three rows of no, and one imagined of each class.
        COMPARE_WITHIN(answersOf(model, data)[1], 4.0 / 5, 1e-12);
        VERIFY_MENTIONS(errorOf([&] { learn("DecisionTable -A play", data); }), "cannot use \"play\"");
        for (const char *options : {"", "-X 5", "-E rmse", "-E mae", "-E auc",
                                    "-S \"weka.attributeSelection.BestFirst -D 1 -N 5\""})
            QVERIFY(std::ranges::count(
                        learn(std::string("DecisionTable ") + options, sample("vote")).usedColumns(), 3U) ==
                    1);
        VERIFY_MENTIONS(
            errorOf([] { LearnerSpec::parse("DecisionTable -S weka.attributeSelection.GreedyStepwise"); }),
            "can only be");
    }

    void boxesNeverHoldARowOfAnotherClass()
    {
        const Dataset data = fromCsv("x,y\n1,a\n9,a\n2,a\n5,b\n6,b\n");
        COMPARE_TEXT(rulesOf("NNge", data), "1. if x >= 5 and <= 6 then b (2)\n2. if x >= 1 and <= 2 then a "
                                            "(2)\n3. if x = 9 then a (1)\notherwise the nearest rule\n");
        QCOMPARE(
            answersOf(
                learn("NNge", data),
                fromArff("@relation r\n@attribute x numeric\n@attribute y {a,b}\n@data\n3,a\n7,a\n8,a\n")),
            (std::vector<double>{1, 0, 0, 1, 1, 0}));
    }
};

COPPICE_TEST(RuleLearnersTest)

} // namespace coppice::testing

#include "rule_learners_test.moc"
