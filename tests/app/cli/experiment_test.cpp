#include "support/command_line.h"
#include "support/tables.h"

#include <QDir>
#include <QProcess>

namespace coppice::testing {

class ExperimentTest : public QObject {
    Q_OBJECT

    static std::string write(const Scratch &scratch, const std::string &data, const std::string &learners)
    {
        return scratch.write("a trial.experiment",
                             R"({"format": "coppice-experiment", "version": 1, "repeats": 4, "data": [)" +
                                 data + R"(], "learners": [)" + learners + "]}");
    }

private slots:
    void parallelRunsKilledAndResumedGiveTheSameTable()
    {
        const Scratch scratch;
        const std::string file =
            write(scratch, R"("sample:iris", "sample:credit-g")", R"("ZeroR", "J48", "RandomForest -I 20")");
        const Ran whole = cli({"experiment", file, "--format", "csv", "--results", scratch.path("alone")});
        QCOMPARE(whole.status, 0);
        VERIFY_MENTIONS(whole.out, "wins,,,1,,2,");

        // The commands name the program that prints them.
        const std::string commands = scratch.path("commands");
        QProcess printer;
        printer.setStandardOutputFile(commands.c_str());
        printer.start(COPPICE_CLI, {"experiment", file.c_str(), "--commands"});
        QVERIFY(printer.waitForFinished(-1));
        QProcessEnvironment environment = QProcessEnvironment::systemEnvironment();

        environment.insert("PARALLEL_HOME", QString::fromStdString(scratch.path("")));
        QProcess parallel;
        parallel.setProcessEnvironment(environment);
        parallel.setStandardInputFile(QString::fromStdString(commands));
        const QDir results(QString::fromStdString(scratch.path("a trial.results")));
        const auto stored = [&] { return QDir(results.path()).entryList(QDir::Files).size(); };
        parallel.start("parallel", {"--will-cite", "-j", "2", "--delay", "0.1"});
        QTRY_VERIFY_WITH_TIMEOUT(stored() >= 3, 60'000);
        parallel.kill();
        parallel.waitForFinished();
        QVERIFY(stored() < 24);

        parallel.start("parallel", {"--will-cite", "-j", "2"});
        QVERIFY(parallel.waitForFinished(-1));
        QCOMPARE(parallel.exitCode(), 0);
        COMPARE_TEXT(cli({"experiment", file, "--format", "csv", "--merge"}).out, whole.out);
    }

    void aFailedRunLeavesTheRest()
    {
        const Scratch scratch;
        const Ran ran = cli({"experiment", write(scratch, R"("sample:iris", "gone.csv", "sample:weather")",
                                                 R"("J48", "Id3")")});
        VERIFY_MENTIONS(ran.out + ran.err, "gone.csv");
        VERIFY_MENTIONS(ran.out + ran.err, "Id3 needs nominal");
        VERIFY_MENTIONS(ran.out, "weather");
    }

    void changedDataIsRunAgain()
    {
        const Scratch scratch;
        const std::string file = write(scratch, R"("t.csv")", R"("OneR")");
        const auto tableWith = [&](const std::string &rows) {
            std::string text = "a,class\n";
            for (int copy = 0; copy < 10; ++copy)
                text += rows;
            scratch.write("t.csv", text);
            return cli({"experiment", file}).out;
        };
        VERIFY_MENTIONS(tableWith("p,yes\nq,no\n"), "100.0");
        VERIFY_MENTIONS(tableWith("p,yes\np,no\n"), "50.0");
    }

    void aMistakeInTheFileIsNamed()
    {
        const Scratch scratch;
        VERIFY_MENTIONS(cli({"experiment", write(scratch, R"("sample:iris")", R"("J49")")}).err, "J48");
        VERIFY_MENTIONS(cli({"experiment", scratch.write("cut.experiment", "{\"format\"")}).err,
                        "cut.experiment");
    }
};

COPPICE_TEST(ExperimentTest)

} // namespace coppice::testing

#include "experiment_test.moc"
