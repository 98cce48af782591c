#pragma once

#include "core/learners/trees/gap_filling.h"

namespace coppice {

// M5' (Quinlan 1992; Wang and Witten 1997): a tree with a linear regression in each leaf.

std::vector<Option> modelTreeOptions();

/// These take the rows of the plan, or any of them.
GrowthPlan planModelTree(const Training &training, const GapFilling &filling);
Tree growModelTree(const Training &training, const GapFilling &filling);

} // namespace coppice
