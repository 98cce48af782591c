#pragma once

#include "core/learners/learner.h"

namespace coppice {

/// In the order in which they are offered; the first is the default.
const std::vector<const Learner *> &allLearners();

// Each is defined in its own file.
const Learner &j48();
const Learner &id3();
const Learner &hunt();
const Learner &decisionStump();
const Learner &oneR();
const Learner &zeroR();
const Learner &jRip();
const Learner &partLearner();
const Learner &c45Rules();
const Learner &prism();
const Learner &covering();
const Learner &cn2();
const Learner &irep();
const Learner &induct();
const Learner &inductRdr();
const Learner &ridor();
const Learner &conjunctiveRule();
const Learner &decisionTable();
const Learner &nnge();
const Learner &dataSqueezer();
const Learner &clip4();
const Learner &apriori();

} // namespace coppice
