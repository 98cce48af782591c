#include "core/support/parallel.h"

#include <tbb/parallel_for.h>
#include <tbb/task_arena.h>

#include <atomic>
#include <exception>
#include <mutex>

namespace coppice {

void forEachInParallel(std::size_t count, const Task &task, const std::function<void(std::size_t)> &work)
{
    std::atomic<std::size_t> finished = 0;
    std::atomic<std::size_t> firstFailed = count;
    std::exception_ptr failure;
    std::mutex failureMutex;

    const auto runItem = [&](std::size_t item) {
        if (item > firstFailed)
            return;
        try {
            task.checkpoint();
            work(item);
            task.report(static_cast<double>(++finished) / static_cast<double>(count));
        } catch (...) {
            const std::scoped_lock lock(failureMutex);
            if (item < firstFailed) {
                firstFailed = item;
                failure = std::current_exception();
            }
        }
    };
    // Isolated, so that a thread waiting here never takes on unrelated work that reuses its buffers.
    // The context is too: were an enclosing loop cancelled, this one would return with items skipped.
    tbb::task_group_context context(tbb::task_group_context::isolated);
    tbb::this_task_arena::isolate([&] { tbb::parallel_for(std::size_t{0}, count, runItem, context); });
    if (failure)
        std::rethrow_exception(failure);
}

} // namespace coppice
