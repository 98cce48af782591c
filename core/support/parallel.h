#pragma once

#include "core/support/task.h"

#include <cstddef>
#include <functional>

namespace coppice {

/// Runs `work(i)` for each i below `count` on all cores, reporting to the task as items finish.
/// If several items throw, the caller gets the exception of the lowest, as a plain loop would give.
void forEachInParallel(std::size_t count, const Task &task, const std::function<void(std::size_t)> &work);

} // namespace coppice
