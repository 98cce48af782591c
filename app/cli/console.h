#pragma once

#include "core/io/read_options.h"
#include "core/support/task.h"

#include <chrono>
#include <mutex>
#include <ostream>

namespace coppice {

/// Results go to one stream; notes, errors and a progress bar go to the other.
class Console {
public:
    Console(std::ostream &out, std::ostream &err, bool showsProgress)
        : m_out(out), m_err(err), m_showsProgress(showsProgress)
    {
    }

    /// These two take the progress bar away first.
    std::ostream &out();
    std::ostream &err();

    void tell(std::span<const Note> notes);
    void complain(std::string_view message, std::span<const Remedy> remedies = {});

    /// A task whose progress is drawn, if it lasts long enough to be worth it.
    Task task(const std::string &stage);

private:
    using Clock = std::chrono::steady_clock;

    void drawProgress(double done, const std::string &stage);
    void clearProgress();
    void offer(std::span<const Remedy> remedies);

    std::ostream &m_out;
    std::ostream &m_err;
    bool m_showsProgress;
    bool m_isDrawn = false;
    std::mutex m_mutex;
    Clock::time_point m_nextDrawing = Clock::now() + std::chrono::milliseconds(300);
};

} // namespace coppice
