#include "core/edits/column_edits.h"
#include "core/edits/label_edits.h"
#include "core/edits/row_edits.h"
#include "core/io/files.h"
#include "core/io/model_file.h"
#include "core/io/project_file.h"
#include "core/io/table_writer.h"
#include "support/tables.h"

#include <QDir>
#include <QScopeGuard>

#include <sys/resource.h>

#include <csignal>

namespace coppice::testing {

class SavingTest : public QObject {
    Q_OBJECT

    static Project projectWithARun(const Dataset &data)
    {
        LearnerSpec spec = LearnerSpec::parse("J48 -M 1");
        spec.setFilters({FilterSpec::parse("ReplaceMissingValues -M median")});
        const CrossValidation plan{3, {.seed = 7, .repeats = 2}};
        const auto model = std::make_shared<const Model>(spec.train(data));
        const auto evaluation = std::make_shared<const Evaluation>(evaluate(data, spec, *model, plan));
        return {
            {withoutRange(data, 0, 1), {}, spec.filters(), {{data.schema()[0].id, Comparison::IsNotMissing}}},
            {Run{
                .id = 4, .spec = spec, .plan = plan, .data = data, .model = model, .evaluation = evaluation}},
            R"({"page":"tree"})"};
    }

    /// The error of a save during which no file can grow past 2 kB.
    static std::string errorOnFullDisk(const std::function<void()> &save)
    {
        rlimit usual{};
        getrlimit(RLIMIT_FSIZE, &usual);
        const rlimit full{2048, usual.rlim_max};
        const auto handler = std::signal(SIGXFSZ, SIG_IGN);
        setrlimit(RLIMIT_FSIZE, &full);
        const QScopeGuard restore([&] {
            setrlimit(RLIMIT_FSIZE, &usual);
            std::ignore = std::signal(SIGXFSZ, handler);
        });
        return errorOf(save);
    }

private slots:
    void anyTableComesBackFromAProject()
    {
        const Scratch scratch;
        QVERIFY(rc::check([&] {
            Dataset data = arbitraryAwkwardTable();
            std::vector<PlannedLabel> plan = presentLabels(data.schema().classAttribute());
            plan.front().groups = {"wide", "narrow"};
            data = withLabels(withRowsInserted(data, 0, 2), data.schema().classColumn, plan);
            data = withRowWeights(withoutRange(data, 0, 1), std::vector<RowIndex>{0}, 0.1);
            if (data.columnCount() > 1)
                data = withColumnMoved(withColumnsIgnored(data, std::vector<ColumnIndex>{0}, true), 0, 1);
            saveProject({{data}}, scratch.path("p.coppice"));
            RC_ASSERT(everythingOf(loadProject(scratch.path("p.coppice")).table.data) == everythingOf(data));
        }));
    }

    void anyCellsComeBackFromArff()
    {
        QVERIFY(rc::check([] {
            const Dataset data = arbitraryAwkwardTable();
            RC_ASSERT(dump(fromArff(tableToText(data, TableFormat::Arff))) == dump(data));
        }));
    }

    void anyCellsComeBackFromCsvOrSavingSaysNot()
    {
        int lossless = 0;
        QVERIFY(rc::check([&] {
            const Dataset data = arbitraryAwkwardTable();
            const std::string text = tableToText(data, TableFormat::Csv);
            if (lossesIn(text, data, TableFormat::Csv).empty()) {
                RC_ASSERT(dump(fromCsv(text)) == dump(data));
                ++lossless;
            }
        }));
        QVERIFY(lossless > 0);
        QVERIFY(rc::check([] {
            const Dataset data = arbitraryTable({});
            ReadOptions asSaved;
            for (const Attribute &attribute : data.schema().attributes)
                asSaved.types[attribute.name] = attribute.type;
            RC_ASSERT(dump(fromCsv(tableToText(data, TableFormat::Csv), asSaved)) == dump(data));
        }));
    }

