#include "core/io/model_input.h"
#include "core/io/predictions.h"
#include "support/tables.h"

namespace coppice::testing {

class PredictionsTest : public QObject {
    Q_OBJECT

    std::string predicted(const Model &model, const std::string &text, const PredictionColumns &columns = {})
    {
        std::string out;
        m_notes = writePredictions(model, m_scratch.write("new.csv", text), {}, columns,
                                   [&](std::string_view piece) { out += piece; });
        return out;
    }

    Scratch m_scratch;
    std::vector<Note> m_notes;
    const Model m_weather = learn("J48", sample("weather-numeric"));

private slots:
    void aFileThatIsMappedGivesTheSameLines()
    {
        const Scratch scratch;
        const Model model = learn("J48", sample("iris"));
        // It ends with its last page, and without a line end.
        std::string text = "\xEF\xBB\xBFpetallength,petalwidth,remark\n";
        std::size_t rows = 0;
        for (; text.size() < (17 << 20) - 2000; ++rows)
            text += "1,0.2," + std::string(1000, 'x') + "\n";
        (text += "6,2,").resize(17 << 20, 'x');
        std::string lines;
        writePredictions(model, scratch.write("t.csv", text), {}, {},
                         [&](std::string_view piece) { lines += piece; });
        QCOMPARE(static_cast<std::size_t>(QByteArray::fromStdString(lines).count("\nIris-setosa,1,0,0")),
                 rows);
        QVERIFY(QByteArray::fromStdString(lines).trimmed().split('\n').last().startsWith("Iris-virginica"));
    }
    void columnsAreMatchedByNameAndLabelsByText()
    {
        COMPARE_TEXT(predicted(m_weather,
                               "id;windy;humidity;outlook\n007;TRUE;70,5;sunny\n\"a,b\";TRUE;90;rainy\n",
                               {true, {"id"}}),
                     "predicted,p(yes),p(no),explanation,id\n"
                     "yes,1,0,\"outlook = sunny; humidity <= 75\",007\n"
                     "no,0,1,\"outlook = rainy; windy = TRUE\",\"a,b\"\n");
    }

    void unseenLabelsAndBareSeparatorsAreMissing()
    {
        const QStringList lines =
            QString::fromStdString(predicted(m_weather, "outlook,humidity,windy\nfoggy,,\n,,\n")).split('\n');
        QCOMPARE(lines.size(), 4);
        QCOMPARE(lines[1], lines[2]);
        VERIFY_MENTIONS(m_notes.at(0).text, "\"foggy\"");
    }

    void aColumnIsReadAsTheModelKnowsIt()
    {
        const Model model = learn("OneR", fromCsv("grade,c\n1,pass\nA,fail\nB,fail\n"));
        COMPARE_TEXT(predicted(model, "grade\n1\n"), "predicted,p(pass),p(fail)\npass,1,0\n");
        VERIFY_MENTIONS(errorOf([&] { predicted(m_weather, "outlook,humidity,windy\nsunny,high,TRUE\n"); }),
                        "line 2: \"high\" in \"humidity\" is not a number");
    }

    void onlyColumnsThatTheModelUsesMustBeThere()
    {
        VERIFY_MENTIONS(errorOf([&] { predicted(m_weather, "outlook,windy\nsunny,TRUE\n"); }),
                        "new.csv has no column \"humidity\"");
        const std::string noClass = m_scratch.write("test.csv", "outlook,humidity,windy\nsunny,70,TRUE\n");
        VERIFY_MENTIONS(errorOf([&] { readTestTable(noClass, m_weather); }), "no column \"play\"");
    }

    void aClassOfWholeNumbersMatchesHoweverItIsWritten()
    {
        const Model model = learn("OneR -B 1", fromCsv("x,won\n1.5,0.0\n2.5,1.0\n"));
        COMPARE_TEXT(
            readTestTable(m_scratch.write("test.csv", "x,won\n2.5,1.0\n"), model).data.cellText(0, 1), "1");
    }

    void aLargeFileKeepsItsOrder()
    {
        const Model model = learn("OneR -B 1", fromCsv("x,c\n0.5,a\n1.5,b\n"));
        std::string text = "x,padding\n";
        std::string expected = "predicted,p(a),p(b)\n";
        for (int row = 0; row < 100'000; ++row) {
            text += (row % 7 == 0 ? "0," : "2,") + std::string(100, 'p') + "\n";
            expected += row % 7 == 0 ? "a,1,0\n" : "b,0,1\n";
        }
        QVERIFY(predicted(model, text) == expected);
    }
};

COPPICE_TEST(PredictionsTest)

} // namespace coppice::testing

#include "predictions_test.moc"
