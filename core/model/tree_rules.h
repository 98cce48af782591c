#pragma once

#include "core/model/body.h"
#include "core/model/rule_set.h"
#include "core/model/tree.h"

namespace coppice {

/// The conditions on the way to a node, each with the share of a missing value that goes that way.
Terms termsTo(const Tree &tree, NodeIndex node);

/// A rule for each leaf. Together they answer as the tree does, for missing values too.
RuleSet rulesOf(const Tree &tree, const Task &task = {});

/// Whether it is a tree or a set of rules.
bool hasRules(const Body &body);
/// Throws an Error for any other.
RuleSet rulesOf(const Body &body, const Task &task = {});

} // namespace coppice
