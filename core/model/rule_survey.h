#pragma once

#include "core/model/rule_set.h"
#include "core/model/tree.h"

#include <functional>

namespace coppice {

/// How one rule fares on some rows.
struct RuleFigures {
    /// Its own rows. In a decision list those are the ones that get to it, and otherwise all that it covers;
    /// in neither case those that an exception takes. The default rule's are those that no rule covers.
    Predictor own;
    double weight = 0;
    double covered = 0; ///< All that meet it, wherever it stands.
    double decided = 0; ///< The weight for which it or one of its exceptions answers.

    /// It covers rows, but other rules win them all.
    bool isShadowed() const { return covered > 0 && decided == 0; }
};

struct RuleSurvey {
    std::vector<RuleFigures> rules; ///< With the default rule's last.
    Predictor overall;
    double total = 0;
};

/// The rules whose own a row is, and their parts of it.
std::vector<Firing> ownersOf(const Ruling &ruling, const RuleList &list);

/// Calls `use` with each row's ruling, in order and on this thread, after judging them on all cores.
void forEachRuling(const RuleSet &set, const Dataset &data, RowSpan rows, const Task &task,
                   const std::function<void(const WeightedRow &, const Ruling &)> &use);

/// Every row must have a class.
RuleSurvey surveyRules(const RuleSet &set, const Dataset &data, RowSpan rows, const Task &task = {});

/// What that gives for a tree's rules, in the time that it takes to send the rows down the tree.
RuleSurvey surveyLeaves(const Tree &tree, const Dataset &data, RowSpan rows, const Task &task = {});

/// The same rules with their counts taken from these rows. A default rule that gets none counts them all.
RuleList refitted(RuleList list, const Dataset &data, RowSpan rows, const Task &task = {});

} // namespace coppice
