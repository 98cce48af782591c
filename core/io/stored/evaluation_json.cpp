#include "core/io/stored/evaluation_json.h"

#include "core/io/stored/schema_json.h"
#include "core/support/overloaded.h"

#include <charconv>

namespace coppice {
namespace {

Json dealingToJson(const char *way, const Dealing &dealing)
{
    return {{"way", way}, {"seed", dealing.seed}, {"repeats", dealing.repeats}, {"groupBy", dealing.groupBy}};
}

Dealing dealingFromJson(const Json &json)
{
    require(json.at("seed").is_number_integer(), "a seed is not a whole number");
    return {json.at("seed"), indexIn(json.at("repeats")), json.at("groupBy")};
}

/// Calls `visit(name, sum)` for each sum that needs more range than JSON's numbers have, and is stored as
/// text.
template <class Sums, class Visit>
void forEachWideSum(Sums &sums, Visit visit)
{
    visit("absolute", sums.errors.absolute);
    visit("squared", sums.errors.squared);
    visit("baselineAbsolute", sums.baselineErrors.absolute);
    visit("baselineSquared", sums.baselineErrors.squared);
    visit("weight", sums.moments.weight);
    visit("meanActual", sums.moments.meanActual);
    visit("meanPredicted", sums.moments.meanPredicted);
    visit("actualSquares", sums.moments.actualSquares);
    visit("predictedSquares", sums.moments.predictedSquares);
    visit("products", sums.moments.products);
}

Json scoresToJson(const Scores::Sums &sums)
{
    Json json{{"classified", sums.classified},
              {"unclassified", sums.unclassified},
              {"baselineCorrect", sums.baselineCorrect},
              {"classes", Json::array()}};
    for (const Scores::ClassTotals &totals : sums.classes)
        json["classes"].push_back({{"actual", totals.actual},
                                   {"predicted", totals.predicted},
                                   {"predictedAs", totals.predictedAs}});
    forEachWideSum(sums, [&](const char *name, long double sum) {
        std::array<char, 64> text{};
        json[name] = std::string(text.data(), std::to_chars(text.data(), text.data() + text.size(), sum).ptr);
    });
    return json;
}

Scores scoresFromJson(const Json &json)
{
    Scores::Sums sums{.classified = weightIn(json.at("classified")),
                      .unclassified = weightIn(json.at("unclassified")),
                      .baselineCorrect = json.value("baselineCorrect", Json()).is_null()
                                             ? missingValue
                                             : weightIn(json.at("baselineCorrect"))};
    const Json::array_t &classes = listIn(json.at("classes"));
    for (const Json &totals : classes) {
        sums.classes.push_back({weightIn(totals.at("actual")), weightIn(totals.at("predicted"))});
        for (const Json &cell : listIn(totals.at("predictedAs")))
            sums.classes.back().predictedAs[indexIn(cell.at(0), classes.size())] = weightIn(cell.at(1));
    }
    forEachWideSum(sums, [&](const char *name, long double &sum) {
        const auto &text = json.at(name).get_ref<const std::string &>();
        require(std::from_chars(text.data(), text.data() + text.size(), sum).ec == std::errc(),
                "a score is not a number");
    });
    return Scores(std::move(sums));
}

} // namespace

Json planToJson(const TestPlan &plan, TableStoreWriter &tables)
{
    const auto with = [](Json json, const char *key, auto value) {
        json[key] = value;
        return json;
    };
    return std::visit(
        Overloaded{
            [&](const CrossValidation &cv) {
                return with(dealingToJson("folds", cv.dealing), "folds", cv.folds);
            },
            [](const LeaveOneOut &each) { return dealingToJson("leaveOneOut", each.dealing); },
            [&](const PercentageSplit &split) {
                return with(dealingToJson("split", split.dealing), "percent", split.trainingPercent);
            },
            [](const InTimeOrder &time) {
                return Json{{"way", "time"},
                            {"column", time.column},
                            {"percent", time.trainingPercent},
                            {"folds", time.folds}};
            },
            [](const OnTrainingRows &) { return Json{{"way", "training"}}; },
            [&](const OnTestTable &test) {
                return Json{{"way", "table"},
                            {"table", test.table.columnCount() > 0 ? tables.add(test.table) : Json()}};
            },
        },
        plan);
}

TestPlan planFromJson(const Json &json, const TableStoreReader &tables)
{
    const Json &way = json.at("way");
    if (way == "folds")
        return CrossValidation{indexIn(json.at("folds")), dealingFromJson(json)};
    if (way == "leaveOneOut")
        return LeaveOneOut{dealingFromJson(json)};
    if (way == "split")
        return PercentageSplit{numberIn(json.at("percent")), dealingFromJson(json)};
    if (way == "time")
        return InTimeOrder{json.at("column"), numberIn(json.at("percent")), indexIn(json.at("folds"))};
    if (way == "table")
        return json.at("table").is_null() ? OnTestTable() : OnTestTable{tables.table(json.at("table"))};
    require(way == "training", "a model was tested in a way that is not known");
    return OnTrainingRows();
}

Json evaluationToJson(const Evaluation &evaluation, TableStoreWriter &tables)
{
    std::vector<RowIndex> rows(evaluation.rows.size());
    std::vector<double> predictions(rows.size());
    std::ranges::transform(evaluation.rows, rows.begin(), &TestedRow::row);
    std::ranges::transform(evaluation.rows, predictions.begin(), &TestedRow::predicted);
    std::vector<double> folds;
    for (const auto &[figure, trained, tested] : evaluation.byFold)
        folds.insert(folds.end(), {figure, trained, tested});
    return {{"byFold", tables.add(ChunkedArray<double>(std::move(folds)))},
            {"probabilities", tables.add(ChunkedArray<double>(evaluation.probabilities))},
            {"areasUnderRoc", tables.add(ChunkedArray<double>(evaluation.areasUnderRoc))},
            {"scores", scoresToJson(evaluation.scores.sums())},
            {"tested", tables.add(evaluation.tested)},
            {"rows", tables.add(ChunkedArray<RowIndex>(std::move(rows)))},
            {"predictions", tables.add(ChunkedArray<double>(std::move(predictions)))},
            {"byRepeat", tables.add(ChunkedArray<double>(evaluation.byRepeat))}};
}

Evaluation evaluationFromJson(const Json &json, TableStoreReader &tables)
{
    Evaluation evaluation{scoresFromJson(json.at("scores")), tables.table(json.at("tested"))};
    require(evaluation.scores.classCount() == evaluation.tested.schema().classCount(),
            "scores do not fit their table");
    const ChunkedArray<RowIndex> rows = tables.takeIndices(json.at("rows"));
    const ChunkedArray<double> predictions = tables.takeNumbers(json.at("predictions"));
    require(rows.size() == predictions.size(), "predictions do not match their rows");
    for (std::size_t i = 0; i < rows.size(); ++i) {
        require(rows[i] < evaluation.tested.rowCount(), "a test row is not in its table");
        require(canBeCellOf(evaluation.tested.schema().classAttribute(), predictions[i]),
                "a prediction is no class");
        evaluation.rows.push_back({rows[i], predictions[i]});
    }
    const auto numbersAt = [&](const char *key) {
        std::vector<double> numbers;
        if (json.contains(key))
            tables.takeNumbers(json.at(key)).forEach([&](double number) { numbers.push_back(number); });
        return numbers;
    };
    evaluation.byRepeat = numbersAt("byRepeat");
    evaluation.probabilities = numbersAt("probabilities");
    evaluation.areasUnderRoc = numbersAt("areasUnderRoc");
    const std::size_t classes = evaluation.scores.classCount();
    require(
        (evaluation.probabilities.empty() || evaluation.probabilities.size() == rows.size() * classes) &&
            std::ranges::all_of(evaluation.probabilities,
                                [](double share) { return share >= 0 && share <= 1 + weightTolerance; }) &&
            (evaluation.areasUnderRoc.empty() || evaluation.areasUnderRoc.size() == classes),
        "probabilities do not match their rows");
    const std::vector<double> folds = numbersAt("byFold");
    for (std::size_t fold = 0; fold + 2 < folds.size(); fold += 3)
        evaluation.byFold.push_back({folds[fold], folds[fold + 1], folds[fold + 2]});
    return evaluation;
}

} // namespace coppice
