#include "core/evaluation/evaluation.h"
#include "core/io/model_file.h"
#include "core/learners/registry.h"
#include "support/tables.h"

#include <tbb/global_control.h>
#include <tbb/task_arena.h>

namespace coppice::testing {

/// What must hold for every learner, as it comes and with each of its switches on.
class CommonLearnerTest : public QObject {
    Q_OBJECT

    static LearnerSpec currentSpec()
    {
        QFETCH_GLOBAL(QString, line);
        return LearnerSpec::parse(line.toStdString());
    }

    static Dataset suitableTable(std::size_t rows, TableShape::Weights weights = TableShape::Weights::One)
    {
        const Abilities abilities = currentSpec().learner().abilities;
        return randomTable(7, {.rows = rows,
                               .numericColumns = abilities.numericAttributes ? 3U : 0U,
                               .nominalColumns = 3,
                               .classes = std::min<std::size_t>(abilities.mostClasses, 3),
                               .distinctNumbers = 300,
                               .missingShare = abilities.missingValues ? 0.05 : 0,
                               .weights = weights});
    }

    static bool isAmong(std::initializer_list<std::string_view> beginnings)
    {
        const std::string line = currentSpec().settings().briefText();
        return std::ranges::any_of(beginnings,
                                   [&](std::string_view start) { return line.starts_with(start); });
    }

    static bool areClose(const std::vector<double> &left, const std::vector<double> &right)
    {
        return std::ranges::equal(left, right, [](double a, double b) { return std::abs(a - b) < 1e-9; });
    }

private slots:
    void initTestCase_data()
    {
        QTest::addColumn<QString>("line");
        for (const Learner *learner : allLearners()) {
            if (!learner->abilities.predicts)
                continue;
            QStringList lines{quickLineOf(*learner)};
            for (const Option &option : learner->declaration.options)
                if (option.isSwitch())
                    lines << lines.first() + " -" + QString::fromStdString(option.flag);
            lines.replaceInStrings("IBk -E", "IBk -K 5 -X -E");
            for (const QString &line : lines)
                QTest::newRow(qPrintable(line)) << line;
        }
    }

    void explainsItselfAndReadsItsOwnLine()
    {
        const LearnerSpec spec = currentSpec();
        QVERIFY(spec.learner().declaration.summary.ends_with('.'));
        for (const Option &option : spec.learner().declaration.options)
            QVERIFY(!option.name.empty() && !option.label.empty() && option.help.ends_with('.'));
        COMPARE_TEXT(LearnerSpec::parse(spec.settings().text()).settings().text(), spec.settings().text());
    }

    void answersAreProbabilitiesAndSurviveSaving()
    {
        const LearnerSpec spec = currentSpec();
        QVERIFY(rc::check([&] {
            const Dataset data = arbitraryTable(spec.learner().abilities);
            const Model model = spec.train(data);
            const std::vector<double> answers = answersOf(model, data);
            RC_ASSERT(std::ranges::all_of(answers, [](double answer) { return std::isfinite(answer); }));
            if (data.schema().hasNominalClass())
                RC_ASSERT(std::abs(std::accumulate(answers.begin(), answers.end(), 0.0) - data.rowCount()) <
                          1e-6);
            const Model loaded = modelFromText(modelToText(model), "model");
            RC_ASSERT(loaded.body() == model.body());
            RC_ASSERT(answersOf(loaded, data) == answers);
        }));
    }

    void refusesATableWithoutRows()
    {
        VERIFY_MENTIONS(errorOf([] { currentSpec().train(suitableTable(0)); }), "no rows");
    }

    void learnsFromAFoldWithoutRows()
    {
        const Dataset data = suitableTable(5);
        const Model model = currentSpec().train(data, Selection());
        QVERIFY(model.ensemble() || model.size() <= 1);
        QCOMPARE(answersOf(model, data).size(), 5 * model.answerSize());
    }

