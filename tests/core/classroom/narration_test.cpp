#include "core/classroom/fold_steps.h"
#include "core/classroom/narration.h"
#include "core/classroom/pruning_sequence.h"
#include "core/data/sampling.h"
#include "core/evaluation/evaluation.h"
#include "core/io/lesson_file.h"
#include "support/command_line.h"
#include "support/tables.h"

namespace coppice::testing {

/// The figures that a class is shown are the textbook's.
class NarrationTest : public QObject {
    Q_OBJECT

    static std::string stepsOf(const std::string &table, const std::string &learner)
    {
        return cli({"steps", "sample:" + table, "-l", learner}).out;
    }

private slots:
    void stepsShowTheWorkedFigures_data()
    {
        QTest::addColumn<QString>("table");
        QTest::addColumn<QString>("learner");
        QTest::addColumn<QStringList>("figures");
        const auto add = [](const char *table, const char *learner, const QStringList &figures) {
            QTest::addRow("%s on %s", learner, table) << table << learner << figures;
        };
        add("weather", "Id3",
            {"info([9,5]) = 0.940 bits", "info([2,3]) = 0.971 bits", "outlook: 0.247", "humidity: 0.152",
             "windy: 0.048", "temperature: 0.029", "temperature: 0.571", "windy: 0.020"});
        add("weather-id", "Hunt -G gain-ratio",
            {"0.940 / 3.807 = 0.247", "0.247 / 1.577 = 0.156", "info([4,6,4]) = 1.557"});
        add("weather", "Hunt -G gini", {"outlook: 0.116", "humidity: 0.092"});
        add("weather", "Hunt -G chi-squared", {"outlook: 3.547", "humidity: 2.800"});
        add("weather", "Hunt -G g-statistic", {"outlook: 4.789"});
        add("weather", "Hunt -G marshall", {"= 0.984", "= 0.945"});
        add("weather", "Hunt -X 0.05", {"no more than chance", "no χ² test (-X)", "1 leaf"});
        add("weather", "Hunt -K grouped", {"overcast", "in {sunny, rainy}", "outlook: 0.226"});
        add("weather-noisy", "Id3", {"temperature: 0.585 (chosen)", "humidity: 0.459"});
        add("travel-agency", "Id3",
            {"= 0.991 bits", "call: 0.146", "fluency: 0.324", "ticket: 0.102", "age: 0.463"});
        add("xor", "Id3", {"1 leaf", "Hunt, with no"});
        add("xor", "Hunt -g -1", {"It ties with b", "4 leaves"});
        add("health-plan", "Hunt -P pessimistic",
            {"6/14 × 0.474 + 2/14 × 0.719 + 6/14 × 0.474 = 0.509", "e = 0.449", "pruned to a leaf"});
        add("labor", "J48", {"goes down every branch in part", "in 5 nodes", "for doubt"});
        add("weather", "OneR",
            {"The fewest errors, 4/14, are those of outlook. It ties with humidity", "= 5/14"});
        add("weather-numeric", "OneR -B 3", {"3/14", "82.5", "95.5"});
        add("weather-numeric", "J48", {"sorted", "┃"});
        add("contact-lenses", "Prism",
            {"astigmatism = yes, which covers 4/12", "which covers 4/6",
             "It ties with age = young at 2/2, and wins by covering more"});
        add("weather", "Apriori", {"12 are in 2 rows or more", "47 are", "pruned", "4/4 = 1.000"});
    }

    void stepsShowTheWorkedFigures()
    {
        QFETCH(QString, table);
        QFETCH(QString, learner);
        QFETCH(QStringList, figures);
        const std::string text = stepsOf(table.toStdString(), learner.toStdString());
        for (const QString &figure : figures)
            QVERIFY2(text.find(figure.toStdString()) != std::string::npos, qPrintable(figure));
    }

    void stepsComeAsJsonToo()
    {
        const QJsonArray steps =
            cli({"steps", "sample:weather", "-l", "Id3", "--from", "2", "--to", "3", "--json"})
                .json()["steps"]
                .toArray();
        QCOMPARE(steps.size(), 2);
        COMPARE_WITHIN(steps[0]["candidates"][0]["score"].toDouble(), 0.2467, 1e-4);
    }

