#include "core/io/files.h"
#include "support/command_line.h"
#include "support/tables.h"

namespace coppice::testing {

class OtherFormatsTest : public QObject {
    Q_OBJECT

private slots:
    void aWorkbookGivesValuesAndNotTheirLooks()
    {
        const std::string path = COPPICE_SOURCE_DIR "/tests/stored/workbook.xlsx";
        COMPARE_TEXT(dump(readTable(path).data), "bird:nominal|share:numeric|seen:date|sings:nominal\n"
                                                 "canary|0.125|2021-04-03|TRUE\n"
                                                 "Süd & <owl>|~|2020-01-31T10:30:00|FALSE\n"
                                                 "canary|3|~|TRUE");
        COMPARE_TEXT(dump(readTable(path, {.sheet = "Other"}).data), "x:numeric|c:nominal\n1|a\n2|b");
        VERIFY_MENTIONS(errorOf([&] { readTable(path, {.sheet = "Absent"}); }), "Other");
        VERIFY_MENTIONS(errorOf([&] { parseTable("cut.xlsx", readFile(path).substr(0, 2000)); }), "cut.xlsx");
    }

    void storedNumbersAndMergedCellsMeanWhatTheyShow()
    {
        COMPARE_TEXT(
            dump(readTable(COPPICE_SOURCE_DIR "/tests/stored/workbook.xlsx", {.sheet = "Mixed"}).data),
            "region:nominal|x:numeric|c:nominal\nnorth|1.234|a\nnorth|1.5|b\nsouth|2.345|a");
    }

    void aProjectsFiltersAreUsed()
    {
        const Scratch scratch;
        cli({"convert", "sample:iris", scratch.path("p.coppice"), "-f", "Discretize"});
        VERIFY_MENTIONS(cli({"train", scratch.path("p.coppice"), "-l", "Id3"}).out, "after Discretize");
        QCOMPARE(cli({"train", "sample:iris", "-f", "weka.filters.supervised.attribute.Discretize"}).status,
                 2);
    }

    void namesAndDataOpenFromEitherFile()
    {
        const Scratch scratch;
        const std::string names = scratch.write(
            "golf.names",
            "Play, Don't Play. | the classes\n\noutlook: sunny, rain.\nheat: continuous.\nid: ignore.\n");
        const std::string data = scratch.write("golf.data", "sunny, 85, 1, Don't Play\nrain, ?, 2, Play.\n");
        for (const std::string &path : {names, data}) {
            const Dataset table = readTable(path).data;
            COMPARE_TEXT(cellsOf(table, 1), "85 ~");
            COMPARE_TEXT(cellsOf(table, table.schema().classColumn), "Don't Play Play");
            QCOMPARE(table.schema().predictors(), (std::vector<ColumnIndex>{0, 1}));
        }
        scratch.write("golf.data", "sunny, 85, 1, Play\nfog, 3, 2, Play\n");
        VERIFY_MENTIONS(errorOf([&] { readTable(names); }), "golf.data, line 2");
    }

    void convertGoesBetweenAllFormats()
    {
        const Scratch scratch;
        std::string from = "sample:labor";
        for (const char *name : {"a.coppice", "b.arff", "c.tsv", "d.csv"}) {
            QCOMPARE(cli({"convert", from, scratch.path(name)}).status, 0);
            from = scratch.path(name);
        }
        COMPARE_TEXT(dump(readTable(from).data), dump(sample("labor")));
        QVERIFY(cli({"convert", from, scratch.path("e.docx")}).status != 0);
    }
};

COPPICE_TEST(OtherFormatsTest)

} // namespace coppice::testing

#include "other_formats_test.moc"
