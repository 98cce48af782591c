#include "core/data/java_random.h"
#include "core/edits/row_edits.h"
#include "core/evaluation/evaluation.h"
#include "core/io/model_file.h"
#include "support/tables.h"

namespace coppice::testing {

class FiltersTest : public QObject {
    Q_OBJECT

    static Dataset filtered(const std::string &line, const Dataset &data)
    {
        const TrainingTable table =
            fitFilters(std::array{FilterSpec::parse(line)}, {data, allRows(data)}).table;
        return tableOfRows(table.data, table.rows);
    }

    static LearnerSpec after(const std::string &filter, const std::string &learner)
    {
        LearnerSpec spec = LearnerSpec::parse(learner);
        spec.setFilters({FilterSpec::parse(filter)});
        return spec;
    }

    static Scores crossValidate(const LearnerSpec &spec, const Dataset &data)
    {
        return evaluate(data, spec, spec.train(data), CrossValidation()).scores;
    }

    static std::string labelsOf(const Dataset &data, ColumnIndex column)
    {
        std::string text;
        for (const std::string &label : textsOf(data.schema()[column].labels))
            text += label + "|";
        return text;
    }

    static Dataset noise(std::int64_t seed)
    {
        JavaRandom random(seed);
        Dataset::Parts parts = randomTable(seed, {.rows = 60,
                                                  .numericColumns = 2000,
                                                  .nominalColumns = 0,
                                                  .classes = 2,
                                                  .distinctNumbers = 100'000})
                                   .parts();
        std::vector<double> classes(60);
        for (std::size_t row = 0; row < classes.size(); ++row) {
            classes[row] = static_cast<double>(row % 2);
            std::swap(classes[row], classes[random.nextBelow(static_cast<std::uint32_t>(row) + 1)]);
        }
        parts.columns.back() = Column::ofCells(std::move(classes), true);
        return Dataset(std::move(parts));
    }

private slots:
    void mdlFindsThePublishedCutsOfIris()
    {
        const Dataset data = filtered("Discretize -M mdl", sample("iris"));
        const std::array<std::array<const char *, 2>, 4> cuts{
            {{"5.55", "6.15"}, {"2.95", "3.35"}, {"2.45", "4.75"}, {"0.8", "1.75"}}};
        for (ColumnIndex column = 0; column < cuts.size(); ++column) {
            QCOMPARE(data.schema()[column].labels.size(), 3U);
            VERIFY_MENTIONS(data.schema()[column].label(0), cuts[column][0]);
            VERIFY_MENTIONS(data.schema()[column].label(2), cuts[column][1]);
        }
    }

    void rangesOfEqualWidthOrFrequency()
    {
        const Dataset data = fromCsv("x,c\n0,a\n1,a\n2,a\n3,b\n4,b\n100,b\n");
        QCOMPARE(filtered("Discretize -B 2", data).column(0).countLabels(2),
                 (std::vector<std::size_t>{5, 1}));
        QCOMPARE(filtered("Discretize -B 2 -M equal-frequency", data).column(0).countLabels(2),
                 (std::vector<std::size_t>{3, 3}));
    }

    void valuesAreChanged()
    {
        const Dataset data = fromCsv("x,kind,c\n1,p,a\n2,p,a\n9,q,b\n?,r,b\n4,?,?\n");
        COMPARE_TEXT(cellsOf(filtered("ReplaceMissingValues", data), 0), "1 2 9 4 4");
        COMPARE_TEXT(cellsOf(filtered("ReplaceMissingValues -M median", data), 0), "1 2 9 3 4");
        COMPARE_TEXT(cellsOf(filtered("ReplaceMissingValues", data), 1), "p p q r p");
        COMPARE_TEXT(cellsOf(filtered("ReplaceMissingValues", data), 2), "a a b b ~");
        COMPARE_TEXT(cellsOf(filtered("Normalize", data), 0), "0 0.125 1 ~ 0.375");
        COMPARE_TEXT(cellsOf(filtered("GroupRareLabels -N 2", data), 1), "p p other other ~");
        COMPARE_TEXT(cellsOf(filtered("NominalToBinary", data), 2), "0 0 1 0 ~");
        QCOMPARE(filtered("KeepBest -N 2", sample("iris")).schema().predictors().size(), 2U);
        VERIFY_MENTIONS(errorOf([&] { filtered("Normalize -R y", data); }), "Normalize");
    }

    void rowsAreChanged()
    {
        const Dataset weather = sample("weather");
        const auto classes = [&](const std::string &line) {
            return filtered(line, weather).classColumn().countLabels(2);
        };
        QCOMPARE(classes("BalanceClasses -M oversample"), (std::vector<std::size_t>{9, 9}));
        QCOMPARE(classes("BalanceClasses -M undersample"), (std::vector<std::size_t>{5, 5}));
        QCOMPARE(filtered("BalanceClasses", weather).weight(0), 7.0 / 5);
        const Dataset iris = sample("iris");
        QCOMPARE(filtered("Sample -Z 20", iris).classColumn().countLabels(3),
                 (std::vector<std::size_t>{10, 10, 10}));
        QCOMPARE(filtered("RemoveDuplicates", iris).rowCount(), 147U);
        const Dataset noisy = filtered("AddNoise -P 10", iris);
        int changed = 0;
        for (RowIndex row = 0; row < iris.rowCount(); ++row)
            changed += noisy.cell(row, 4) == iris.cell(row, 4) ? 0 : 1;
        QCOMPARE(changed, 15);
    }

    void everyRowIsTestedOnceWithItsOwnClass()
    {
        const Dataset data = sample("labor");
        for (const Filter *filter : allFilters()) {
            const Scores scores = crossValidate(after(filter->declaration.name, "J48"), data);
            QCOMPARE(scores.actualWeight(0), 20.0);
            QCOMPARE(scores.actualWeight(1), 37.0);
        }
    }

    void noFilterLooksBeyondItsTrainingRows()
    {
        QVERIFY(rc::check([] {
            const Dataset data = arbitraryTable({});
            const Selection rows = allRows(data);
            const RowSpan training = RowSpan(rows).first((rows.size() + 1) / 2);
            const Dataset alone = tableOfRows(data, training);
            std::vector<std::string> lines{
                "Discretize -M mdl",        "Discretize -M equal-frequency",  "KeepBest -N 1",
                "Normalize -M standardize", "ReplaceMissingValues -M median", "BalanceClasses -M oversample"};
            for (const Filter *filter : allFilters())
                lines.push_back(filter->declaration.name);
            for (const std::string &line : lines) {
                const LearnerSpec spec = after(line, "J48 -U");
                std::string withOthers;
                std::string withoutOthers;
                RC_ASSERT(errorOf([&] { withOthers = modelToText(spec.train(data, training)); }) ==
                          errorOf([&] { withoutOthers = modelToText(spec.train(alone)); }));
                RC_ASSERT(withOthers == withoutOthers);
            }
        }));
    }

    void theBestOfPureNoiseScoresAtChance()
    {
        constexpr int seeds = 20;
        double honest = 0;
        for (int seed = 1; seed <= seeds; ++seed)
            honest += crossValidate(after("KeepBest -N 10", "J48"), noise(seed)).accuracy() / seeds;
        qInfo() << "Mean accuracy:" << honest;
        COMPARE_WITHIN(honest, 0.5, 0.05);
    }
};

COPPICE_TEST(FiltersTest)

} // namespace coppice::testing

#include "filters_test.moc"
