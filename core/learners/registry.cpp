#include "core/learners/registry.h"

namespace coppice {

const std::vector<const Learner *> &allLearners()
{
    static const std::vector<const Learner *> learners{&j48(), &id3(), &decisionStump(), &oneR(), &zeroR()};
    return learners;
}

} // namespace coppice
