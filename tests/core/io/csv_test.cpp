#include "support/tables.h"

#include <QStringEncoder>

namespace coppice::testing {

class CsvTest : public QObject {
    Q_OBJECT

    const std::string m_body = "Leeds,30,yes\nPorto,41.5,no\nLeeds,52,no\nPorto,19,yes\n";
    const std::string m_clean = "city,age,buys\n" + m_body;

    static std::string replaced(const std::string &text, const QString &from, const QString &to)
    {
        return QString::fromStdString(text).replace(from, to).toStdString();
    }

    /// A file with these cells in a first column, "x".
    static std::string withCells(const std::vector<std::string> &cells, char separator = ',')
    {
        std::string text = std::string("x") + separator + "c\n";
        for (const std::string &cell : cells)
            text += "\"" + cell + "\"" + separator + "k\n";
        return text;
    }

    static std::string readCells(const std::vector<std::string> &cells, char separator = ',',
                                 const ReadOptions &options = {})
    {
        const std::string text = dump(fromCsv(withCells(cells, separator), options));
        return replaced(replaced(replaced(text, "|c:nominal", ""), "|k", ""), "\n", " ").substr(2);
    }

    static std::string notesOn(const std::string &text)
    {
        std::string all;
        for (const Note &note : parseTable("data.csv", text).notes)
            all += note.text + "\n";
        return all;
    }

private slots:
    void theSameTableHoweverItWasSaved_data()
    {
        QTest::addColumn<QByteArray>("bytes");
        const auto add = [](const char *name, const std::string &text) {
            QTest::newRow(name) << QByteArray::fromStdString(text);
        };
        add("semicolons and decimal commas", replaced(replaced(m_clean, ",", ";"), ".", ","));
        add("tabs", replaced(m_clean, ",", "\t"));
        add("a sep line", "sep=:\n" + replaced(m_clean, ",", ":"));
        add("Windows", "\xEF\xBB\xBF" + replaced(m_clean, "\n", "\r\n"));
        add("old Mac", replaced(m_clean, "\n", "\r"));
        add("UTF-16", QByteArray(QStringEncoder(QStringEncoder::Utf16BE, QStringEncoder::Flag::WriteBom)(
                                     QString::fromStdString(m_clean)))
                          .toStdString());
        add("spaces", replaced(m_clean, ",", " ,\u00A0 "));
        add("all quoted", "\"" + replaced(replaced(m_clean, ",", "\", \""), "\n", "\"\n\"") + "\"");
        add("empty rows", "\n" + replaced(m_clean, "\n", "\n\n,,\n"));
        add("a title", "Sales, spring\n\n" + m_clean);
        add("a padded title", "Sales,,\nby city,,\n" + m_clean);
        add("empty columns", "," + replaced(m_clean, "\n", ",\n,") + ",,,");
        add("rows that end in a separator", "city,age,buys\n" + replaced(m_body, "\n", ",\n"));
        add("units", "city,age,buys\n,years,\n" + m_body);
        add("totals and a footnote", m_clean + "Total:,142.5,\n\nSource: a survey\n");
        add("totals without a word", m_clean + ",142.5,\n");
    }

    void theSameTableHoweverItWasSaved()
    {
        QFETCH(QByteArray, bytes);
        COMPARE_TEXT(dump(fromCsv(bytes.toStdString())),
                     "city:nominal|age:numeric|buys:nominal\n" +
                         replaced(m_body, ",", "|").substr(0, m_body.size() - 1));
    }

    void textIsKeptAsTyped()
    {
        const Dataset data = fromCsv(
            "x,c\nO'Brien,k\n5\" disk,k\n\"Big\" Joe,k\n\"a, \"\"b\"\"\",k\n\"two\r\nlines\",k\n'=1+1,k\n");
        QCOMPARE(textsOf(data.schema()[0].labels),
                 (std::vector<std::string>{"O'Brien", "5\" disk", "\"Big\" Joe", "a, \"b\"", "two\nlines",
                                           "=1+1"}));
    }

