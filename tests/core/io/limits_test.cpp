#include "core/handwork/handwork.h"
#include "core/io/files.h"
#include "core/io/predictions.h"
#include "core/io/stored/json_fields.h"
#include "fuzz/parts.h"
#include "fuzz/seeds.h"
#include "support/command_line.h"
#include "support/tables.h"

#include <QDir>
#include <QProcess>

#include <sys/resource.h>
#include <sys/stat.h>

#include <fstream>

namespace coppice::testing {

class LimitsTest : public QObject {
    Q_OBJECT

#ifdef COPPICE_SANITIZED
    static constexpr bool canCapMemory = false; // A sanitizer reserves terabytes of addresses.
#else
    static constexpr bool canCapMemory = true;
#endif

    /// The real program, after a line of shell. If a signal ends it, the status is -1.
    static Ran cliAfter(const QString &shell, const std::vector<std::string> &arguments)
    {
        QStringList words{"-c", shell + " && exec \"$0\" \"$@\"", COPPICE_CLI};
        for (const std::string &argument : arguments)
            words << QString::fromStdString(argument);
        QProcess program;
        program.start("bash", words);
        program.waitForFinished(-1);
        return {program.exitStatus() == QProcess::NormalExit ? program.exitCode() : -1,
                program.readAllStandardOutput().toStdString(), program.readAllStandardError().toStdString()};
    }

    /// With a gigabyte, and far more time than it needs, but less than it would take to believe the file.
    static Ran cappedCli(std::vector<std::string> arguments)
    {
        arguments.insert(arguments.end(), {"--threads", "1"});
        return cliAfter(canCapMemory ? "ulimit -t 60 -v 1000000" : "ulimit -t 240", arguments);
    }

    static std::string refusalOf(const Ran &ran)
    {
        return ran.status == 1 ? ran.err : "status " + std::to_string(ran.status);
    }

    static std::string refusalOf(const std::string &name, std::string_view contents)
    {
        const Scratch scratch;
        return refusalOf(cappedCli({"train", scratch.write(name, contents), "-l", "ZeroR"}));
    }

    static std::string repeated(const char *text, qsizetype times)
    {
        return QByteArray(text).repeated(times).toStdString();
    }

    static std::string numbered(const std::string &before, std::size_t count, const char *after)
    {
        std::string text;
        for (std::size_t number = 0; number < count; ++number)
            text.append(before).append(std::to_string(number)).append(after);
        return text;
    }

