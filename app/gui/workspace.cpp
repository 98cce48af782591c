#include "app/gui/workspace.h"

namespace coppice {

/// Versions of a table share nearly all their memory, so a command simply keeps the one before and the one
/// after.
class Workspace::TableChange : public QUndoCommand {
public:
    TableChange(Workspace &workspace, const QString &name, TableState after, int mergeKey)
        : QUndoCommand(name),
          m_workspace(workspace),
          m_before(workspace.table()),
          m_after(std::move(after)),
          m_mergeKey(mergeKey)
    {
    }

    void undo() override { m_workspace.setTable(m_before); }
    void redo() override { m_workspace.setTable(m_after); }
    int id() const override { return m_mergeKey; }

    bool mergeWith(const QUndoCommand *next) override
    {
        m_after = dynamic_cast<const TableChange &>(*next).m_after;
        return true;
    }

private:
    Workspace &m_workspace;
    TableState m_before;
    TableState m_after;
    int m_mergeKey;
};

class Workspace::RunRemoval : public QUndoCommand {
public:
    RunRemoval(Workspace &workspace, ShownRun run)
        : QUndoCommand(tr("Remove a Model")), m_workspace(workspace), m_run(std::move(run))
    {
    }

    void redo() override
    {
        std::vector<ShownRun> &runs = m_workspace.m_runs;
        const auto next = runs.erase(place());
        if (!m_run.evaluation && m_run.whyUntested.empty())
            m_run.whyUntested = tr("The model was removed before its test had finished.").toStdString();
        if (runs.empty())
            m_workspace.setCurrentRun(0);
        else
            m_workspace.setCurrentRun(next == runs.end() ? runs.back().id : next->id);
    }

    void undo() override
    {
        m_workspace.m_runs.insert(place(), m_run);
        m_workspace.setCurrentRun(m_run.id);
    }

private:
    std::vector<ShownRun>::iterator place()
    {
        return std::ranges::lower_bound(m_workspace.m_runs, m_run.id, {}, &Run::id);
    }

    Workspace &m_workspace;
    ShownRun m_run;
};

void Workspace::open(TableState table, std::vector<ShownRun> runs, const QString &projectPath, bool isStored)
{
    m_undoStack.clear();
    m_runs = std::move(runs);
    m_lastId = std::max(m_lastId, m_runs.empty() ? 0 : m_runs.back().id);
    m_table = std::move(table);
    m_stored = isStored ? project() : Project();
    m_projectPath = projectPath;
    m_shown = {m_table.data};
    select({});
    emit opened();
    emit tableChanged();
    setCurrentRun(m_runs.empty() ? 0 : m_runs.back().id);
}

void Workspace::commit(const QString &name, TableState table, int mergeKey)
{
    if (!isSameState(table, m_table))
        m_undoStack.push(new TableChange(*this, name, std::move(table), mergeKey));
}

void Workspace::setTable(TableState table)
{
    m_table = std::move(table);
    emit tableChanged();
}

const ShownRun *Workspace::currentRun() const
{
    const auto found = std::ranges::find(m_runs, m_currentId, &Run::id);
    return found == m_runs.end() ? nullptr : &*found;
}

void Workspace::addRun(ShownRun run)
{
    run.id = ++m_lastId;
    m_runs.push_back(std::move(run));
    setCurrentRun(m_lastId);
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
    if (const ShownRun *run = currentRun())
        m_undoStack.push(new RunRemoval(*this, *run));
}

Project Workspace::project() const
{
    return {m_table, {m_runs.begin(), m_runs.end()}};
}

void Workspace::markStored(const Project &stored, const QString &projectPath)
{
    m_stored = stored;
    m_projectPath = projectPath;
    emit storedChanged();
}

bool Workspace::isModified() const
{
    if (!isSameState(m_table, m_stored.table))
        return isOpen();
    // Models of an untouched sample are a click away, and not worth a question each time another is opened.
    if (m_projectPath.isEmpty() && m_table.origin.source.starts_with("sample:"))
        return false;
    return !std::ranges::equal(m_runs, m_stored.runs, [](const Run &one, const Run &other) {
        return one.model == other.model && one.evaluation == other.evaluation;
    });
}

void Workspace::setShown(ShownTable shown)
{
    m_shown = std::move(shown);
    emit shownChanged();
}

void Workspace::select(RowSelection selection)
{
    m_selection = std::move(selection);
    emit selectionChanged();
}

SharedRows Workspace::markedRows() const
{
    // Row numbers carry over between versions for as long as no row has been added, removed or moved.
    const bool applies = m_selection.isMarked && haveSameRows(m_selection.data, m_shown.data);
    return applies ? m_selection.rows : nullptr;
}

} // namespace coppice
