#include "core/learners/registry.h"

namespace coppice {

const std::vector<const Learner *> &allLearners()
{
    static const std::vector<const Learner *> learners{
        &j48(),           &id3(),         &decisionStump(), &hunt(),
        &jRip(),          &partLearner(), &c45Rules(),      &oneR(),
        &prism(),         &covering(),    &cn2(),           &irep(),
        &induct(),        &inductRdr(),   &ridor(),         &conjunctiveRule(),
        &decisionTable(), &nnge(),        &dataSqueezer(),  &clip4(),
        &zeroR(),         &apriori()};
    return learners;
}

} // namespace coppice
