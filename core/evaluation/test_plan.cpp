#include "core/evaluation/test_plan.h"

#include "core/support/overloaded.h"
#include "core/support/text.h"

#include <fmt/format.h>

namespace coppice {
namespace {

std::string groupsText(const Dealing &dealing)
{
    return dealing.groupBy.empty() ? "" : ", keeping each " + dealing.groupBy + " together";
}

std::string dealingText(const Dealing &dealing)
{
    return groupsText(dealing) + (dealing.repeats > 1
                                      ? fmt::format(", {} times from seed {}", dealing.repeats, dealing.seed)
                                      : fmt::format(", seed {}", dealing.seed));
}

std::string briefText(const std::string &way, const Dealing &dealing)
{
    return (dealing.repeats > 1 ? fmt::format("{} × ", dealing.repeats) : "") + way +
           (dealing.groupBy.empty() ? "" : " by group");
}

} // namespace

std::string describe(const TestPlan &plan)
{
    return std::visit(
        Overloaded{
            [](const CrossValidation &cv) {
                return fmt::format("{}-fold cross-validation{}", cv.folds, dealingText(cv.dealing));
            },
            [](const LeaveOneOut &each) {
                return "Leave-one-out cross-validation" + groupsText(each.dealing);
            },
            [](const PercentageSplit &split) {
                return fmt::format("Trained on {} % and tested on the rest{}", split.trainingPercent,
                                   dealingText(split.dealing));
            },
            [](const InTimeOrder &time) {
                return fmt::format("Trained on the earliest {} % by {} and tested on the rest{}",
                                   time.trainingPercent, time.column,
                                   time.folds > 1 ? fmt::format(", in {} stretches", time.folds) : "");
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
            [](const CrossValidation &cv) { return briefText(counted(cv.folds, "fold"), cv.dealing); },
            [](const LeaveOneOut &each) { return briefText("leave-one-out", each.dealing); },
            [](const PercentageSplit &split) {
                return briefText(fmt::format("{} % split", split.trainingPercent), split.dealing);
            },
            [](const InTimeOrder &) { return std::string("in time order"); },
            [](const OnTrainingRows &) { return std::string("training score"); },
            [](const OnTestTable &) { return std::string("test file"); },
        },
        plan);
}

} // namespace coppice
