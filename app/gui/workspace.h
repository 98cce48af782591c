#pragma once

#include "app/gui/run.h"

#include <QObject>

namespace coppice {

/// The open work: the table and the runs on it. Views listen to this, and never to each other.
class Workspace : public QObject {
    Q_OBJECT

public:
    using QObject::QObject;

    bool isOpen() const { return m_table.data.columnCount() > 0; }
    const TableVersion &table() const { return m_table; }
    const Dataset &data() const { return m_table.data; }

    /// Starts afresh on another table.
    void open(TableVersion table);
    void setTable(TableVersion table);

    const std::vector<Run> &runs() const { return m_runs; }

    /// Null if there is none.
    const Run *currentRun() const;

    /// Gives the run its id, which is returned, and makes it the current one.
    int addRun(Run run);

    /// Does nothing if the run has been removed.
    void changeRun(int id, const std::function<void(Run &)> &change);
    void setCurrentRun(int id);
    void removeCurrentRun();

signals:
    void opened();
    void tableChanged();
    void runsChanged();
    void currentRunChanged();

private:
    TableVersion m_table;
    std::vector<Run> m_runs;
    int m_currentId = 0;
    int m_lastId = 0;
};

} // namespace coppice
