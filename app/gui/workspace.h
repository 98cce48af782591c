#pragma once

#include "app/gui/run.h"
#include "widgets/data/table_model.h"

#include <QObject>
#include <QString>
#include <QUndoStack>

#include <functional>
#include <set>

namespace coppice {

/// What the grid and the plots show: the table or what its filters make of it, and all its rows or some.
struct ShownTable {
    Dataset data;
    SharedRows rows; ///< Null for all.
    bool isFiltered = false;
};

/// The rows behind what was last clicked, in any view.
struct RowSelection {
    Dataset data;
    SharedRows rows;
    QString description;  ///< Follows their number: "where age ≥ 40".
    bool isMarked = true; ///< They are pointed out in the grid and the plot.
};

/// The open work: the table, its filters and the runs on it. Views listen to this, and never to each other.
class Workspace : public QObject {
    Q_OBJECT

public:
    using QObject::QObject;

    bool isOpen() const { return data().columnCount() > 0; }
    const TableState &table() const { return m_table; }
    const Dataset &data() const { return m_table.data; }
    QUndoStack &undoStack() { return m_undoStack; }

    /// Starts afresh. `isStored` says that all of it can be had again from a file.
    void open(TableState table, std::vector<ShownRun> runs, const QString &projectPath, bool isStored);

    /// Makes a change that can be undone. Changes in a row with one `mergeKey`, other than -1, are undone as
    /// one.
    void commit(const QString &name, TableState table, int mergeKey = -1);

    const std::vector<ShownRun> &runs() const { return m_runs; }

    /// Null if there is none.
    const ShownRun *currentRun() const;
    /// The same, but null unless it is a tree by hand.
    const ShownRun *builtRun() const
    {
        const ShownRun *run = currentRun();
        return run != nullptr && run->handwork && run->scene ? run : nullptr;
    }

    /// Gives the run its id and makes it the current one.
    void addRun(ShownRun run);

    /// Does nothing if the run has been removed.
    void changeRun(int id, const std::function<void(Run &)> &change);
    void setCurrentRun(int id);
    /// Takes only which member is shown, for the current run.
    void showMemberOf(const ShownRun &run);
    /// The command that repeats a run, if there is one.
    QString commandLine(const Run &run) const
    {
        return commandLineOf(run, isInProjectFile(run.data) ? m_projectPath.toStdString() : "TABLE.coppice");
    }

    /// These two can be undone. A run without an id is added, and any other takes the place of its namesake.
    void commitRun(const QString &name, ShownRun run);
    void removeCurrentRun();

    /// The files whose rows the user has had the chance to see, and so to tune a model to.
    std::set<std::string> seenFiles() const;
    void noteSeen(const QString &path) { m_seenFiles.insert(fileIdentity(path.toStdString())); }
    static std::string fileIdentity(const std::string &path);

    /// A snapshot, without the view.
    Project project() const;
    const QString &projectPath() const { return m_projectPath; }
    void markStored(const Project &stored, const QString &projectPath);

    /// Whether closing now would lose anything.
    bool isModified() const;

    /// Whether the project's file holds this version as its table.
    bool isInProjectFile(const Dataset &version) const
    {
        return !m_projectPath.isEmpty() && m_stored.table.data.isSameVersion(version);
    }

    const ShownTable &shown() const { return m_shown; }
    void setShown(ShownTable shown);

    const RowSelection &selection() const { return m_selection; }
    void select(RowSelection selection);

    /// The selected rows, if they are to be pointed out in the shown table.
    SharedRows markedRows() const;

signals:
    void opened();
    void tableChanged();
    void runsChanged();
    void currentRunChanged();
    void storedChanged();
    void shownChanged();
    void selectionChanged();

private:
    class TableChange;
    class RunChange;

    void setTable(TableState table);

    TableState m_table;
    std::vector<ShownRun> m_runs;
    std::set<std::string> m_seenFiles;
    int m_currentId = 0;
    int m_lastId = 0;
    Project m_stored;
    QString m_projectPath;
    ShownTable m_shown;
    RowSelection m_selection;
    QUndoStack m_undoStack;
};

} // namespace coppice
