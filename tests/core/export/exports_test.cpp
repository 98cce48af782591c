#include "core/export/code/formats.h"
#include "core/io/table_writer.h"
#include "core/learners/registry.h"
#include "core/model/tree_rules.h"
#include "support/tables.h"

#include <QProcess>

#include <cmath>
#include <set>

namespace coppice::testing {

class ExportsTest : public QObject {
    Q_OBJECT

    static void run(const QString &program, const QStringList &arguments, QString &output)
    {
        QProcess process;
        process.start(program, arguments);
        QVERIFY(process.waitForFinished(-1));
        QVERIFY2(process.exitCode() == 0, process.readAllStandardError().right(600).constData());
        output = process.readAllStandardOutput();
    }

    static QStringList predictionsBy(const std::string &file, const std::string &table)
    {
        QString output;
        run("python3",
            {"-B", COPPICE_SOURCE_DIR "/tests/core/export/run_exported.py", table.c_str(), file.c_str()},
            output);
        return output.split('\n', Qt::SkipEmptyParts);
    }

    static bool isSame(const QString &printed, double expected, const Schema &schema)
    {
        if (isMissing(expected))
            return printed == "?";
        return schema.hasNominalClass()
                   ? printed.toStdString() == schema.classAttribute().textOf(expected)
                   : std::abs(printed.toDouble() - expected) <= 1e-9 * (1 + std::abs(expected));
    }

    /// Runs the model in each form that takes it, and notes the names of those that refuse.
    static void checkAgreement(const Model &model, const Dataset &data, QStringList &refused)
    {
        const Scratch scratch;
        const std::string table = scratch.write("table.csv", tableToText(data, TableFormat::Csv));
        const std::vector<double> expected = ModelOnTable(model, data).answers(allRows(data)).predictions;
        for (const ExportKind &kind : exportKinds) {
            std::string text;
            if (errorOf([&] { text = exported(model, kind.format); }) != "no error") {
                refused << QString::fromUtf8(kind.name);
                continue;
            }
            const std::string file = scratch.write("model." + std::string(kind.suffix), text);
            // Laying out a large graph takes minutes, so Graphviz only reads it.
            if (QString output; kind.format == ExportFormat::Dot)
                run(model.size() < 300 ? "dot" : "nop", {file.c_str()}, output);
            if (kind.format == ExportFormat::Dot || kind.format == ExportFormat::Text)
                continue;
            const QStringList lines = predictionsBy(file, table);
            QCOMPARE(static_cast<std::size_t>(lines.size()), expected.size());
            for (RowIndex row = 0; row < expected.size(); ++row)
                QVERIFY2(isSame(lines[row], expected[row], data.schema()),
                         qPrintable(QString("%1 says %2 for row %3").arg(file.c_str(), lines[row]).arg(row)));
        }
    }

    static void checkEveryForm(const Model &model, const Dataset &data)
    {
        QStringList refused;
        checkAgreement(model, data, refused);
        QCOMPARE(refused, QStringList());
    }

private slots:
    void eachLearnerAgreesOnRowsWithGaps_data()
    {
        QTest::addColumn<QString>("line");
        QStringList lines{"J48 -B", "J48 -G", "CN2 -U", "NaiveBayes -D", "AdaBoostM1 -W JRip"};
        for (const Learner *learner : allLearners())
            if (learner->abilities.predicts)
                lines << quickLineOf(*learner);
        for (const QString &line : lines)
            QTest::newRow(qPrintable(line)) << line;
    }

    void eachLearnerAgreesOnRowsWithGaps()
    {
        QFETCH(QString, line);
        const LearnerSpec spec = LearnerSpec::parse(line.toStdString());
        const Abilities abilities = spec.learner().abilities;
        const std::size_t most = std::min<std::size_t>(abilities.mostClasses, 3);
        for (const std::size_t classes : std::set{most, abilities.numericClass ? 0 : most}) {
            TableShape shape{.rows = 150,
                             .numericColumns = abilities.numericAttributes ? 3U : 0U,
                             .nominalColumns = 3,
                             .classes = classes,
                             .missingShare = abilities.missingValues ? 0.05 : 0};
            const Model model = spec.train(randomTable(3, shape));
            shape.missingShare = 0.15;
            QStringList refused;
            checkAgreement(model, randomTable(4, shape), refused);
            if (!QStringList{"IBk", "NaiveBayes", "NBTree"}.contains(line))
                QVERIFY2(!refused.contains("python") && !refused.contains("c"),
                         qPrintable(refused.join(' ')));
            if (hasRules(model.body()) && !QStringList{"LMT", "NBTree", "NNge"}.contains(line))
                QCOMPARE(refused, QStringList());
        }
    }

    void filtersGoWithTheModel()
    {
        const Dataset data = sample("labor");
        for (const auto &lines :
             std::vector<std::vector<std::string>>{{"Discretize"},
                                                   {"ReplaceMissingValues", "GroupRareLabels",
                                                    "NominalToBinary", "Normalize", "KeepBest -N 30"}}) {
            LearnerSpec spec = LearnerSpec::parse("J48 -U -M 1");
            std::vector<FilterSpec> filters;
            std::ranges::transform(lines, std::back_inserter(filters), &FilterSpec::parse);
            spec.setFilters(filters);
            checkEveryForm(spec.train(data), data);
        }
    }

    void aWordAmongNumbersIsMissing()
    {
        const Scratch scratch;
        const Model model = learn("J48", sample("iris"));
        const std::string table =
            scratch.write("t.csv", "petallength,petalwidth\n5.1,NA\n5.1,#DIV/0!\n5.1,-.5\n");
        for (const auto &[format, name] : {std::pair(ExportFormat::Sql, "m.sql"),
                                           {ExportFormat::Python, "m.py"},
                                           {ExportFormat::C, "m.c"}})
            QCOMPARE(predictionsBy(scratch.write(name, exported(model, format)), table),
                     QStringList({"Iris-virginica", "Iris-virginica", "Iris-setosa"}));
    }

    void aRuleEditedByHandGoesAsEdited()
    {
        const Dataset data = sample("labor");
        const Model model = learn("PART", data);
        RuleList list = model.rules()->parts();
        std::ranges::reverse(list.rules);
        list.rules.front().terms.resize(1);
        checkEveryForm(model.edited(RuleSet(std::move(list))), data);
    }

    void namesAndLabelsStayText()
    {
        const Dataset data = fromCsv("\"a\"\"b; --\",select\n"
                                     "it's,\"x\"\"y\"\n"
                                     "*/,é\n"
                                     "<&>,\"x\"\"y\"\n"
                                     "c:\\n,é\n");
        checkEveryForm(learn("Id3", data), data);
        checkEveryForm(learn("Prism", data), data);
    }

    void aTreeOfFiveThousandLeavesAgrees()
    {
        TableShape shape{.rows = 30'000, .numericColumns = 5, .distinctNumbers = 5000};
        const Model model = learn("RandomTree", randomTable(1, shape));
        QVERIFY(std::ranges::count_if(model.tree()->nodes(), &Node::isLeaf) >= 5000);
        shape.rows = 300;
        shape.missingShare = 0.01;
        checkEveryForm(model, randomTable(2, shape));
    }
};

COPPICE_TEST(ExportsTest)

} // namespace coppice::testing

#include "exports_test.moc"
