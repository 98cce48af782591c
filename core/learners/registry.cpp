#include "core/learners/registry.h"

#include "core/support/errors.h"
#include "core/support/text.h"

namespace coppice {

const std::vector<const Learner *> &allLearners()
{
    static const std::vector<const Learner *> learners{&j48(), &id3(), &decisionStump(), &oneR(), &zeroR()};
    return learners;
}

const Learner &learnerNamed(std::string_view name)
{
    std::vector<std::string> names;
    for (const Learner *learner : allLearners()) {
        if (equalIgnoringCase(learner->name(), name))
            return *learner;
        names.push_back(learner->name());
    }
    throw UsageError("There is no learner " + inQuotes(name) + "." + suggestion(name, names));
}

} // namespace coppice
