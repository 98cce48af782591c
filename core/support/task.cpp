#include "core/support/task.h"

#include "core/support/errors.h"

#include <algorithm>

namespace coppice {

Task::Task(std::stop_token stop, Listener listener) : m_stop(std::move(stop)), m_listener(std::move(listener))
{
}

void Task::checkpoint() const
{
    if (m_stop.stop_requested())
        throw Cancelled();
}

void Task::report(double done) const
{
    checkpoint();
    if (m_listener)
        m_listener(m_start + m_length * std::clamp(done, 0.0, 1.0), m_stage);
}

Task Task::part(double from, double to, const std::string &stage) const
{
    Task part = *this;
    part.m_start = m_start + m_length * from;
    part.m_length = m_length * (to - from);
    if (!stage.empty())
        part.m_stage = stage;
    return part;
}

} // namespace coppice
