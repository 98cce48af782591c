#pragma once

#include "core/learners/rules/rule_draft.h"

#include <functional>
#include <limits>
#include <optional>

namespace coppice {

// The parts that the covering learners are put together from.

/// The one covering loop: asks for a rule for the rows that are left, hands it over and removes the rows
/// that it covers, until there is no rule or no row. With a class, only its rows are removed. Returns the
/// rest.
Selection cover(const Dataset &data, Selection rows, const Task &task,
                const std::function<std::optional<Proposal>(const Selection &)> &propose,
                const std::function<void(Proposal)> &accept, std::optional<LabelIndex> onlyClass = {});

/// The same, for rules that go straight into the draft.
Selection cover(RuleDraft &draft, Selection rows, const Task &task,
                const std::function<std::optional<Proposal>(const Selection &)> &propose,
                std::optional<LabelIndex> onlyClass = {});

/// For classes whose rules do not depend on each other's: covers them side by side, and adds their rules in
/// order.
void coverEachClass(RuleDraft &draft, std::span<const LabelIndex> classes, const Task &task,
                    const std::function<void(LabelIndex, const Task &,
                                             const std::function<void(Proposal)> &accept)> &coverClass);

/// Where and how a rule grows.
struct RuleGrowth {
    Terms start;
    double leastPositive = 0; ///< If the best test leaves fewer positives, growth ends without it.
    std::size_t mostTerms = std::numeric_limits<std::size_t>::max();
    std::string why;
};

/// Adds the best test for as long as there is one that helps. The rule concludes the target, and its
/// worth is its last score.
Proposal growRule(const RuleDraft &draft, RowSpan rows, const TestRules &rules, const Task &task,
                  RuleGrowth growth = {});

/// Among these rows.
Coverage coverageOf(const Dataset &data, RowSpan rows, const TestRules &rules);

/// The coverage with no term, with the first, and so on, each with what `worthOf` makes of it beside the
/// first.
std::vector<PrefixWorth> weighPrefixes(const Dataset &data, RowSpan rows, std::span<const Term> terms,
                                       const TestRules &rules,
                                       const std::function<double(Coverage prefix, Coverage all)> &worthOf);

/// The length at which dropping the last term would lose more than `slack` in worth.
std::size_t lengthWorthKeeping(std::span<const PrefixWorth> prefixes, double slack, std::size_t shortest = 0);

/// Cuts the rule down as the step says, and takes the worth of what is left.
void shorten(const RuleDraft &draft, Proposal &proposal, RuleShortened step);

/// The weight of each class among the rows.
std::vector<double> classWeightsOf(const Dataset &data, RowSpan rows);
std::vector<double> classSharesOf(const Dataset &data, RowSpan rows);
LabelIndex commonestClassOf(const Dataset &data, RowSpan rows);

Selection rowsOfClass(const Dataset &data, RowSpan rows, LabelIndex label);

/// The classes that have rows, in declared order or from the rarest up.
std::vector<LabelIndex> classesIn(const Dataset &data, RowSpan rows);
std::vector<LabelIndex> classesByRarity(const Dataset &data, RowSpan rows);

/// The worthiest of the classes' proposals, which are made side by side. The first wins a tie.
std::optional<Proposal> bestOverClasses(const RuleDraft &draft, std::span<const LabelIndex> classes,
                                        const Task &task,
                                        const std::function<std::optional<Proposal>(LabelIndex)> &propose);

/// The share of a task for one of several equal parts.
inline Task partOf(const Task &task, std::size_t part, std::size_t parts)
{
    return task.part(static_cast<double>(part) / static_cast<double>(parts),
                     static_cast<double>(part + 1) / static_cast<double>(parts));
}

} // namespace coppice
