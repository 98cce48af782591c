#include "app/gui/workspace.h"

#include <QUndoCommand>

#include <algorithm>
#include <optional>
#include <utility>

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

/// Adds, replaces or removes one run, by changing places with whatever has its id.
class Workspace::RunChange : public QUndoCommand {
public:
    RunChange(Workspace &workspace, const QString &name, int id, std::optional<ShownRun> run)
        : QUndoCommand(name),
          m_workspace(workspace),
          m_id(id),
          m_idBefore(workspace.m_currentId),
          m_other(std::move(run))
    {
    }

    void redo() override { swap(); }
    void undo() override { swap(); }

private:
    void swap()
    {
        std::vector<ShownRun> &runs = m_workspace.m_runs;
        auto place = std::ranges::lower_bound(runs, m_id, {}, &Run::id);
        std::optional<ShownRun> coming = std::exchange(m_other, std::nullopt);
        if (place != runs.end() && place->id == m_id) {
            ShownRun &leaving = m_other.emplace(std::move(*place));
            if (!leaving.evaluation && leaving.whyUntested.empty())
                leaving.whyUntested = tr("The model was removed before its test had finished.").toStdString();
            place = runs.erase(place);
        }
        if (coming)
            m_workspace.setCurrentRun(runs.insert(place, std::move(*coming))->id);
        else if (std::ranges::count(runs, m_idBefore, &Run::id) > 0 || runs.empty())
            m_workspace.setCurrentRun(runs.empty() ? 0 : m_idBefore);
        else
            m_workspace.setCurrentRun(place == runs.end() ? runs.back().id : place->id);
    }

    Workspace &m_workspace;
    int m_id;
    int m_idBefore;
    std::optional<ShownRun> m_other;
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

void Workspace::showMemberOf(const ShownRun &run)
{
    const auto found = std::ranges::find(m_runs, run.id, &Run::id);
    if (found == m_runs.end() || run.id != m_currentId)
        return;
    std::tie(found->part, found->member, found->scene) = std::tie(run.part, run.member, run.scene);
    emit currentRunChanged();
}

void Workspace::removeCurrentRun()
{
    if (const ShownRun *run = currentRun())
        m_undoStack.push(new RunChange(*this, tr("Remove a Model"), run->id, std::nullopt));
}

void Workspace::commitRun(const QString &name, ShownRun run)
{
    if (run.id == 0)
        run.id = ++m_lastId;
    const int id = run.id;
    m_undoStack.push(new RunChange(*this, name, id, std::move(run)));
}

std::string Workspace::fileIdentity(const std::string &path)
{
    std::error_code unresolved;
    return std::filesystem::weakly_canonical(path, unresolved).string();
}

std::set<std::string> Workspace::seenFiles() const
{
    std::set<std::string> seen = m_seenFiles;
    for (const Run &run : m_runs)
        if (std::holds_alternative<OnTestTable>(run.plan))
            seen.insert(fileIdentity(run.testFile));
    seen.insert(fileIdentity(m_table.origin.source));
    return seen;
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
    // What is learned from an untouched sample is a click away, and not worth a question each time another is
    // opened.
    if (m_projectPath.isEmpty() && m_table.origin.source.starts_with("sample:"))
        return std::ranges::any_of(m_runs, [](const Run &run) { return run.model->isEdited(); });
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
