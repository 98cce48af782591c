#pragma once

#include "core/steps/step.h"

namespace coppice {

/// The steps of a learner that takes the rows one at a time. Its model at each is that of the rows so far.
inline void reportFeeding(const Selection &rows, const StepObserver &observer)
{
    if (!observer)
        return;
    observer(ScopeOpened{Phase::Feeding, rows});
    for (std::size_t position = 0; position < rows.size(); ++position)
        observer(RowFed{position});
    observer(ScopeClosed());
}

} // namespace coppice
