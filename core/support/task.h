#pragma once

#include <functional>
#include <stop_token>
#include <string>

namespace coppice {

/// How long work is stopped and watched. A default Task never stops and reports to nobody.
class Task {
public:
    /// Called from any thread, possibly from several at once. `done` runs from 0 to 1.
    using Listener = std::function<void(double done, const std::string &stage)>;

    Task() = default;
    explicit Task(std::stop_token stop, Listener listener = {});

    const std::stop_token &stopToken() const { return m_stop; }

    /// Throws Cancelled once a stop has been requested.
    void checkpoint() const;

    /// A checkpoint that also says what share of this task is finished.
    void report(double done) const;

    /// The stretch [from, to] of this task, under a new name if one is given.
    Task part(double from, double to, const std::string &stage = {}) const;

    /// Stops with this task but reports nothing, for work that runs beside its siblings.
    Task silent() const { return Task(m_stop); }

private:
    std::stop_token m_stop;
    Listener m_listener;
    std::string m_stage;
    double m_start = 0;
    double m_length = 1;
};

} // namespace coppice
