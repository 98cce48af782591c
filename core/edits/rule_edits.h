#pragma once

#include "core/model/model.h"

#include <optional>

namespace coppice {

// Edits to a list of rules. They leave the counts as they were; `refitted` takes those afresh.

/// The model's rules, or its tree's, ready to be edited. A learner's rules get their classes fixed, so that a
/// change to one rule cannot turn another round.
RuleList editableRules(const Model &model, const Task &task = {});

/// A list with only a default rule, which answers as these rows mostly do.
RuleList blankRules(const Dataset &data, RowSpan rows);

/// The default rule is found too. Throws an Error if the rule has gone.
RuleIndex positionOf(const RuleList &list, RuleId id);
RuleId unusedRuleId(const RuleList &list);

/// A rule without terms, after this one and its exceptions; or at the end, if that is the default rule.
RuleList withRuleAfter(RuleList list, RuleIndex rule);

/// The same as the last exception to this rule.
RuleList withExceptionTo(RuleList list, RuleIndex rule);

/// Its exceptions go with it, here and in the next two.
RuleList withoutRule(RuleList list, RuleIndex rule);

/// The rule changes places with the one before or after it at its own depth, if there is one.
RuleList withRuleMoved(RuleList list, RuleIndex rule, bool later);
bool canMoveRule(const RuleList &list, RuleIndex rule, bool later);

/// Puts a condition in place of a term, or after the last if there is no such term. Without one, the term is
/// dropped. A missing value fails a new condition.
RuleList withTerm(RuleList list, RuleIndex rule, std::size_t term, std::optional<Condition> condition);

/// Gives the nearest rule a meaning, if it is asked for and has none, by the ranges of these rows.
RuleList withPolicy(RuleList list, Conflict conflict, Unmatched unmatched, const Dataset &data, RowSpan rows);

} // namespace coppice