    void quotedLineBreaksDoNotConfuseTheBlocksOfALargeFile()
    {
        std::string text = "x,c\n";
        for (int row = 0; row < 60'000; ++row)
            text += "\"a\n,\"\"\nb\",5\" k\n";
        const Dataset data = fromCsv(text);
        QCOMPARE(data.rowCount(), 60'000U);
        QCOMPARE(data.schema()[0].labels.size(), 1U);
    }

    void headersAreToldFromRows()
    {
        const auto firstName = [](const std::string &text) { return fromCsv(text).schema()[0].name; };
        COMPARE_TEXT(firstName(m_body), "column 1");
        COMPARE_TEXT(firstName("a,x\nb,y\na,y\nb,x\n"), "column 1");
        COMPARE_TEXT(firstName("soil,grows\nclay,no\nloam,yes\n"), "soil");
        COMPARE_TEXT(firstName("city,2019,2020\nLeeds,4,9\nLeeds,5,3\n"), "city");
        COMPARE_TEXT(firstName("0,1,2\n4.5,9,1\n5.5,3,1\n"), "column 1");
        QCOMPARE(fromCsv("Porto,,\n" + m_body).rowCount(), 5U);
        QCOMPARE(fromCsv("x,,x,x\n1,2,3,k\n").schema().names(),
                 (std::vector<std::string>{"x", "column 2", "x (2)", "x (3)"}));
    }

    void numbers()
    {
        COMPARE_TEXT(readCells({"1,234.5", "1e-3", "+2", "−3", "(4)", "1 000", "12,34,567"}),
                     "numeric 1234.5 0.001 2 -3 -4 1000 1234567");
        COMPARE_TEXT(readCells({"1.234,5", "1,5", "1.000"}), "numeric 1234.5 1.5 1000");
        COMPARE_TEXT(readCells({"$1,200.50", "-$3"}), "numeric 1200.5 -3");
        COMPARE_TEXT(readCells({"1,234"}), "numeric 1234");
        COMPARE_TEXT(readCells({"1,234"}, ';'), "numeric 1.234");
        COMPARE_TEXT(readCells({"1,234"}, ';', {.decimalMark = DecimalMark::Point}), "numeric 1234");
        COMPARE_TEXT(readCells({"1", "", "?", "NA", "#DIV/0!", "null"}), "numeric 1 ~ ~ ~ ~ ~");
        COMPARE_TEXT(readCells({"007", "12"}), "nominal 007 12");
        COMPARE_TEXT(readCells({"ZA", "NA"}), "nominal ZA NA");
        VERIFY_MENTIONS(notesOn(withCells({"1,234"})), "\"1,234\" is read as 1234");
        VERIFY_MENTIONS(notesOn(withCells({"ZA", "NA"})), "\"NA\" in \"x\" is read as a label");
    }

    void dates()
    {
        COMPARE_TEXT(
            readCells({"2021-04-03", "2021/4/3 10:30", "3 April 2021", "Sat, Apr 3rd 2021 1:05 PM",
                       "2021-04-03T10:30:00.5+02:00"}),
            "date 2021-04-03 2021-04-03T10:30:00 2021-04-03 2021-04-03T13:05:00 2021-04-03T08:30:00.500");
        COMPARE_TEXT(readCells({"03.04.21", "25.04.21"}), "date 2021-04-03 2021-04-25");
        COMPARE_TEXT(readCells({"3/4/2021", "3/25/2021"}), "date 2021-03-04 2021-03-25");
        COMPARE_TEXT(readCells({"3/4/2021"}, ',', {.dateOrder = DateOrder::MonthFirst}), "date 2021-03-04");
        COMPARE_TEXT(readCells({"1.2.10", "1.3.11"}), "nominal 1.2.10 1.3.11");
    }

    void roles()
    {
        std::string text = ",name,town,won\n";
        for (int row = 0; row < 20; ++row)
            text += std::to_string(row) + ",person " + std::to_string(row) +
                    (row == 3 ? ",OSLO," : ",Oslo,") + std::to_string(1 - row % 2) + ".0\n";
        const Schema schema = fromCsv(text).schema();
        QCOMPARE(schema.predictors(), std::vector<ColumnIndex>{2});
        QCOMPARE(textsOf(schema.classAttribute().labels), (std::vector<std::string>{"1", "0"}));
        VERIFY_MENTIONS(notesOn(text), "differ only in letter case: \"Oslo\" and \"OSLO\"");
        QCOMPARE(fromCsv(text, {.mergeCase = {"town"}}).schema()[2].labels.size(), 1U);
        QVERIFY(!fromCsv(text, {.types = {{"won", ColumnType::Numeric}}}).schema().hasNominalClass());
        QCOMPARE(fromCsv(text, {.ignored = {"won"}}).schema().classColumn, 2U);
        VERIFY_MENTIONS(errorOf([&] { fromCsv(text, {.className = "wen"}); }), "Did you mean \"won\"?");
    }

    void faultsNameTheLineAndTheCause()
    {
        std::vector<std::string> numbers(30, "1.5");
        numbers[20] = "forty";
        const std::map<std::string, std::string> faults{
            {m_clean + "Leeds,1,200,no\n" + m_body,
             "data.csv, line 6: the row has 4 cells, but the table has 3 columns."},
            {m_clean + "Leeds,1", "line 6: the row has 2 cells"},
            {m_clean + "\"Leeds,1,no\n" + m_body + "\"x\",1,no\n",
             "line 6: a quote is opened and never closed"},
            {m_clean + m_clean, "line 6: the header is repeated"},
            {withCells(numbers), "line 22: \"forty\" in \"x\" is not a number."},
            {withCells({"1", "inf"}), "line 3: \"inf\" in \"x\" is infinite"},
            {withCells({"1.5", "2,5"}), "line 3: \"x\" mixes decimal marks"},
            {withCells({"$1", "€2"}), "mixes units"},
            {withCells({"3/4/2021"}), "could have the day or the month first"},
            {withCells({"25/4/2021", "4/25/2021"}), "mixes orders of day and month"},
            {withCells({"Z\xFCrich"}), "line 2: this is not text in the encoding UTF-8"},
            {",,\n", "data.csv is empty."}};
        for (const auto &fault : faults)
            VERIFY_MENTIONS(errorOf([&] { fromCsv(fault.first); }), fault.second);
    }

    void eachRemedyOpensTheFile()
    {
        std::vector<std::string> numbers(30, "1.5");
        numbers[20] = "forty";
        for (const std::string &text :
             {withCells(numbers), withCells({"3/4/2021"}), withCells({"1.5", "2,5"})}) {
            try {
                fromCsv(text);
                QFAIL("The file was accepted.");
            } catch (const ReadError &error) {
                QVERIFY(!error.remedies().empty());
                for (const Remedy &remedy : error.remedies()) {
                    ReadOptions options;
                    remedy.apply(options);
                    QVERIFY(fromCsv(text, options).rowCount() > 0);
                }
            }
        }
        COMPARE_TEXT(readCells({"Z\xFCrich \x80"}, ',', {.encoding = "windows-1252"}), "nominal Zürich €");
    }

    void anyBytesGiveATableOrAnError()
    {
        QVERIFY(rc::check([] {
            const auto piece = rc::gen::element<std::string>(",", ";", "\n", "\r", "\"", " ", "1", "2.5", "a",
                                                             "Total", "?", "1/2/2021", "-", "\xFF", "sep=");
            std::string text;
            for (const std::string &part : *rc::gen::container<std::vector<std::string>>(piece))
                text += part;
            const std::string outcome = errorOf([&] { RC_ASSERT(!dump(fromCsv(text)).empty()); });
            RC_ASSERT(outcome == "no error" || outcome.starts_with("data.csv"));
        }));
    }
};

COPPICE_TEST(CsvTest)

} // namespace coppice::testing

#include "csv_test.moc"
