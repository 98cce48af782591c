#include "app/cli/console.h"

#include "app/common/command_text.h"

#include <fmt/format.h>

#include <utility>

namespace coppice {

std::ostream &Console::out()
{
    clearProgress();
    return m_out;
}

std::ostream &Console::err()
{
    clearProgress();
    return m_err;
}

void Console::tell(std::span<const Note> notes)
{
    for (const Note &note : notes) {
        err() << "Note: " << note.text << '\n';
        offer(note.remedies);
    }
}

void Console::complain(std::string_view message, std::span<const Remedy> remedies)
{
    err() << "coppice-cli: " << message << '\n';
    offer(remedies);
}

void Console::offer(std::span<const Remedy> remedies)
{
    for (const Remedy &remedy : remedies) {
        ReadOptions options;
        remedy.apply(options);
        err() << "  " << remedy.action << " with " << shellLine(flagsOf(options)) << '\n';
    }
}

Task Console::task(const std::string &stage)
{
    if (!m_showsProgress)
        return {};
    return Task({}, [this](double done, const std::string &name) { drawProgress(done, name); })
        .part(0, 1, stage);
}

void Console::drawProgress(double done, const std::string &stage)
{
    constexpr double width = 30;
    const std::scoped_lock lock(m_mutex);
    if (Clock::now() < m_nextDrawing)
        return;
    m_nextDrawing = Clock::now() + std::chrono::milliseconds(100);
    m_isDrawn = true;
    const std::string bar(static_cast<std::size_t>(done * width), '#');
    m_err << fmt::format("\r[{:<{}}] {}\x1B[K", bar, static_cast<int>(width), stage) << std::flush;
}

void Console::clearProgress()
{
    const std::scoped_lock lock(m_mutex);
    if (std::exchange(m_isDrawn, false))
        m_err << "\r\x1B[K" << std::flush;
}

} // namespace coppice
