#pragma once

#include "core/learners/learner.h"

namespace coppice {

/// In the order in which they are offered; the first is the default.
const std::vector<const Learner *> &allLearners();

// Each is defined in its own file.
const Learner &j48();
const Learner &id3();
const Learner &decisionStump();
const Learner &oneR();
const Learner &zeroR();

} // namespace coppice