    void helpCallsADefaultUnsetOnlyIfItIs()
    {
        const std::string help = cli({"learners"}).out;
        VERIFY_MENTIONS(help, "or -1 for none; the default is 0.");
        VERIFY_MENTIONS(help, "or -1 for no test; the default is no test.");
    }

    void everyKindOfPruningShrinksANoisyTree()
    {
        const Dataset data = sample("credit-g");
        for (const std::string way :
             {"pessimistic", "reduced-error", "significance -L 0.001", "description-length"})
            QVERIFY2(learn("Hunt -M 2 -P " + way, data).size() < learn("Hunt -M 2", data).size(),
                     way.c_str());
    }

    void skipsEndASubtreeOrAPhase()
    {
        const Replay replay(record(LearnerSpec::parse("J48"), sample("weather")));
        const auto titleAt = [&](std::size_t moment) { return narrate(replay, moment).title; };
        COMPARE_TEXT(titleAt(3), "Which test at outlook = sunny?");
        COMPARE_TEXT(titleAt(replay.endOfPart(3)), "A leaf at humidity = normal");
        COMPARE_TEXT(titleAt(replay.endOfPhase(3)), "A leaf at windy = FALSE");
        COMPARE_TEXT(titleAt(replay.endOfPhase(replay.endOfPhase(3))),
                     "Keep the test of outlook at the root?");
    }

    void theFoldsAreThoseThatLearnDeals()
    {
        const Replay replay(recordFolds(LearnerSpec::parse("J48"), sample("weather"), {}));
        COMPARE_TEXT(narrate(replay, 1).table.lines[1][0], "6 14 7 13 4 11 2 3 10 5 9 8 1 12");
        COMPARE_TEXT(narrate(replay, 2).table.lines[1][1], "6 9");
        VERIFY_MENTIONS(narrate(replay, replay.size() - 2).text, "7/14");
    }

    void eachPointOfTheCurveIsItsTreesAccuracy()
    {
        const Dataset data = sample("credit-g");
        const PruningSequence sequence = pruningSequenceOf(LearnerSpec::parse("Hunt"), data);
        JavaRandom random(1);
        const Fold fold = holdOut(data, allRows(data), 3, random);
        for (const std::size_t point : {std::size_t{0}, sequence.splits.size() / 3, sequence.splits.size()}) {
            const Tree tree = Tree(*sequence.full->tree())
                                  .edited([&, looks = sequence.looksAt(point)](std::span<Node> nodes) {
                                      for (std::size_t node = 0; node < nodes.size(); ++node)
                                          if (looks[node] == NodeLook::Leaf)
                                              nodes[node].makeLeaf(LeafReason::Pruned);
                                  });
            QCOMPARE(tree.size(), sequence.points[point].nodes);
            COMPARE_WITHIN(testOnRows(sequence.full->edited(tree), data, fold.training).scores.accuracy(),
                           sequence.points[point].training, 1e-9);
            COMPARE_WITHIN(testOnRows(sequence.full->edited(tree), data, fold.test).scores.accuracy(),
                           sequence.points[point].test, 1e-9);
        }
    }

    void aBrokenLessonSaysWhatIsWrong()
    {
        const Scratch scratch;
        const auto refusal = [&](const std::string &part) {
            return errorOf([&] {
                loadLesson(scratch.write(
                    "a.lesson",
                    R"({"format": "coppice-lesson", "version": 1, "title": "T", "parts": [)" + part + "]}"));
            });
        };
        COMPARE_TEXT(refusal(R"({"data": "a.csv", "learner": "J48"})"), "no error");
        VERIFY_MENTIONS(refusal(R"({"learner": "J48"})"), "\"data\"");
        VERIFY_MENTIONS(refusal(R"({"data": "a.csv", "learner": "J84"})"), "There is no learner");
    }
};

COPPICE_TEST(NarrationTest)

} // namespace coppice::testing

#include "narration_test.moc"
