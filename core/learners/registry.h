#pragma once

#include "core/learners/learner.h"

namespace coppice {

struct LearnerFamily {
    std::string name;
    std::vector<const Learner *> learners;
};

/// The trees come first.
const std::vector<LearnerFamily> &learnerFamilies();

/// Whether it searches for splits, and ends with the tree that they make.
bool growsOneTree(const Learner &learner);

/// Family by family; the first is the default.
const std::vector<const Learner *> &allLearners();

// Each is defined in its own file.
const Learner &j48();
const Learner &id3();
const Learner &hunt();
const Learner &decisionStump();
const Learner &repTree();
const Learner &randomTree();
const Learner &simpleCart();
const Learner &obliqueTree();
const Learner &cid3();
const Learner &m5p();
const Learner &m5Rules();
const Learner &lmt();
const Learner &nbTree();
const Learner &adTree();
const Learner &randomForest();
const Learner &bagging();
const Learner &adaBoostM1();
const Learner &windowing();
const Learner &onePerClass();
const Learner &costSensitive();
const Learner &tuned();
const Learner &naiveBayes();
const Learner &ibk();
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
