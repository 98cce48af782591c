#include "core/export/scores_text.h"

#include "core/evaluation/curves.h"
#include "core/evaluation/statistics.h"
#include "core/model/wording.h"
#include "core/support/text.h"

#include <fmt/format.h>

#include <algorithm>
#include <optional>

namespace coppice {
namespace {

std::vector<Figure> figuresOf(const Evaluation &evaluation)
{
    const Scores &scores = evaluation.scores;
    const bool isNominal = scores.classCount() > 0;
    const auto figureOf = [&](double error) {
        return isNominal || isMissing(error) ? fixedText(error, 4) : readableText(error);
    };
    const std::string what =
        isNominal ? "between the predicted probabilities and the truth" : "between prediction and truth";
    const Figure baseline{"ZeroR", headlineText(scores.baselineHeadline(), scores),
                          isNominal ? "always the commonest class" : "always the mean",
                          "The baseline to beat, on the same rows. It ignores the attributes."};
    const Figure absolute{"Mean absolute error", figureOf(scores.meanAbsoluteError()),
                          percentText(scores.relativeAbsoluteError()) + " of ZeroR's",
                          "The mean distance " + what + "."};
    const Figure squared{"Root mean squared error", figureOf(scores.rootMeanSquaredError()),
                         percentText(scores.rootRelativeSquaredError()) + " of ZeroR's",
                         "The distance " + what + ", with large misses counting for more."};
    if (!isNominal)
        return {squared,
                baseline,
                absolute,
                {"Correlation", fixedText(scores.correlation(), 4),
                 fmt::format("over {} rows", weightText(scores.total())),
                 "Pearson's correlation between the predicted and the actual values."}};
    std::string rows =
        fmt::format("{} of {} right", weightText(scores.correct()), weightText(scores.total()));
    if (scores.unclassified() > 0)
        rows += fmt::format(", {} unclassified", weightText(scores.unclassified()));
    std::vector<Figure> figures{{"Accuracy", percentText(scores.accuracy()), rows,
                                 "The share of the test rows whose class was predicted."},
                                baseline,
                                {"Kappa", fixedText(scores.kappa(), 4), "0 is chance, 1 is perfect",
                                 "Agreement with the truth beyond what guessing would give."},
                                absolute,
                                squared};
    if (const double area = meanAreaUnderRoc(evaluation); !isMissing(area))
        figures.insert(figures.begin() + 2,
                       {"AUC", fixedText(area, 4), "0.5 is chance, 1 is perfect",
                        "The chance that a row of a class gets a higher probability for it than another row "
                        "does, averaged over the classes by their rows."});
    return figures;
}

} // namespace

std::string fixedText(double value, int decimals)
{
    return isMissing(value) ? "?" : fmt::format("{:.{}f}", value, decimals);
}

std::string headlineText(double figure, const Scores &scores)
{
    return scores.classCount() > 0 || isMissing(figure) ? percentText(figure) : readableText(figure);
}

std::string intervalText(const Evaluation &evaluation)
{
    const std::optional<Interval> interval = intervalOf(evaluation);
    if (!interval)
        return {};
    if (evaluation.scores.classCount() > 0)
        return fixedText(100 * interval->low, 1) + " to " + percentText(interval->high);
    return exactText(roundToDigits(interval->low, 4)) + " to " + exactText(roundToDigits(interval->high, 4));
}

std::vector<Figure> headlineFigures(const Evaluation &evaluation)
{
    std::vector<Figure> figures = figuresOf(evaluation);
    if (!evaluation.byRepeat.empty()) {
        const auto [lowest, highest] = std::ranges::minmax(evaluation.byRepeat);
        figures.front().detail =
            fmt::format("{} to {} over {} repeats", headlineText(lowest, evaluation.scores),
                        headlineText(highest, evaluation.scores), evaluation.byRepeat.size());
    }
    return figures;
}

std::vector<TextRow> confusionTable(const Evaluation &evaluation)
{
    const Attribute &classAttribute = evaluation.tested.schema().classAttribute();
    std::vector<TextRow> rows{{"actual \\ predicted"}};
    for (LabelIndex actual = 0; actual < evaluation.scores.classCount(); ++actual) {
        rows.front().push_back(classAttribute.label(actual));
        TextRow &row = rows.emplace_back(TextRow{classAttribute.label(actual)});
        for (LabelIndex predicted = 0; predicted < evaluation.scores.classCount(); ++predicted)
            row.push_back(weightText(evaluation.scores.confusion(actual, predicted)));
    }
    return rows;
}

std::vector<TextRow> figuresByClass(const Evaluation &evaluation, std::size_t mostClasses)
{
    const Scores &scores = evaluation.scores;
    const Attribute &classAttribute = evaluation.tested.schema().classAttribute();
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
    if (!evaluation.areasUnderRoc.empty()) {
        rows.front().emplace_back("AUC");
        for (LabelIndex label = 0; label < listed; ++label)
            rows[label + 1].push_back(fixedText(evaluation.areasUnderRoc[label], 3));
        average.push_back(fixedText(meanAreaUnderRoc(evaluation), 3));
    }
    rows.push_back(average);
    return rows;
}

std::string evaluationText(const Evaluation &evaluation)
{
    const Scores &scores = evaluation.scores;
    constexpr std::size_t widestMatrix = 100;
    std::vector<TextRow> headline;
    for (const Figure &figure : headlineFigures(evaluation))
        headline.push_back({figure.name, figure.value, figure.detail});
    if (const std::string interval = intervalText(evaluation); !interval.empty())
        headline.insert(headline.begin() + 1, {"  95 % interval", "", interval});
    std::string text = alignedTable(headline, "lrl");
    if (scores.classCount() > 0)
        text += "\n" + alignedTable(figuresByClass(evaluation, scores.classCount()), "lr");
    if (scores.classCount() > 0 && scores.classCount() <= widestMatrix)
        text += "\n" + alignedTable(confusionTable(evaluation), "lr");
    return text;
}

} // namespace coppice
