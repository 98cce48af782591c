#pragma once

#include "core/data/java_random.h"
#include "core/learners/learner.h"

namespace coppice {

// What the learners that run other learners have in common.

/// The learner in the settings. Throws Unsuitable if it cannot take the table.
LearnerSpec innerLearnerOf(const Settings &settings, const Dataset &data);

/// The same learner with another seed, if it has one.
LearnerSpec reseeded(LearnerSpec spec, std::int64_t seed);

/// Draws so many rows by their weights, putting each back. One that is drawn weighs the times that it was.
Selection drawRows(RowSpan rows, std::size_t draws, JavaRandom &random);

/// The scope of a learner's rounds, for as long as it lives. Steps are only put together if anybody is
/// watching.
class RoundLog {
public:
    RoundLog(const StepObserver &observer, const Selection &rows);
    RoundLog(const RoundLog &) = delete;
    RoundLog &operator=(const RoundLog &) = delete;
    ~RoundLog();

    bool isWatched() const { return static_cast<bool>(m_observer); }
    void add(Remarked step) const { m_observer(std::move(step)); }

private:
    const StepObserver &m_observer;
};

} // namespace coppice
