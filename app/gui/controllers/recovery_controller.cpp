#include "app/gui/controllers/recovery_controller.h"

#include "app/gui/controllers/project_controller.h"
#include "core/io/project_file.h"

#include <QApplication>
#include <QDateTime>
#include <QDir>
#include <QJsonDocument>
#include <QJsonObject>
#include <QStandardPaths>
#include <QUuid>

namespace coppice {
namespace {

constexpr const char *recoveryLane = "recovery";

QDir recoveryFolder()
{
    return {QStandardPaths::writableLocation(QStandardPaths::AppLocalDataLocation) + "/recovery"};
}

QString lockOf(const QString &path)
{
    return path + ".lock";
}

QJsonObject objectIn(const std::string &view)
{
    return QJsonDocument::fromJson(QByteArray::fromStdString(view)).object();
}

/// A copy notes which project file it stands for, so that Save still goes there once it is restored.
Project standingFor(Project project, const QString &path)
{
    QJsonObject view = objectIn(project.view);
    view["standsFor"] = path;
    project.view = QJsonDocument(view).toJson(QJsonDocument::Compact).toStdString();
    return project;
}

/// A huge model takes longer to copy after each change than to learn again.
Project withoutHugeModels(Project project)
{
    constexpr std::size_t mostLeaves = 200'000;
    std::erase_if(project.runs,
                  [](const Run &run) { return !run.model->isEdited() && run.model->size() > mostLeaves; });
    return project;
}

struct LeftCopy {
    QString path;
    QDateTime time;
};

/// A lock whose process has gone can be taken.
std::vector<LeftCopy> findLeftCopies()
{
    std::vector<LeftCopy> copies;
    for (const QFileInfo &file : recoveryFolder().entryInfoList(QDir::Files, QDir::Time)) {
        QLockFile lock(lockOf(file.path() + "/" + file.baseName() + ".coppice"));
        lock.setStaleLockTime(0);
        if (!lock.tryLock())
            continue;
        if (file.suffix() == "coppice")
            copies.push_back({file.filePath(), file.lastModified()});
        else if (file.suffix() != "lock")
            QFile::remove(file.filePath()); // Half of a copy that was being written.
    }
    return copies;
}

} // namespace

RecoveryController::RecoveryController(const WindowParts &parts, ProjectController &projects)
    : Controller(parts),
      m_projects(projects),
      m_path(recoveryFolder().filePath(QUuid::createUuid().toString(QUuid::Id128) + ".coppice")),
      m_lock(lockOf(m_path))
{
    m_lock.setStaleLockTime(0);
    m_delay.setSingleShot(true);
    connect(&m_delay, &QTimer::timeout, this, &RecoveryController::keepCopy);
    for (const auto signal : {&Workspace::tableChanged, &Workspace::runsChanged, &Workspace::storedChanged})
        connect(&m_workspace, signal, this, &RecoveryController::noteChange);
    offerCopies();
}

void RecoveryController::noteChange()
{
    // A large project is copied less often, so that copying takes at most a fifth of the time.
    if (!m_delay.isActive() && (m_hasCopy || m_workspace.isModified()))
        m_delay.start(std::chrono::milliseconds(500) + 4 * m_lastDuration);
}

void RecoveryController::keepCopy()
{
    if (m_jobs.isRunning(recoveryLane)) {
        m_delay.start();
        return;
    }
    if (!m_workspace.isModified()) {
        dropCopy();
        return;
    }
    if (!m_lock.isLocked() && recoveryFolder().mkpath(".")) {
        QFile::setPermissions(recoveryFolder().path(),
                              QFile::ReadOwner | QFile::WriteOwner | QFile::ExeOwner);
        m_lock.tryLock();
    }
    m_hasCopy = true;
    const auto fail = [this](const std::exception_ptr &failure) {
        if (const QString message = messageOf(failure); !message.isEmpty())
            mention(tr("No copy could be kept against a crash, so save your work. %1").arg(message));
    };
    m_jobs.run(
        {recoveryLane, {}, fail},
        [project = standingFor(withoutHugeModels(m_projects.snapshot()), m_workspace.projectPath()),
         path = m_path](const Task &task) {
            QElapsedTimer timer;
            timer.start();
            saveProject(project, path.toStdString(), task);
            return std::chrono::milliseconds(timer.elapsed());
        },
        [this](std::chrono::milliseconds duration) {
            m_lastDuration = duration;
            if (!m_restoredFrom.isEmpty())
                QFile::remove(std::exchange(m_restoredFrom, {}));
        });
}

void RecoveryController::dropCopy()
{
    m_delay.stop();
    m_hasCopy = false;
    QFile::remove(m_path);
    if (!m_restoredFrom.isEmpty())
        QFile::remove(std::exchange(m_restoredFrom, {}));
}

void RecoveryController::offerCopies()
{
    m_jobs.run(
        {"left copies"}, [](const Task &) { return findLeftCopies(); },
        [this](const std::vector<LeftCopy> &copies) {
            std::vector<Notice> offers;
            for (const LeftCopy &copy : copies) {
                const auto discard = [this, copy] {
                    QFile::remove(copy.path);
                    offerCopies();
                };
                if (copy.path != m_restoredFrom)
                    offers.push_back(
                        {tr("Coppice did not close properly. It kept your unsaved work as it was on %1.")
                             .arg(QLocale().toString(copy.time, "d MMMM, HH:mm")),
                         {{tr("Restore It"), [this, copy] { restore(copy.path); }},
                          {tr("Discard It"), discard}}});
            }
            m_offers.setNotices(std::move(offers));
        });
}

void RecoveryController::restore(const QString &path)
{
    m_jobs.run(
        {"open", tr("Restoring your work")},
        [path, font = QApplication::font()](const Task &task) {
            return prepareProject(loadProject(path.toStdString(), task), font, task);
        },
        [this, path](const OpenedProject &project) {
            m_projects.whenWorkIsSafe([=, this] {
                m_projects.show(project, objectIn(project.view)["standsFor"].toString(), false);
                m_restoredFrom = path;
                m_hasCopy = true;
                offerCopies();
            });
        });
}

} // namespace coppice
