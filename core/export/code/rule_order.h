#pragma once

#include "core/model/rule_set.h"

#include <optional>

namespace coppice {

/// A rule with all that it takes to reach it.
struct ListedRule {
    Terms terms;
    const Rule *rule;
};

/// The rules that are in force, and stand on their own.
std::vector<RuleIndex> topRulesOf(const RuleList &list);

/// A rule's exceptions and then the rule, so that the first whose terms all pass is the one that claims a
/// row. The rule's own terms are left out.
std::vector<ListedRule> claimsOf(const RuleList &list, RuleIndex top);

/// The rules, the one that would win a conflict first, for a policy under which one wins.
std::vector<RuleIndex> byPrecedence(const RuleList &list, std::vector<RuleIndex> rules);

/// A list whose first match says what the set says, if there is one. No row passes its terms in part.
std::optional<std::vector<ListedRule>> decisionListOf(const RuleList &list);

/// A probability for each class, or the one number, by the counts.
std::vector<double> fixedAnswerOf(const Predictor &predictor, std::optional<LabelIndex> stated,
                                  Estimate estimate, std::size_t classes);

} // namespace coppice
