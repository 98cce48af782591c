// PRISM (Cendrowska 1987): perfect rules for each class in turn, each class starting from all the rows.
// There is no default rule, so a row that no rule covers is unclassified.

#include "core/learners/registry.h"
#include "core/learners/rules/covering_loop.h"

#include <optional>

namespace coppice {
namespace {

Body learnPrism(const Training &training)
{
    RuleDraft draft(training);
    const std::vector<LabelIndex> classes = classesIn(training.data, draft.rows());
    Selection all = draft.rows();
    sortByRow(all);
    coverEachClass(draft, classes, training.task,
                   [&](LabelIndex label, const Task &task, const auto &accept) {
                       const TestRules rules{.target = label, .keepsIdleTests = true};
                       const auto propose = [&](const Selection &rows) -> std::optional<Proposal> {
                           if (coverageOf(training.data, rows, rules).positive == 0)
                               return std::nullopt;
                           return growRule(draft, rows, rules, task);
                       };
                       cover(training.data, all, task, propose, accept);
                   });
    return draft.closeAndCount({.unmatched = Unmatched::NoAnswer, .estimate = Estimate::MajorityOnly});
}

} // namespace

const Learner &prism()
{
    static const Learner learner{
        .declaration = {.name = "Prism",
                        .summary = "The textbook covering learner: perfect rules for one class at a time."},
        .abilities = {.numericAttributes = false, .missingValues = false},
        .learn = learnPrism,
        .pseudocode = {{Cue::Cover, "for each class, from all the rows, while any of its rows is left:"},
                       {Cue::AddTerm, "until the rule is perfect, add the condition with the highest p/t"},
                       {Cue::Close, "a row that no rule covers gets no answer"}}};
    return learner;
}

} // namespace coppice