    void savingSaysWhatCsvCannotKeep()
    {
        const Scratch scratch;
        const Dataset data = withRowWeights(fromCsv("x,c\n1,a\n2,b\n"), std::vector<RowIndex>{0}, 2);
        QVERIFY(saveTable(data, scratch.path("t.arff")).empty());
        QCOMPARE(readTable(scratch.path("t.arff")).data.weight(0), 2.0);
        VERIFY_MENTIONS(std::string(saveTable(data, scratch.path("t.csv")).at(0)), "eight");
    }

    void runsComeBackWithTheirOwnData()
    {
        const Scratch scratch;
        const Project saved = projectWithARun(sample("labor"));
        saveProject(saved, scratch.path("p.coppice"));
        // The stored files are never rewritten. A new format version adds its own beside them.
        std::vector<std::string> paths{scratch.path("p.coppice")};
        for (int version = 1; version <= projectFormatVersion; ++version)
            paths.push_back(COPPICE_SOURCE_DIR "/tests/stored/project-" + std::to_string(version) +
                            ".coppice");
        for (const std::string &path : paths) {
            const Project project = loadProject(path);
            const Run &run = project.runs.at(0);
            COMPARE_TEXT(everythingOf(project.table.data), everythingOf(saved.table.data));
            COMPARE_TEXT(everythingOf(run.data), everythingOf(saved.runs[0].data));
            QVERIFY(project.table.filters == saved.table.filters);
            QVERIFY(project.table.rowTests == saved.table.rowTests);
            QVERIFY(run.spec.settings() == saved.runs[0].spec.settings());
            COMPARE_TEXT(describe(run.plan), describe(saved.runs[0].plan));
            COMPARE_TEXT(modelToText(*run.model), modelToText(*saved.runs[0].model));
            QCOMPARE(run.evaluation->byRepeat, saved.runs[0].evaluation->byRepeat);
            QCOMPARE(run.evaluation->scores.kappa(), saved.runs[0].evaluation->scores.kappa());
            QCOMPARE(run.evaluation->rowsIn(0, 1), saved.runs[0].evaluation->rowsIn(0, 1));
            COMPARE_TEXT(project.view, saved.view);
        }
    }

    void aDamagedProjectIsRefusedOrWhole()
    {
        const Scratch scratch;
        const Project saved = projectWithARun(sample("weather"));
        saveProject(saved, scratch.path("p.coppice"));
        const std::string whole = readFile(scratch.path("p.coppice"));
        VERIFY_MENTIONS(errorOf([&] { parseProject("p.coppice", whole.substr(0, whole.size() / 2)); }),
                        "p.coppice");
        for (std::size_t at = 0; at < whole.size(); at += 3) {
            std::string bytes = whole;
            bytes[at] = static_cast<char>(bytes[at] ^ 4);
            errorOf([&] {
                COMPARE_TEXT(everythingOf(parseProject("p.coppice", bytes).table.data),
                             everythingOf(saved.table.data));
            });
        }
    }

    void aFullDiskLeavesTheOldFileWhole()
    {
        const Scratch scratch;
        const Dataset large = randomTable(1, {.rows = 20'000, .distinctNumbers = 10'000});
        saveProject({{sample("weather")}}, scratch.path("p.coppice"));
        scratch.write("t.csv", "x,c\n1,a\n");
        VERIFY_MENTIONS(errorOnFullDisk([&] { saveProject({{large}}, scratch.path("p.coppice")); }),
                        "Cannot save");
        VERIFY_MENTIONS(errorOnFullDisk([&] { saveTable(large, scratch.path("t.csv")); }), "Cannot save");
        COMPARE_TEXT(dump(loadProject(scratch.path("p.coppice")).table.data), dump(sample("weather")));
        COMPARE_TEXT(readFile(scratch.path("t.csv")), "x,c\n1,a\n");
        QCOMPARE(QDir(QString::fromStdString(scratch.path(""))).entryList(QDir::Files | QDir::Hidden).size(),
                 2);
    }
};

COPPICE_TEST(SavingTest)

} // namespace coppice::testing

#include "saving_test.moc"
