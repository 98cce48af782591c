#pragma once

#include "core/steps/step.h"

#include <list>

namespace coppice {

/// The decisions within one subtree. Threads keep these apart, and parents join them in branch order.
using PruningLog = std::list<PruningWeighed>;

inline void reportPruning(Phase phase, const Selection &rows, PruningLog log, const StepObserver &observer,
                          double parameter = 0)
{
    if (!observer)
        return;
    observer(ScopeOpened{phase, rows, parameter});
    for (PruningWeighed &step : log)
        observer(std::move(step));
    observer(ScopeClosed());
}

} // namespace coppice
