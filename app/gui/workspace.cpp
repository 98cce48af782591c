#include "app/gui/workspace.h"

namespace coppice {

void Workspace::open(TableVersion table)
{
    m_runs.clear();
    setCurrentRun(0);
    setTable(std::move(table));
    emit opened();
}

void Workspace::setTable(TableVersion table)
{
    m_table = std::move(table);
    emit tableChanged();
}

const Run *Workspace::currentRun() const
{
    const auto found = std::ranges::find(m_runs, m_currentId, &Run::id);
    return found == m_runs.end() ? nullptr : &*found;
}

int Workspace::addRun(Run run)
{
    run.id = ++m_lastId;
    m_runs.push_back(std::move(run));
    setCurrentRun(m_lastId);
    return m_lastId;
}

void Workspace::changeRun(int id, const std::function<void(Run &)> &change)
{
    if (const auto found = std::ranges::find(m_runs, id, &Run::id); found != m_runs.end()) {
        change(*found);
        emit runsChanged();
    }
}

void Workspace::setCurrentRun(int id)
{
    m_currentId = id;
    emit currentRunChanged();
    emit runsChanged();
}

void Workspace::removeCurrentRun()
{
    const auto found = std::ranges::find(m_runs, m_currentId, &Run::id);
    if (found == m_runs.end())
        return;
    const auto next = m_runs.erase(found);
    if (m_runs.empty())
        setCurrentRun(0);
    else
        setCurrentRun(next == m_runs.end() ? m_runs.back().id : next->id);
}

} // namespace coppice
