#pragma once

#include "core/model/associations.h"
#include "core/model/rule_set.h"

namespace coppice {

/// A line for each rule, with its number, its prediction and (rows) or (rows/errors); or a decision table.
std::string rulesOutline(const RuleSet &set, const Schema &schema);

/// The rules, after how many item sets each level has; or after all those sets.
std::string associationsText(const Associations &found, const Schema &schema, bool listsItemSets = false);

} // namespace coppice
