#include "core/classroom/fold_steps.h"

#include "core/classroom/term_narration.h"
#include "core/evaluation/fold_dealer.h"
#include "core/export/scores_text.h"
#include "core/model/wording.h"
#include "core/support/text.h"

#include <fmt/format.h>

#include <algorithm>
#include <memory>
#include <optional>

namespace coppice {
namespace {

std::string rowNumbers(RowSpan rows)
{
    constexpr std::size_t mostListed = 20;
    std::string text;
    for (const WeightedRow &row : rows.first(std::min(rows.size(), mostListed)))
        text += fmt::format("{}{}", text.empty() ? "" : " ", row.row + 1);
    return rows.size() > mostListed ? text + " …" : text;
}

} // namespace

Recording recordFolds(const LearnerSpec &spec, const Dataset &data, const CrossValidation &plan,
                      const Task &task)
{
    if (!data.schema().hasNominalClass() || !spec.filters().empty())
        throw Error("The folds can be stepped through for a nominal class, and without filters.");
    Recording recording{spec,
                        {data, allRows(data)},
                        std::make_shared<const Model>(spec.train(data, task.silent())),
                        {ScopeOpened{Phase::Testing, allRows(data)}}};
    Selection shuffled = allRows(data);
    JavaRandom random(plan.dealing.seed);
    shuffle(shuffled, random);
    recording.steps.emplace_back(Remarked{
        .why = fmt::format(
            "The rows are shuffled, with the seed {}, so that their order in the file cannot matter.",
            plan.dealing.seed),
        .table = {{"the rows, shuffled"}, {rowNumbers(shuffled)}},
        .title = "Shuffle"});

    FoldDealer dealer(data, plan);
    Remarked deal{.why = fmt::format("They are grouped by class and dealt round like cards, so each of the "
                                     "{} folds gets its share of each class.",
                                     plan.folds),
                  .table = {{"fold", "rows", "classes"}},
                  .title = "Deal"};
    std::vector<Step> tests;
    std::vector<TextRow> scores{{"fold", "right"}};
    Scores total(data.schema().classCount());
    for (std::size_t number = 1; number <= dealer.foldsInRound(); ++number) {
        const Fold fold = dealer.next();
        deal.table.push_back({std::to_string(number), rowNumbers(fold.test),
                              classesText(fitPredictor(data, labelledRows(data, fold.test)), data.schema())});
        const Model model = spec.train(data, fold.training, task.silent());
        const Scores own = testOnRows(model, data, fold.test, task.silent()).scores;
        total.add(own);
        scores.push_back({std::to_string(number), coverageText({own.correct(), own.total()})});
        tests.emplace_back(Remarked{
            fmt::format("{} learns from the other {}, and has never seen these. It gets {} of them right.",
                        spec.learner().name(), counted(fold.training.size(), "row"), scores.back().back()),
            scores, fold.test, model.body(), fmt::format("Fold {} of {}", number, plan.folds)});
    }
    recording.steps.emplace_back(std::move(deal));
    recording.steps.insert(recording.steps.end(), tests.begin(), tests.end());
    scores.push_back({"all", coverageText({total.correct(), total.total()})});
    recording.steps.emplace_back(
        Remarked{.why = fmt::format("Each row has been tested once, by a model that had not seen it. {} were "
                                    "right: an accuracy of {}.",
                                    scores.back().back(), percentText(total.accuracy())),
                 .table = scores,
                 .title = "The estimate"});
    recording.steps.emplace_back(ScopeClosed());
    return recording;
}

} // namespace coppice
