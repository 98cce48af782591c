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

ModelChanges changesBetween(const Model &before, const Model &now);

} // namespace coppice
