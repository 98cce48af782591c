#include "support/tables.h"

namespace coppice::testing {

class ArffTest : public QObject {
    Q_OBJECT

    const std::string m_header = "@relation r\n@attribute size numeric\n@attribute kind {a,b}\n@data\n";

private slots:
    void caseSpacingAndCommentsDoNotMatter()
    {
        const Dataset odd = fromArff("% caf\xE9\r\n@RELATION r\r\n@ATTRIBUTE\tsize\tINTEGER "
                                     "[1,9]\r\n@Attribute 'kind'{ a ,\n \"b\" } % end\r\n"
                                     "@DATA\r\n1.5\ta\r\n\r\n % no\r\n 2e1 , 'b' % why\r\n?,?");
        COMPARE_TEXT(dump(odd), "size:numeric|kind:nominal\n1.5|a\n20|b\n~|~");
    }

    void quotesAndEscapes()
    {
        const Dataset data = fromArff("@attribute t string\n@attribute c {p}\n@data\n"
                                      R"('O\'Brien, 50\%',p)"
                                      "\n"
                                      R"("a\tb\\\u00e9\101",p)"
                                      "\n'?',p\n?,p\n'',p\n");
        COMPARE_TEXT(dump(data), "t:text|c:nominal\nO'Brien, 50%|p\na\tb\\éA|p\n?|p\n~|p\n|p");
    }

    void sparseRowsAndWeights()
    {
        const Dataset data =
            fromArff("@attribute d date dd.MM.yyyy\n" + m_header + "{2 b},{2.5}\n{1 4}\n{0 ?, 1 ?}\n");
        COMPARE_TEXT(dump(data), "d:date|size:numeric|kind:nominal\n1970-01-01|0|b\n1970-01-01|4|a\n~|~|a");
        QCOMPARE(data.weight(0), 2.5);
        QCOMPARE(data.weight(1), 1.0);
    }

    void dateFormats()
    {
        const auto read = [](const std::string &format, const std::string &cell) {
            return fromArff("@attribute d date " + format + "\n@data\n\"" + cell + "\"\n").cellText(0, 0);
        };
        COMPARE_TEXT(read("", "2021-04-03T10:30:05"), "2021-04-03T10:30:05");
        COMPARE_TEXT(read("yyyyMMdd", "20210403"), "2021-04-03");
        COMPARE_TEXT(read("'EEE, d MMM yy h:mm a'", "Sat, 3 Apr 21 12:30 AM"), "2021-04-03T00:30:00");
        COMPARE_TEXT(read("\"yyyy-DDD 'at' HH.SSS Z\"", "2021-093 at 10.250 +0200"),
                     "2021-04-03T08:00:00.250");
    }

    void aDeclaredTypeCanBeOverridden()
    {
        COMPARE_TEXT(dump(fromArff(m_header + "2,a\n1,b\n", {.types = {{"size", ColumnType::Nominal}}})),
                     "size:nominal|kind:nominal\n2|a\n1|b");
    }

    void faultsNameTheLineAndTheCause()
    {
        const std::map<std::string, std::string> faults{
            {m_header + "1,a\n2,zebra\n",
             "data.arff, line 6: \"zebra\" in \"kind\" is not one of the declared labels."},
            {m_header + "1\n", "line 5: the row has 1 value, but there are 2 attributes."},
            {m_header + "1,a,b\n", "line 5: the row has 3 values"},
            {m_header + "one,a\n", "line 5: \"one\" in \"size\" is not a number."},
            {m_header + "1e999,a\n", "is infinite"},
            {m_header + "1,'a\n", "line 5: a quote is opened and never closed."},
            {m_header + "1,a,{-1}\n", "line 5: only a weight"},
            {m_header + "{1 a, 0 2}\n", "position 0 is out of place"},
            {m_header + "{0 1\n", "line 5: a sparse row"},
            {m_header + "1,caf\xE9\n", "line 5: this is not text in the encoding UTF-8"},
            {"@attribute bag relational\n", "line 1: \"bag\" is a relational attribute"},
            {"@attribute a {x,y\n@data\n", "line 1: the labels of \"a\" have no closing brace"},
            {"@attribute a {x,x}\n", "the label \"x\" twice"},
            {"@attribute a real\n@attribute a real\n", "line 2: the attribute \"a\" is declared twice"},
            {"@attribute petal width real\n", "\"width\" is not a type"},
            {"@attribute d date 'yyyy ww'\n", "the letter w"},
            {"@attribute d date yyyy-MM-dd\n@data\n2021-02-30\n", "not a date in the format yyyy-MM-dd"},
            {"@attribute a real\n", "has no @data line"},
            {"a,b\n1,2\n", "line 1: @attribute or @data should come next"},
            {" \n", "data.arff is empty."}};
        for (const auto &fault : faults)
            VERIFY_MENTIONS(errorOf([&] { fromArff(fault.first); }), fault.second);
    }

    void theFirstFaultOfALargeFileIsTheOneReported()
    {
        std::string text = m_header;
        for (int row = 0; row < 200'000; ++row)
            text += row >= 90'000 && row % 10'000 == 0 ? "1,c\n" : "1,a\n";
        VERIFY_MENTIONS(errorOf([&] { fromArff(text); }), "line 90005:");
    }

    void aSparseFileTooLargeForMemoryIsRefusedAtOnce()
    {
        std::string text;
        for (int column = 0; column < 20'000; ++column)
            text += "@attribute a" + std::to_string(column) + " real\n";
        text += "@data\n";
        for (int row = 0; row < 200'000; ++row)
            text += "{}\n";
        VERIFY_MENTIONS(errorOf([&] { fromArff(text); }), "past the limit");
    }
};

COPPICE_TEST(ArffTest)

} // namespace coppice::testing

#include "arff_test.moc"