    void degenerateTablesGetFiniteAnswers()
    {
        const Abilities abilities = currentSpec().learner().abilities;
        const std::size_t classes = std::min<std::size_t>(abilities.mostClasses, 2);
        for (TableShape shape :
             std::vector<TableShape>{{.rows = 1, .classes = classes},
                                     {.classes = std::min<std::size_t>(classes, 1)},
                                     {.classes = classes, .missingShare = abilities.missingValues ? 1.0 : 0},
                                     {.classes = classes, .distinctNumbers = 1, .labels = 1},
                                     {.rows = 300, .classes = classes, .labels = 1000}}) {
            shape.numericColumns = abilities.numericAttributes ? 2 : 0;
            const Dataset data = randomTable(11, shape);
            std::vector<double> answers;
            const std::string error = errorOf([&] { answers = answersOf(currentSpec().train(data), data); });
            QVERIFY2(error == "no error" || shape.missingShare == 1, error.c_str());
            QVERIFY(std::ranges::all_of(answers, [](double answer) { return std::isfinite(answer); }));
        }
    }

    void aWeightCountsAsThatManyRows()
    {
        if (isAmong({"J48 -R", "PART -R", "Covering -R", "JRip", "IREP", "Ridor", "ConjunctiveRule",
                     "DecisionTable", "REPTree", "SimpleCart", "LMT", "NBTree", "Tuned", "Windowing",
                     "Bagging", "RandomForest"}))
            QSKIP("Copies of a row can be held out apart, and a weight cannot.");
        if (isAmong({"NNge", "DataSqueezer", "CLIP4", "IBk"}))
            QSKIP("These take the rows one at a time, or count them to price a cut.");
        if (isAmong({"RandomTree", "ObliqueTree", "AdaBoostM1 -Q"}))
            QSKIP("What these draw at random depends on the number of rows.");
        const Dataset data = suitableTable(200, TableShape::Weights::Whole);
        Selection copies;
        for (const WeightedRow &row : allRows(data))
            copies.insert(copies.end(), static_cast<std::size_t>(row.weight), {row.row, 1});
        QVERIFY(areClose(answersOf(currentSpec().train(data), data),
                         answersOf(currentSpec().train(data, copies), data)));
    }

    void rowsLeftOutHaveNoInfluence()
    {
        const Dataset data = suitableTable(400);
        const Dataset front = withoutRange(data, 200, 200);
        const Model fromSelection = currentSpec().train(data, allRows(front));
        QVERIFY(areClose(answersOf(fromSelection, data), answersOf(currentSpec().train(front), data)));
    }

    void unitsDoNotMatter()
    {
        if (isAmong({"JRip"}))
            QSKIP("Its random numbers are seeded by the text of a row.");
        if (isAmong({"IBk -D"}))
            QSKIP("It asks for distances in the table's own units.");
        const Dataset data = suitableTable(300);
        for (const double scale : {0x1p-40, 0x1p900}) {
            Dataset::Parts parts = data.parts();
            for (const ColumnIndex column : data.schema().predictors()) {
                std::vector<double> cells;
                data.column(column).forEach([&](double cell) { cells.push_back(cell * scale); });
                if (!data.schema()[column].hasLabels())
                    parts.columns[column] = Column::ofCells(cells, false);
            }
            const Dataset scaled(parts);
            QVERIFY(answersOf(currentSpec().train(scaled), scaled) ==
                    answersOf(currentSpec().train(data), data));
        }
    }

    void threadsChangeNeitherModelNorStepsNorScores()
    {
        const Dataset data = suitableTable(currentSpec().learner().planGrowth &&
                                                   !isAmong({"C45Rules", "LMT", "NBTree", "Oblique", "CID3"})
                                               ? 6000
                                               : 1200,
                                           TableShape::Weights::Fractional);
        const auto runWith = [&](int threads) {
            const tbb::global_control control(tbb::global_control::max_allowed_parallelism, threads);
            return tbb::task_arena(threads).execute([&, spec = currentSpec()] {
                std::vector<Step> steps;
                const Model model =
                    spec.train(data, allRows(data), {}, [&](Step step) { steps.push_back(std::move(step)); });
                return std::tuple(modelToText(model), steps,
                                  evaluate(data, spec, model, CrossValidation{3}).scores.meanAbsoluteError());
            });
        };
        QVERIFY(runWith(1) == runWith(5));
    }

    void stopsWhenAsked()
    {
        const Dataset data = suitableTable(1000);
        const Model whole = currentSpec().train(data);
        std::stop_source stop;
        const Task task(stop.get_token(), [&](double done, const std::string &) {
            if (done > 0.3)
                stop.request_stop();
        });
        QVERIFY_THROWS_EXCEPTION(Cancelled, evaluate(data, currentSpec(), whole, CrossValidation(), task));
    }
};

COPPICE_TEST(CommonLearnerTest)

} // namespace coppice::testing

#include "common_test.moc"
