#pragma once

#include "app/cli/json_output.h"
#include "app/cli/request.h"
#include "core/io/table_reader.h"
#include "core/learners/learner.h"

#include <chrono>
#include <utility>

namespace coppice {

/// Charges all the time since it started to one phase or another.
class Stopwatch {
public:
    void charge(const std::string &phase)
    {
        const auto now = std::chrono::steady_clock::now();
        m_seconds[phase] = m_seconds.value(phase, 0.0) +
                           std::chrono::duration<double>(now - std::exchange(m_last, now)).count();
    }

    const OutputJson &seconds() const { return m_seconds; }

private:
    std::chrono::steady_clock::time_point m_last = std::chrono::steady_clock::now();
    OutputJson m_seconds = OutputJson::object();
};

struct Trained {
    LearnerSpec spec;
    LoadedTable table;
    Model model;
};

/// Reads the table, learns from all of it, and saves the model if that is asked for.
Trained train(const Request &request, Console &console, Stopwatch &stopwatch,
              const StepObserver &observer = {});

} // namespace coppice
