#include "core/learners/registry.h"

#include <algorithm>

namespace coppice {

const std::vector<LearnerFamily> &learnerFamilies()
{
    static const std::vector<LearnerFamily> families{
        {"Trees",
         {&j48(), &repTree(), &simpleCart(), &id3(), &hunt(), &decisionStump(), &randomTree(), &obliqueTree(),
          &cid3(), &m5p(), &lmt(), &nbTree(), &adTree()}},
        {"Rules",
         {&jRip(), &partLearner(), &c45Rules(), &oneR(), &prism(), &covering(), &cn2(), &irep(), &induct(),
          &inductRdr(), &ridor(), &conjunctiveRule(), &decisionTable(), &nnge(), &dataSqueezer(), &clip4(),
          &m5Rules(), &apriori()}},
        {"Ensembles", {&randomForest(), &bagging(), &adaBoostM1()}},
        {"Simple", {&naiveBayes(), &ibk(), &zeroR()}},
        {"Wrappers", {&windowing(), &onePerClass(), &costSensitive(), &tuned()}}};
    return families;
}

bool growsOneTree(const Learner &learner)
{
    return learner.planGrowth != nullptr &&
           std::ranges::count(learnerFamilies().front().learners, &learner) > 0;
}

const std::vector<const Learner *> &allLearners()
{
    static const std::vector<const Learner *> learners = [] {
        std::vector<const Learner *> all;
        for (const LearnerFamily &family : learnerFamilies())
            all.insert(all.end(), family.learners.begin(), family.learners.end());
        return all;
    }();
    return learners;
}

} // namespace coppice
