#pragma once

#include "core/learners/rules/rule_draft.h"

#include <functional>

namespace coppice {

/// A rule whose class and exceptions are still to be learned, from these rows.
struct OpenRule {
    Proposal proposal;
    Selection rows;
};

/// Learns rules with exceptions from the top down. `settle` gives an open rule its conclusion and returns
/// its exceptions. The root has no terms, and becomes the default rule.
RuleSet rippleDown(RuleDraft &draft, const Task &task,
                   const std::function<std::vector<OpenRule>(OpenRule &)> &settle);

} // namespace coppice
