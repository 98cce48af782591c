#include "app/common/command_text.h"
#include "app/common/samples.h"
#include "core/io/files.h"
#include "core/learners/registry.h"
#include "support/command_line.h"
#include "support/tables.h"

#include <QJsonArray>

namespace coppice::testing {

class CommandLineTest : public QObject {
    Q_OBJECT

private slots:
    void describesEverySample()
    {
        for (const Sample &each : samples())
            QVERIFY(cli({"describe", each.reference(), "--json"}).json()["rows"].toInt() >= 4);
        VERIFY_MENTIONS(cli({"describe", "sample:weather-numeric"}).out, "65 to 96, mean 81.6429");
    }

    void evaluatesAsTextAndAsJson()
    {
        const QJsonObject json =
            cli({"evaluate", "sample:iris", "--learner", "J48", "--json", "--threads", "1"}).json();
        QCOMPARE(json["correct"], 144);
        QCOMPARE(json["confusion"][1][2], 3);
        QCOMPARE(json["model"]["size"], 5);
        VERIFY_MENTIONS(cli({"evaluate", "sample:iris"}).out, "96.0 %  144 of 150 right");
        QVERIFY(
            cli({"evaluate", "sample:cpu", "-l", "DecisionStump", "--json"}).json().contains("correlation"));
    }

    void eachWayOfTestingHasItsFlags()
    {
        const std::vector<std::pair<TestPlan, int>> plans{{CrossValidation{5, {-3}}, 150},
                                                          {LeaveOneOut(), 150},
                                                          {PercentageSplit{80}, 30},
                                                          {OnTrainingRows(), 150},
                                                          {OnTestTable(), 150}};
        for (const auto &[plan, rows] : plans) {
            std::vector<std::string> words = flagsOf(plan, "sample:iris");
            words.insert(words.begin(), {"evaluate", "sample:iris", "--json"});
            QCOMPARE(cli(words).json()["rows"], rows);
        }
    }

    void eachReadingOptionHasItsFlag()
    {
        const Scratch scratch;
        const ReadOptions options{.encoding = "windows-1252",
                                  .separator = '\t',
                                  .headerRow = 2,
                                  .decimalMark = DecimalMark::Comma,
                                  .dateOrder = DateOrder::MonthFirst,
                                  .missingMarks = {"-99"},
                                  .types = {{"n", ColumnType::Nominal}},
                                  .mergeCase = {"c"},
                                  .keepAllRows = true,
                                  .className = "c",
                                  .ignored = {"d"}};
        std::vector<std::string> words = flagsOf(options);
        words.insert(
            words.begin(),
            {"describe",
             scratch.write("t.csv",
                           "a\tb\tc\td\nc\tx\td\tn\n\xE9\t1,234\t3/4/2021\t7\n\xC9\t-99\t3/4/2021\t8\n"),
             "--json"});
        const QJsonValue columns = cli(words).json()["columns"];
        QCOMPARE(columns[0]["values"], QJsonArray{"é"});
        QCOMPARE(columns[1]["min"], 1.234);
        QCOMPARE(columns[2]["min"], "2021-03-04");
        QCOMPARE(columns[3]["type"], "nominal");
    }

    void trainsSavesAndPredicts()
    {
        const Scratch scratch;
        VERIFY_MENTIONS(cli({"train", "sample:weather", "-o", scratch.path("m.json")}).out,
                        "outlook = overcast: yes (4)");
        const Ran ran = cli({"predict", scratch.path("m.json"), "sample:weather", "--keep", "play"});
        QVERIFY(ran.out.starts_with("predicted,p(yes),p(no),play\nno,0,1,no\n"));
    }

    void neverSavesAModelOverItsData()
    {
        const Scratch scratch;
        const std::string path = scratch.write("t.csv", "x,c\n1,a\n2,b\n");
        QCOMPARE(cli({"train", path, "-o", path}).status, 2);
        COMPARE_TEXT(readFile(path), "x,c\n1,a\n2,b\n");
    }

    void badUsageIsTwoAndBadDataIsOne()
    {
        const Scratch scratch;
        const std::vector<std::tuple<std::vector<std::string>, int, std::string>> cases{
            {{"trian"}, 2, "Did you mean \"train\"?"},
            {{"train"}, 2, "DATA"},
            {{"train", "sample:iris", "--lerner", "J48"}, 2, "Did you mean \"--learner\"?"},
            {{"train", "sample:iris", "--learner", "J48 -Z"}, 2, "no option \"-Z\""},
            {{"evaluate", "sample:iris", "--folds", "-3"}, 2, "from 2 up"},
            {{"evaluate", "sample:iris", "--folds", "3", "--training"}, 2, "excludes"},
            {{"train", "sample:cpu", "-l", "J48"}, 1, "cpu.arff: J48 needs a nominal class"},
            {{"train", scratch.path("absent.csv")}, 1, "absent.csv"},
            {{"describe", scratch.write("d.csv", "d,c\n3/4/2021,a\n")},
             1,
             "Read the day first with --date-order day-first"}};
        for (const auto &[words, status, message] : cases) {
            const Ran ran = cli(words);
            QCOMPARE(ran.status, status);
            VERIFY_MENTIONS(ran.err, message);
            QVERIFY(ran.out.empty());
        }
    }

    void everyCommandHasAnExample()
    {
        for (const std::string command : {"describe", "train", "evaluate", "predict", "learners"})
            VERIFY_MENTIONS(cli({command, "--help"}).out, "Example:\n  coppice-cli " + command);
    }

    void theManualListsEveryLearnerAndOption()
    {
        const std::string guide = readFile(COPPICE_SOURCE_DIR "/resources/docs/learners.md");
        const std::string page = readFile(COPPICE_SOURCE_DIR "/resources/docs/learner-reference.md");
        COMPARE_TEXT(page, cli({"reference"}).out);
        QCOMPARE(cli({"learners", "--json"}).json()["learners"].toArray().size(), std::ssize(allLearners()));
        for (const Learner *learner : allLearners()) {
            VERIFY_MENTIONS(guide, learner->name());
            for (const Option &option : learner->declaration.options)
                VERIFY_MENTIONS(page, "--" + option.name);
        }
    }

    void wordsAreQuotedForTheShell()
    {
        COMPARE_TEXT(shellLine(std::vector<std::string>{"a.csv", "it's $x", ""}), R"(a.csv 'it'\''s $x' '')");
    }
};

COPPICE_TEST(CommandLineTest)

} // namespace coppice::testing

#include "command_line_test.moc"
