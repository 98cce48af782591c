#pragma once

#include "app/gui/controllers/controller.h"

namespace coppice {

/// A project's file as it is read in a worker, ready to show.
struct OpenedProject {
    TableState table;
    std::vector<ShownRun> runs;
    std::string view;
};

OpenedProject prepareProject(Project project, const QFont &font, const Task &task);

/// Saves the open work, and sees that none is closed unasked.
class ProjectController : public Controller {
    Q_OBJECT

public:
    explicit ProjectController(const WindowParts &parts);

    /// Calls `proceed` if there is nothing unsaved, or once the user has saved it or let it go.
    void whenWorkIsSafe(const std::function<void()> &proceed);

    /// Takes the place of the open work, without asking.
    void show(OpenedProject project, const QString &path, bool isStored);

    Project snapshot() const;

    QAction *const saveAction;
    QAction *const saveAsAction;
    QAction *const saveTableAction;
    QAction *const saveFilteredAction;

signals:
    void fileUsed(const QString &path);

private:
    void save(bool asksForName, const std::function<void()> &then = {});
    void saveTableAs(bool isFiltered);
    void enableActions();
    QString stem() const;

    int m_opening = 0; ///< Tells a save that has finished whether its work is still the open one.
};

} // namespace coppice
