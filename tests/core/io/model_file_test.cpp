#include "core/io/files.h"
#include "core/io/model_file.h"
#include "support/tables.h"

namespace coppice::testing {

class ModelFileTest : public QObject {
    Q_OBJECT

private slots:
    void aLargeForestComesBackWhole()
    {
        const Model forest =
            learn("RandomForest -I 12",
                  randomTable(1, {.rows = 20'000, .numericColumns = 5, .distinctNumbers = 500}));
        const std::string text = modelToText(forest);
        QVERIFY(text.find("\"members\":[\"") != std::string::npos);
        QVERIFY(modelFromText(text, "forest").body() == forest.body());
    }

    void aProjectIsNotTakenForAModel()
    {
        const Scratch folder;
        VERIFY_MENTIONS(errorOf([&] { loadModel(folder.write("work.coppice", "PK")); }), "is a project");
    }
    /// These files are never rewritten. A new format version adds its own beside them.
    void filesOfEveryVersionOpen()
    {
        for (const auto &[table, learner] : {std::pair("labor", "J48"),
                                             {"iris", "OneR"},
                                             {"cpu", "DecisionStump"},
                                             {"contact-lenses", "Id3"},
                                             {"vote", "PART"},
                                             {"segment", "Ridor"},
                                             {"weather-numeric", "NNge"},
                                             {"diagonal", "ObliqueTree"},
                                             {"weather", "NaiveBayes"},
                                             {"weather-noisy", "IBk -K 3"},
                                             {"health-plan", "ADTree"},
                                             {"two-ways", "AdaBoostM1"},
                                             {"travel-agency", "LMT"}}) {
            for (int version = 1; version <= modelFormatVersion; ++version) {
                const Model stored = loadModel(std::string(COPPICE_SOURCE_DIR "/tests/stored/model-") +
                                               std::to_string(version) + "-" + table + ".json");
                const Dataset data = sample(table);
                QVERIFY(std::ranges::equal(answersOf(stored, data), answersOf(learn(learner, data), data),
                                           [](double a, double b) { return std::abs(a - b) < 1e-9; }));
            }
        }
    }

    void filtersComeBackWithTheModel()
    {
        const Dataset data = sample("labor");
        LearnerSpec spec = LearnerSpec::parse("J48");
        spec.setFilters({FilterSpec::parse("ReplaceMissingValues"), FilterSpec::parse("GroupRareLabels"),
                         FilterSpec::parse("Discretize -R duration"), FilterSpec::parse("NominalToBinary"),
                         FilterSpec::parse("Normalize"), FilterSpec::parse("KeepBest -N 30")});
        const Model model = spec.train(data);
        QCOMPARE(answersOf(modelFromText(modelToText(model), "m.json"), data), answersOf(model, data));
        QCOMPARE(answersOf(loadModel(COPPICE_SOURCE_DIR "/tests/stored/model-1-filtered.json"), data),
                 answersOf(model, data));
    }

    void damageIsNamed()
    {
        const QString whole = QString::fromStdString(modelToText(learn("J48", sample("weather-numeric"))));
        const auto refusal = [](const QString &text) {
            return errorOf([&] { modelFromText(text.toStdString(), "m.json"); });
        };
        const auto changed = [&](const char *from, const char *to) {
            return refusal(QString(whole).replace(from, to));
        };
        COMPARE_TEXT(refusal(whole.left(whole.size() / 2)),
                     "m.json is not a whole Coppice model: it is cut short.");
        VERIFY_MENTIONS(refusal("[1]"), "JSON of some other kind");
        VERIFY_MENTIONS(changed("\"version\":", "\"version\":9"), "a newer Coppice");
        VERIFY_MENTIONS(changed("\"children\":[1,", "\"children\":[0,"), "do not fit together");
        VERIFY_MENTIONS(changed("\"labels\":[2]", "\"labels\":[3]"), "out of range");
        VERIFY_MENTIONS(changed("\"counts\":[9.0,5.0]", "\"counts\":[9.0]"), "wrong length");
        VERIFY_MENTIONS(changed("\"weight\":14.0", "\"weight\":-1"), "negative");
    }

    void anyChangedByteIsRefusedOrHarmless()
    {
        const Dataset data = sample("weather-numeric");
        const std::string whole = modelToText(learn("J48", data));
        int refused = 0;
        for (std::size_t at = 0; at < whole.size(); ++at) {
            std::string text = whole;
            text[at] = text[at] == '1' ? '7' : '1';
            refused += errorOf([&] { answersOf(modelFromText(text, "m.json"), data); }).starts_with("m.json")
                           ? 1
                           : 0;
        }
        QVERIFY(refused > static_cast<int>(whole.size()) / 2);
    }

    void textThatWasNotLearnedFromStaysBehind()
    {
        const Dataset data = fromArff("@attribute name string\n@attribute c {a,b}\n@data\nAda,a\n");
        QVERIFY(modelToText(learn("ZeroR", data)).find("Ada") == std::string::npos);
    }

    void aFailedSaveLeavesTheOldFile()
    {
        const Scratch scratch;
        const std::string path = scratch.write("m.json", "old");
        errorOf([&] {
            writeFile(path, [](const ByteSink &write) {
                write("half");
                throw Error("stopped");
            });
        });
        COMPARE_TEXT(readFile(path), "old");
        VERIFY_MENTIONS(errorOf([&] { writeFile(scratch.path("none/m.json"), "x"); }), "Cannot save");
    }
};

COPPICE_TEST(ModelFileTest)

} // namespace coppice::testing

#include "model_file_test.moc"
