#pragma once

#include "core/model/model.h"
#include "core/model/rule_survey.h"

#include <memory>

namespace coppice {

/// How well a prediction suits some rows.
struct RuleScore {
    double weight = 0;
    double quality =
        missingValue; ///< The share that is right, or for a numeric class the root mean squared error.
    double lift = missingValue; ///< The first of those over the class's share of all the rows.
};
RuleScore scoreOf(const RuleFigures &figures, double prediction, const Predictor &overall);

/// Association rules as a set that fires on their premises, so that they can be questioned like any other.
RuleSet premisesOf(const Associations &found);

/// Some rules, and the rows that they are looked at on.
struct RulesOnRows {
    std::shared_ptr<const Model> model;
    RuleSet rules; ///< The model's own, those of its tree, or the premises of its associations.
    Dataset data;  ///< As the model's filters leave it.
    Selection rows;

    /// Leaves out the rows without a class, unless the rules need none.
    RulesOnRows(std::shared_ptr<const Model> shown, Dataset table, RowSpan all, const Task &task = {});
};

struct Overlap {
    RuleIndex rule = 0;
    double weight = 0;
    bool conflicts = false; ///< It says something else of those rows.
};

/// What lies behind one rule. The selections are in table order.
struct RuleReport {
    Selection own;
    Selection wrong;   ///< Among its own; for a numeric class, those more than its usual error away.
    Selection covered; ///< With those that other rules take.
    /// On the rows that get as far as the rule, and no further: as it is, and without each of its terms.
    RuleScore whole;
    std::vector<RuleScore> withoutTerm;
    std::vector<Overlap> overlaps; ///< Conflicts first, and the heaviest first.
};
RuleReport reportOnRule(const RulesOnRows &shown, RuleIndex rule, const Task &task = {});

} // namespace coppice
