#include "core/export/comparison_text.h"

#include "core/evaluation/curves.h"
#include "core/export/scores_text.h"
#include "core/model/wording.h"

#include <fmt/format.h>

#include <utility>

namespace coppice {

std::string titleOf(const LearnerSpec &spec)
{
    std::string title = spec.settings().briefText();
    for (const FilterSpec &filter : spec.filters())
        title += " + " + filter.settings().briefText();
    return title;
}

std::vector<TextRow> comparisonTable(std::span<const Contender> contenders, const Schema &schema)
{
    const bool isNominal = schema.hasNominalClass();
    std::vector<TextRow> table{{"Learner", isNominal ? "Accuracy" : "RMSE", "95 % interval",
                                isNominal ? "AUC" : "Correlation", "Size", "Seconds", "Against the best"}};
    for (const Contender &contender : contenders) {
        table.push_back(
            {contender.model ? titleOf(*contender.model, titleOf(contender.spec)) : titleOf(contender.spec)});
        table.back().resize(table.front().size());
        table.back().back() = contender.failure;
    }
    for (bool isBest = true; const Standing &standing : standingsOf(contenders)) {
        const Contender &own = contenders[standing.contender];
        const Evaluation &evaluation = *own.evaluation;
        const std::string chance =
            standing.test.chance < 0.001 ? "p < 0.001" : fmt::format("p = {:.2g}", standing.test.chance);
        table[standing.contender + 1] = {
            table[standing.contender + 1].front(),
            headlineText(evaluation.scores.headline(), evaluation.scores),
            intervalText(evaluation),
            fixedText(isNominal ? meanAreaUnderRoc(evaluation) : evaluation.scores.correlation(), 3),
            std::to_string(own.model->size()),
            fixedText(own.seconds, 2),
            std::exchange(isBest, false)
                ? "the best"
                : std::string(standing.isWorse() ? "worse, " : "no clear gap, ") + chance};
    }
    return table;
}

} // namespace coppice
