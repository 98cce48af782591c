#pragma once

#include "core/learners/learner.h"

namespace coppice {

/// Prunes the trees' paths into one list of rules. The settings are those of C45Rules.
RuleSet rulesFromTrees(const Training &training, std::span<const Tree> trees);

} // namespace coppice
