#pragma once

#include "core/support/task.h"

#include <QFutureWatcher>
#include <QObject>
#include <QPointer>
#include <QThreadPool>
#include <QTimer>
#include <QWidget>

#include <algorithm>
#include <exception>
#include <functional>
#include <list>
#include <memory>

namespace coppice {

/// With a path after it, the lane of a job that saves that file. Low memory does not stop those.
inline const QString savingLane = "save ";

struct Job {
    /// A new job cancels the one before it in the same lane, so a stale result never arrives.
    QString lane;

    /// Shown with a progress bar and Cancel. A job without one runs quietly.
    QString title;

    /// Takes the place of the `failed` signal. A cancelled job fails with Cancelled.
    std::function<void(std::exception_ptr)> onFailure;
};

/// Runs all of the window's work in other threads. Only progress and the finished result come back. While a
/// dialog is open, only its own results do, so that nothing changes under it.
class JobRunner : public QObject {
    Q_OBJECT

public:
    explicit JobRunner(QObject *parent = nullptr);

    ~JobRunner() override { abandonAll(); }

    /// Stops all jobs and waits for them. Nobody is told.
    void abandonAll();

    /// Calls `work(task)` in a worker, and then `done(result)` in this object's thread.
    template <class Work, class Done>
    void run(Job job, Work work, Done done)
    {
        start(std::move(job), [work = std::move(work), done = std::move(done)](const Task &task) -> Delivery {
            auto result = std::make_shared<decltype(work(task))>(work(task));
            return [done, result] { done(std::move(*result)); };
        });
    }

    void cancel(const QString &lane);
    void cancelTitled();

    /// Linux hands out more memory than it has, and then kills the program that uses it. So while jobs with a
    /// title run, what is free is watched, and they fail before that. The gauge gives bytes, or none if it
    /// cannot tell.
    using MemoryGauge = std::function<std::optional<std::uint64_t>()>;
    void setMemoryGauge(MemoryGauge gauge) { m_freeMemory = std::move(gauge); }

    bool isRunning(const QString &lane) const;

    /// No result is still to come, but for those that wait for a dialog to close.
    bool isIdle() const { return std::ranges::all_of(m_running, &Running::isHeld); }

    /// No worker is busy at all.
    bool hasStopped() const { return m_pool.activeThreadCount() == 0; }

    /// A worker is still busy with a job that has been cancelled.
    bool isUnwinding() const
    {
        return m_pool.activeThreadCount() > std::ranges::count(m_running, false, [](const Running &running) {
                   return running.watcher->future().isFinished();
               });
    }

    struct Progress {
        QString text;
        double done = 0;
    };

    /// That of the newest job with a title, if one is running.
    std::optional<Progress> progress() const;

signals:
    void changed();
    void failed(const QString &message);

private:
    using Delivery = std::function<void()>;

    struct Outcome {
        Delivery deliver;
        std::exception_ptr failure;
    };

    struct Running {
        Job job;
        std::stop_source stop;
        QFutureWatcher<Outcome> *watcher;
        QPointer<QWidget> dialog; ///< The one that was open when it began.

        bool isHeld() const;
    };

    void start(Job job, std::function<Delivery(const Task &)> work);
    void finish(std::list<Running>::iterator running, const Outcome &outcome);
    void failIf(const std::function<bool(const Job &)> &matches, const std::exception_ptr &failure);
    void watchMemory();
    void deliverFinished();

    QThreadPool m_pool;
    std::list<Running> m_running;
    MemoryGauge m_freeMemory;
    QTimer m_memoryWatch;
    QTimer m_redelivery;
};

/// What to tell the user about a job's failure; empty if it was cancelled.
QString messageOf(const std::exception_ptr &failure);

} // namespace coppice
