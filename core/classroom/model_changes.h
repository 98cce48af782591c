#pragma once

#include "core/classroom/narration.h"

namespace coppice {

/// How a model differs from an earlier one of the same table, which may since have been edited. Columns and
/// labels are compared by name.
struct ModelChanges {
    std::vector<NodeIndex> nodes; ///< Of a new tree, ascending: those that are new or say something else.
    StepTable table;
    std::string summary;
};

/// "outlook = sunny → no" for each rule in turn, and last for the default.
std::vector<std::string> ruleTextsOf(const RuleSet &set, const Schema &schema);

ModelChanges changesBetween(const Model &before, const Model &now);

} // namespace coppice
