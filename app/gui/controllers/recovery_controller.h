#pragma once

#include "app/gui/controllers/controller.h"

#include <QElapsedTimer>
#include <QLockFile>
#include <QTimer>

namespace coppice {

class ProjectController;

/// Keeps a copy of unsaved work, and offers any copy whose window did not close properly.
class RecoveryController : public Controller {
    Q_OBJECT

public:
    RecoveryController(const WindowParts &parts, ProjectController &projects);

    /// For when the user has closed the window, and has saved the work or let it go. No job may be running.
    void dropCopy();

private:
    void noteChange();
    void keepCopy();
    void offerCopies();
    void restore(const QString &path);

    ProjectController &m_projects;
    QString m_path;
    QLockFile m_lock; ///< Held while the window lives, so that another one leaves its copy alone.
    QTimer m_delay;
    std::chrono::milliseconds m_lastDuration{0};
    QString m_restoredFrom; ///< Deleted once this window has a copy of its own, or the work is saved.
    bool m_hasCopy = false;
};

} // namespace coppice
