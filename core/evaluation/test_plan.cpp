#include "core/evaluation/test_plan.h"

#include "core/support/errors.h"
#include "core/support/overloaded.h"
#include "core/support/text.h"

#include <fmt/format.h>

namespace coppice {

std::string describe(const TestPlan &plan)
{
    return std::visit(Overloaded{
                          [](const CrossValidation &cv) {
                              return fmt::format("{}-fold cross-validation, seed {}", cv.folds, cv.seed);
                          },
                          [](const LeaveOneOut &) { return std::string("Leave-one-out cross-validation"); },
                          [](const PercentageSplit &split) {
                              return fmt::format("Trained on {} % and tested on the rest, seed {}",
                                                 split.trainingPercent, split.seed);
                          },
                          [](const OnTrainingRows &) {
                              return std::string("Tested on its own training rows, which flatters it");
                          },
                          [](const OnTestTable &test) { return "Tested on " + test.table.name(); },
                      },
                      plan);
}

std::string briefly(const TestPlan &plan)
{
    return std::visit(
        Overloaded{
            [](const CrossValidation &cv) { return counted(cv.folds, "fold"); },
            [](const LeaveOneOut &) { return std::string("leave-one-out"); },
            [](const PercentageSplit &split) { return fmt::format("{} % split", split.trainingPercent); },
            [](const OnTrainingRows &) { return std::string("training score"); },
            [](const OnTestTable &) { return std::string("test file"); },
        },
        plan);
}

FoldDealer::FoldDealer(const Dataset &data, const TestPlan &plan) : m_rows(allRows(data))
{
    std::visit(Overloaded{
                   [&](const CrossValidation &cv) { prepareCrossValidation(data, cv); },
                   [&](const LeaveOneOut &each) {
                       prepareCrossValidation(data, {std::max<std::size_t>(m_rows.size(), 2), each.seed});
                   },
                   [&](const PercentageSplit &split) { prepareSplit(split); },
                   [](const auto &) {},
               },
               plan);
}

void FoldDealer::prepareCrossValidation(const Dataset &data, const CrossValidation &plan)
{
    if (plan.folds < 2)
        throw UsageError("Cross-validation needs at least 2 folds.");
    if (plan.folds > m_rows.size())
        throw Error(fmt::format("{} folds need as many rows, and the table has {}. Use fewer folds, or test "
                                "on the training rows.",
                                plan.folds, counted(m_rows.size(), "row")));
    m_random = JavaRandom(plan.seed);
    shuffle(m_rows, m_random);
    stratify(data, m_rows, plan.folds);
    m_foldCount = plan.folds;
}

void FoldDealer::prepareSplit(const PercentageSplit &plan)
{
    const auto rows = static_cast<double>(m_rows.size());
    const double trainingRows = std::floor(rows * plan.trainingPercent / 100 + 0.5);
    if (!(trainingRows > 0 && trainingRows < rows))
        throw Error(fmt::format("Training on {} % of {} leaves no row to {}.", plan.trainingPercent,
                                counted(m_rows.size(), "row"), trainingRows > 0 ? "test on" : "learn from"));
    m_random = JavaRandom(plan.seed);
    shuffle(m_rows, m_random);
    m_splitAt = static_cast<std::size_t>(trainingRows);
    m_foldCount = 1;
}

Fold FoldDealer::next()
{
    if (m_splitAt) {
        const auto cut = m_rows.begin() + static_cast<std::ptrdiff_t>(*m_splitAt);
        return {Selection(m_rows.begin(), cut), Selection(cut, m_rows.end())};
    }
    Fold fold = cutFold(m_rows, m_foldCount, m_dealt++);
    shuffle(fold.training, m_random);
    return fold;
}

} // namespace coppice
