#pragma once

#include "core/learners/learner.h"

namespace coppice {

/// The learner inside one that tunes this option of it, or the threshold for this class.
LearnerSpec tunedFor(const LearnerSpec &inner, const Option &option);
LearnerSpec tunedFor(const LearnerSpec &inner, const std::string &className, double missCost);

} // namespace coppice