    static std::string sparseHeader() { return numbered("@attribute a", 100'000, " numeric\n") + "@data\n"; }

    /// A whole workbook, but for these entries.
    static std::string workbookWith(const std::map<std::string, std::string> &changed)
    {
        const std::string seed = fuzzing::filesIn("tests/fuzz/seeds/xlsx").at(0);
        const auto parts = fuzzing::partsOf(seed, fuzzing::workbookEntries.size());
        std::string input;
        for (std::size_t part = 0; const char *entry : fuzzing::workbookEntries) {
            input.append(changed.contains(entry) ? changed.at(entry) : parts[part])
                .append(fuzzing::partBreak);
            ++part;
        }
        input.resize(input.size() - fuzzing::partBreak.size());
        return fuzzing::zipOf(fuzzing::workbookEntries, input, true);
    }

    /// The stored project with one more chunk, of 16,384 zeros. `change` gets its place.
    static std::string projectWith(const char *kind, std::size_t itemBytes,
                                   const std::function<void(Json &, std::size_t)> &change)
    {
        const std::string input = fuzzing::inputOf(
            fuzzing::projectEntries, readFile(COPPICE_SOURCE_DIR "/tests/stored/project-1.coppice"));
        const std::string_view index = fuzzing::partsOf(input, 2).front();
        Json json = Json::parse(index);
        json["store"]["chunks"].push_back(Json::array({kind, 16'384}));
        change(json, json["store"]["chunks"].size() - 1);
        return fuzzing::zipOf(fuzzing::projectEntries, json.dump() + input.substr(index.size()) +
                                                           std::string(16'384 * itemBytes, '\0'));
    }

private slots:
    void tooManyColumnsAreRefused()
    {
        const Scratch scratch;
        const char *const refusal = "the limit of 1,000,000 columns";
        VERIFY_MENTIONS(refusalOf("t.csv", repeated("1,", limits::columns) + "1\n"), refusal);
        VERIFY_MENTIONS(refusalOf("t.arff", numbered("@attribute a", limits::columns + 1, " real\n")),
                        refusal);
        scratch.write("t.names", "a, b.\n" + numbered("a", limits::columns + 1, ": date.\n"));
        VERIFY_MENTIONS(refusalOf(cappedCli({"train", scratch.write("t.data", "1\n")})), refusal);
    }

    void tooLongACellIsRefused()
    {
        VERIFY_MENTIONS(refusalOf("t.csv", "x,c\n" + std::string(limits::bytesInCell + 1, 'a') + ",b\n"),
                        "longer than the limit of 64 MB");
    }

    void sparseRowsCountAsTheirCells()
    {
        for (const char *row : {"{}\n", "{}\r", "{}\r\n"})
            VERIFY_MENTIONS(refusalOf("t.arff", sparseHeader() + repeated(row, 100'000) + "\n"),
                            "past the limit of 2,000,000,000 cells");
        for (const std::string index : {"4000000000", "99999999999999999999999"})
            VERIFY_MENTIONS(refusalOf("t.arff", "@attribute a real\n@data\n{" + index + " 1}\n"), "line 3");
    }

    void deepJsonIsRefused()
    {
        const Scratch scratch;
        const std::string deep = R"({"format": "coppice-experiment", "version": 1, "data": )" +
                                 repeated("[", 200'000) + repeated("]", 200'000) + "}";
        const char *const refusal = "nested past the limit";
        VERIFY_MENTIONS(refusalOf(cappedCli({"experiment", scratch.write("e.experiment", deep)})), refusal);
        VERIFY_MENTIONS(refusalOf(cappedCli({"predict", scratch.write("m.json", deep), "sample:iris"})),
                        refusal);
        VERIFY_MENTIONS(refusalOf("p.coppice", fuzzing::zipOf(fuzzing::projectEntries, deep)), refusal);
        QVERIFY(parseStored("[\"\\\"" + repeated("[", 200) + "\"]").is_array());
    }

    void zipBombsAreRefused()
    {
        const char *const refusal = "would unpack to far more";
        constexpr std::size_t sizeInDirectory = 24;
        std::string boastful = workbookWith({});
        boastful.replace(boastful.find("PK\1\2") + sizeInDirectory, 4, "\xF0\xF0\xF0\xF0");
        VERIFY_MENTIONS(refusalOf("t.xlsx", boastful), refusal);
        VERIFY_MENTIONS(
            refusalOf(
                "t.xlsx",
                workbookWith(
                    {{"xl/1.xml", "<w>" + repeated("<row><c t='s'><v>0</v></c></row>", 10'000) + "</w>"},
                     {"xl/strings.xml", "<s><si><t>" + repeated("a", 1'000'000) + "</t></si></s>"}})),
            refusal);
        VERIFY_MENTIONS(
            refusalOf("t.xlsx", workbookWith({{"xl/1.xml", "<w>" + repeated(" ", 1'000'000) + "</w>"},
                                              {"xl/workbook.xml",
                                               "<w>" + repeated("<sheet id='1'/>", 50'000) + "</w>"}})),
            refusal);
    }

    void aWorkbookPastItsLimitsIsRefused()
    {
        const auto sheet = [](const std::string &rows) {
            return workbookWith({{"xl/1.xml", "<w>" + rows + "</w>"}});
        };
        VERIFY_MENTIONS(refusalOf("t.xlsx", sheet("<row r='4000000000'><c><v>1</v></c></row>")),
                        "past the limits");
        VERIFY_MENTIONS(refusalOf("t.xlsx", sheet(repeated("<row><c r='XFD'><v>1</v></c></row>", 130'000))),
                        "past the limit of 2,000,000,000 cells");
    }

    void longCodesInAWorkbookAreReadOnce()
    {
        const Scratch scratch;
        const std::string book =
            workbookWith({{"xl/strings.xml", "<s><si><t>" + repeated("_x0041_", 2'000'000) +
                                                 "_x_x0042_</t></si><si/><si/></s>"},
                          {"xl/styles.xml", "<s><numFmt numFmtId='1' formatCode='" +
                                                repeated("#", 1'000'000) + "'/><cellXfs>" +
                                                repeated("<xf numFmtId='1'/>", 50'000) + "</cellXfs></s>"}});
        QCOMPARE(cappedCli({"convert", scratch.write("t.xlsx", book), scratch.path("t.arff")}).status, 0);
        QVERIFY(readTable(scratch.path("t.arff")).data.schema()[0].name == repeated("A", 2'000'000) + "_xB");
    }

    void aProjectCannotClaimMoreCellsThanItHolds()
    {
        for (const char *place :
             {"/store/tables/0/weights", "/store/tables/0/columns/0", "/runs/0/evaluation/byRepeat"})
            VERIFY_MENTIONS(refusalOf("p.coppice", projectWith("numbers", sizeof(double),
                                                               [&](Json &json, std::size_t chunk) {
                                                                   json[Json::json_pointer(place)] =
                                                                       std::vector(130'000, chunk);
                                                               })),
                            "the wrong pieces");
        VERIFY_MENTIONS(refusalOf("p.coppice", projectWith("rowIds", sizeof(RowId),
                                                           [](Json &json, std::size_t chunk) {
                                                               json["store"]["tables"][0]["rowIds"] =
                                                                   std::vector(130'000, chunk);
                                                           })),
                        "the wrong pieces");
        VERIFY_MENTIONS(refusalOf("p.coppice", projectWith("numbers", sizeof(double),
                                                           [](Json &json, std::size_t chunk) {
                                                               json["store"]["chunks"][chunk][1] =
                                                                   4'000'000'000;
                                                           })),
                        "cut short");
    }

    void rowIdsThatAProjectHasUsedUpTakeNoMemory()
    {
        constexpr std::uint32_t used = 4'000'000'000;
        Dataset::Parts parts = sample("iris").parts();
        parts.rowIdsUsed = used;
        const Dataset data(parts);
        const SetAside aside = setAside(data);
        const auto peakKilobytes = [] {
            rusage usage{};
            getrusage(RUSAGE_SELF, &usage);
            return usage.ru_maxrss;
        };
        const long before = peakKilobytes();
        QCOMPARE(aside.sharesOf(data).check.size(), 30U);
        QVERIFY(peakKilobytes() - before < 100'000);
    }

    void runningOutOfMemoryIsAnError()
    {
        if (!canCapMemory)
            QSKIP("The memory cannot be capped under a sanitizer.");
        COMPARE_TEXT(refusalOf("t.arff", sparseHeader() + repeated("{}\n", 10'000)),
                     "coppice-cli: There is not enough memory.\n");
    }

    void everyCommandThatSavesKeepsTheOldFileOnAFullDisk()
    {
        const Scratch models;
        const std::string model = models.path("m.json");
        QCOMPARE(cli({"train", "sample:credit-g", "-o", model}).status, 0);
        const std::map<std::string, std::vector<std::string>> commands{
            {"m.json", {"train", "sample:credit-g", "-o"}},
            {"m.sql", {"export", model, "--format", "sql", "-o"}},
            {"t.arff", {"convert", "sample:credit-g"}},
            {"t.csv", {"convert", "sample:credit-g"}},
            {"t.coppice", {"convert", "sample:credit-g"}}};
        for (auto [name, arguments] : commands) {
            const Scratch scratch;
            arguments.push_back(scratch.write(name, "old"));
            VERIFY_MENTIONS(refusalOf(cliAfter("ulimit -f 1", arguments)),
                            "Cannot save " + scratch.path(name));
            COMPARE_TEXT(readFile(scratch.path(name)), "old");
            QCOMPARE(QDir(scratch.path("").c_str()).entryList(QDir::Files | QDir::Hidden).size(), 1);
        }
        VERIFY_MENTIONS(refusalOf(cliAfter("exec >/dev/full", {"predict", model, "sample:credit-g"})),
                        "could not be written");
    }

    void savingNeverReplacesAPipe()
    {
        const Scratch scratch;
        QCOMPARE(mkfifo(scratch.path("pipe").c_str(), 0600), 0);
        VERIFY_MENTIONS(errorOf([&] { writeFile(scratch.path("pipe"), "x"); }), "not an ordinary file");
        QVERIFY(std::filesystem::is_fifo(scratch.path("pipe")));
    }

    void aFileThatChangesWhileItIsPredictedDoesNoHarm()
    {
        constexpr qsizetype rows = 20'000; // Enough to be mapped, and read in several batches.
        const Scratch scratch;
        const Model model = learn("J48", fromCsv("x,c\n1,a\n2,a\n3,b\n4,b\n"));
        const std::string table =
            "x,c\n" + repeated(("1," + std::string(1000, 'a') + "\n").c_str(), rows) + "4,b";
        std::ptrdiff_t lines = 0;
        const auto errorAfter = [&](std::function<void(const std::string &)> change) {
            const std::string path = scratch.write("t.csv", table);
            lines = 0;
            return errorOf([&] {
                writePredictions(model, path, {}, {}, [&](std::string_view text) {
                    lines += std::ranges::count(text, '\n');
                    if (change)
                        std::exchange(change, {})(path);
                });
            });
        };
        for (const std::size_t size : {std::size_t{0}, table.size() / 2, table.size() - 1})
            VERIFY_MENTIONS(
                errorAfter([&](const std::string &path) { std::filesystem::resize_file(path, size); }),
                "t.csv was cut short while it was being read");
        COMPARE_TEXT(
            errorAfter([](const std::string &path) { std::ofstream(path, std::ios::app) << ",more"; }),
            "no error");
        QCOMPARE(lines, rows + 2);
    }
};

COPPICE_TEST(LimitsTest)

} // namespace coppice::testing

#include "limits_test.moc"
