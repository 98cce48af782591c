#include "core/io/files.h"
#include "core/io/model_file.h"
#include "core/io/project_file.h"
#include "core/io/stored/json_fields.h"
#include "fuzz/parts.h"
#include "support/tables.h"

namespace coppice::testing {

/// Files that are well formed, and would crash whatever used them.
class StoredNonsenseTest : public QObject {
    Q_OBJECT

    using Changes = std::map<std::string, Json>;

    static std::string storedFile(const std::string &name)
    {
        return readFile(COPPICE_SOURCE_DIR "/tests/stored/" + name);
    }

    /// The changes are by JSON pointer.
    static std::string changed(std::string_view text, const Changes &changes)
    {
        Json json = Json::parse(text);
        for (const auto &[place, value] : changes)
            json[Json::json_pointer(place)] = value;
        return json.dump();
    }

    static std::string errorOfModel(const std::string &table, const Changes &changes)
    {
        return errorOf(
            [&] { modelFromText(changed(storedFile("model-1-" + table + ".json"), changes), "m"); });
    }

    static Project projectWith(const char *name, const Changes &changes)
    {
        const std::string input = fuzzing::inputOf(fuzzing::projectEntries, storedFile(name));
        const std::string_view index = fuzzing::partsOf(input, 2).front();
        return parseProject("p", fuzzing::zipOf(fuzzing::projectEntries,
                                                changed(index, changes) + input.substr(index.size())));
    }

    static std::string errorOfProject(const Changes &changes)
    {
        return errorOf([&] { projectWith("project-1.coppice", changes); });
    }

    static std::string errorOfEvaluation(const std::function<void(Evaluation &)> &change)
    {
        const Scratch scratch;
        Project project = projectWith("project-1.coppice", {});
        const auto evaluation = std::make_shared<Evaluation>(*project.runs.at(0).evaluation);
        change(*evaluation);
        project.runs[0].evaluation = evaluation;
        saveProject(project, scratch.path("p.coppice"));
        return errorOf([&] { loadProject(scratch.path("p.coppice")); });
    }

private slots:
    void wholeNumbersAreCheckedBeforeTheyAreConverted()
    {
        VERIFY_MENTIONS(
            errorOfModel("weather", {{"/schema/columns/0/hierarchy", Json::parse(R"([[1e99, ["a"]]])")}}),
            "out of range");
        VERIFY_MENTIONS(errorOfProject({{"/runs/0/plan/seed", 1e99}}), "a seed is not a whole number");
        for (const Json &label : {Json(1e99), Json(2U)})
            VERIFY_MENTIONS(errorOfProject({{"/runs/0/evaluation/scores/classes/0/predictedAs/0/0", label}}),
                            "out of range");
    }

    void aTestsAnswersMustBeAnswers()
    {
        COMPARE_TEXT(errorOfEvaluation([](Evaluation &tested) { tested.rows[0].predicted = missingValue; }),
                     "no error");
        for (const double wrong : {-2.0, 1.5, 2.0, 1e200}) {
            VERIFY_MENTIONS(errorOfEvaluation([&](Evaluation &tested) { tested.rows[0].predicted = wrong; }),
                            "a prediction is no class");
            VERIFY_MENTIONS(errorOfEvaluation([&](Evaluation &tested) {
                                tested.probabilities.assign(2 * tested.rows.size(), wrong);
                            }),
                            "probabilities");
        }
    }

    void aSplitsBranchesTestTheSameColumns()
    {
        VERIFY_MENTIONS(errorOfModel("diagonal", {{"/tree/nodes/0/branches/0/plane/terms/1/column", 0U}}),
                        "test different columns");
    }

    void labelsThatAModelDropsCannotBeTested()
    {
        VERIFY_MENTIONS(errorOfModel("associations", {{"/schema/columns/0/ignored", true}}),
                        "not learned from");
        VERIFY_MENTIONS(errorOfModel("associations", {{"/schema/columns/0/type", "text"}}),
                        "not learned from");
    }

    void aFilterMakesEachColumnOnce()
    {
        const Json twice =
            Json::parse(R"([{"source": 0, "indicated": 0}, {"source": 0, "indicated": 0}, {"source": 4}])");
        VERIFY_MENTIONS(
            errorOfModel("weather", {{"/filters/0", {{"spec", "NominalToBinary"}, {"columns", twice}}}}),
            "the same column twice");
    }
};

COPPICE_TEST(StoredNonsenseTest)

} // namespace coppice::testing

#include "stored_nonsense_test.moc"
