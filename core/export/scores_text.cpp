#include "core/export/scores_text.h"

#include "core/model/wording.h"
#include "core/support/text.h"

#include <fmt/format.h>

namespace coppice {
namespace {

std::string fixedText(double value, int decimals)
{
    return isMissing(value) ? "?" : fmt::format("{:.{}f}", value, decimals);
}

std::string confusionText(const Scores &scores, const Attribute &classAttribute)
{
    std::vector<TextRow> rows{{"actual \\ predicted"}};
    for (LabelIndex actual = 0; actual < scores.classCount(); ++actual) {
        rows.front().push_back(classAttribute.label(actual));
        TextRow &row = rows.emplace_back(TextRow{classAttribute.label(actual)});
        for (LabelIndex predicted = 0; predicted < scores.classCount(); ++predicted)
            row.push_back(weightText(scores.confusion(actual, predicted)));
    }
    return alignedTable(rows, "lr");
}

std::vector<Figure> figuresOf(const Scores &scores)
{
    const bool isNominal = scores.classCount() > 0;
    const auto errorText = [&](double error) {
        return isNominal || isMissing(error) ? fixedText(error, 4) : readableText(error);
    };
    const std::string what =
        isNominal ? "between the predicted probabilities and the truth" : "between prediction and truth";
    const std::string baseline = " The baseline ignores the attributes, as ZeroR does.";
    const Figure absolute{"Mean absolute error", errorText(scores.meanAbsoluteError()),
                          percentText(scores.relativeAbsoluteError()) + " of the baseline's",
                          "The mean distance " + what + "." + baseline};
    const Figure squared{"Root mean squared error", errorText(scores.rootMeanSquaredError()),
                         percentText(scores.rootRelativeSquaredError()) + " of the baseline's",
                         "The distance " + what + ", with large misses counting for more." + baseline};
    if (!isNominal)
        return {squared,
                absolute,
                {"Correlation", fixedText(scores.correlation(), 4),
                 fmt::format("over {} rows", weightText(scores.total())),
                 "Pearson's correlation between the predicted and the actual values."}};
    std::string rows =
        fmt::format("{} of {} right", weightText(scores.correct()), weightText(scores.total()));
    if (scores.unclassified() > 0)
        rows += fmt::format(", {} unclassified", weightText(scores.unclassified()));
    return {{"Accuracy", percentText(scores.accuracy()), rows,
             "The share of the test rows whose class was predicted."},
            {"Kappa", fixedText(scores.kappa(), 4), "0 is chance, 1 is perfect",
             "Agreement with the truth beyond what guessing would give."},
            absolute,
            squared};
}

} // namespace

std::string percentText(double share, int decimals)
{
    return isMissing(share) ? "?" : fixedText(100 * share, decimals) + " %";
}

std::vector<Figure> headlineFigures(const Evaluation &evaluation)
{
    std::vector<Figure> figures = figuresOf(evaluation.scores);
    if (!evaluation.byRepeat.empty()) {
        const auto text = [&](double figure) {
            return evaluation.scores.classCount() > 0 ? percentText(figure) : readableText(figure);
        };
        const auto [lowest, highest] = std::ranges::minmax(evaluation.byRepeat);
        figures.front().detail =
            fmt::format("{} to {} over {} repeats", text(lowest), text(highest), evaluation.byRepeat.size());
    }
    return figures;
}

std::vector<TextRow> figuresByClass(const Scores &scores, const Attribute &classAttribute,
                                    std::size_t mostClasses)
{
    const std::size_t listed = std::min(scores.classCount(), mostClasses);
    std::vector<TextRow> rows{{"Class", "Rows", "Precision", "Recall", "F"}};
    TextRow average{"Weighted average", ""};
    for (LabelIndex label = 0; label < listed; ++label)
        rows.push_back({classAttribute.label(label), weightText(scores.actualWeight(label))});
    for (const auto figure : {&Scores::precision, &Scores::recall, &Scores::fMeasure}) {
        for (LabelIndex label = 0; label < listed; ++label)
            rows[label + 1].push_back(fixedText((scores.*figure)(label), 3));
        average.push_back(fixedText(scores.weightedAverage(figure), 3));
    }
    rows.push_back(average);
    return rows;
}

std::string evaluationText(const Evaluation &evaluation)
{
    const Scores &scores = evaluation.scores;
    const Attribute &classAttribute = evaluation.tested.schema().classAttribute();
    constexpr std::size_t widestMatrix = 100;
    std::vector<TextRow> headline;
    for (const Figure &figure : headlineFigures(evaluation))
        headline.push_back({figure.name, figure.value, figure.detail});
    std::string text = alignedTable(headline, "lrl");
    if (scores.classCount() > 0)
        text += "\n" + alignedTable(figuresByClass(scores, classAttribute, scores.classCount()), "lr");
    if (scores.classCount() > 0 && scores.classCount() <= widestMatrix)
        text += "\n" + confusionText(scores, classAttribute);
    return text;
}

} // namespace coppice
