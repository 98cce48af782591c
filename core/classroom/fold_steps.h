#pragma once

#include "core/classroom/replay.h"
#include "core/evaluation/test_plan.h"

namespace coppice {

/// The steps of a cross-validation, with the very folds that Learn deals: the shuffle, the deal, each fold's
/// model and its score, and the total. The class must be nominal.
Recording recordFolds(const LearnerSpec &spec, const Dataset &data, const CrossValidation &plan,
                      const Task &task = {});

} // namespace coppice
