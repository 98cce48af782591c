#include "app/gui/job_runner.h"

#include "core/support/errors.h"

#include <QPromise>
#include <QtConcurrentRun>

#include <ranges>

namespace coppice {
namespace {

constexpr int progressSteps = 1000;

} // namespace

JobRunner::JobRunner(QObject *parent) : QObject(parent)
{
    // These threads mostly hand work to oneTBB. There are enough that a quick job never queues behind a long
    // one.
    m_pool.setMaxThreadCount(16);
}

void JobRunner::abandonAll()
{
    for (Running &running : m_running) {
        running.stop.request_stop();
        running.watcher->disconnect(this);
    }
    m_running.clear();
    m_pool.waitForDone();
}

void JobRunner::start(Job job, std::function<Delivery(const Task &)> work)
{
    cancel(job.lane);
    auto *watcher = new QFutureWatcher<Outcome>(this);
    const auto running = m_running.insert(m_running.end(), {std::move(job), {}, watcher});
    connect(watcher, &QFutureWatcherBase::finished, this,
            [this, running] { finish(running, running->watcher->result()); });
    connect(watcher, &QFutureWatcherBase::progressValueChanged, this, &JobRunner::changed);
    watcher->setFuture(QtConcurrent::run(
        &m_pool, [work = std::move(work), stop = running->stop.get_token()](QPromise<Outcome> &promise) {
            promise.setProgressRange(0, progressSteps);
            const Task task(stop, [&promise](double done, const std::string &stage) {
                promise.setProgressValueAndText(static_cast<int>(done * progressSteps),
                                                QString::fromStdString(stage));
            });
            try {
                promise.addResult(Outcome{.deliver = work(task)});
            } catch (...) {
                promise.addResult(Outcome{.failure = std::current_exception()});
            }
        }));
    emit changed();
}

void JobRunner::finish(std::list<Running>::iterator running, const Outcome &outcome)
{
    const Job job = std::move(running->job);
    running->watcher->disconnect(this);
    running->watcher->deleteLater();
    m_running.erase(running);
    if (!outcome.failure)
        outcome.deliver();
    else if (job.onFailure)
        job.onFailure(outcome.failure);
    else if (const QString message = messageOf(outcome.failure); !message.isEmpty())
        emit failed(message);
    emit changed();
}

void JobRunner::cancelIf(const std::function<bool(const Job &)> &matches)
{
    // Sought afresh each time, since a failure handler may start or cancel other jobs.
    for (;;) {
        const auto running = std::ranges::find_if(m_running, matches, &Running::job);
        if (running == m_running.end())
            return;
        running->stop.request_stop();
        finish(running, {.failure = std::make_exception_ptr(Cancelled())});
    }
}

void JobRunner::cancel(const QString &lane)
{
    cancelIf([&lane](const Job &job) { return job.lane == lane; });
}

void JobRunner::cancelTitled()
{
    cancelIf([](const Job &job) { return !job.title.isEmpty(); });
}

bool JobRunner::isRunning(const QString &lane) const
{
    return std::ranges::any_of(m_running,
                               [&lane](const Running &running) { return running.job.lane == lane; });
}

std::optional<JobRunner::Progress> JobRunner::progress() const
{
    const auto newestFirst = m_running | std::views::reverse;
    const auto newest = std::ranges::find_if(
        newestFirst, [](const Running &running) { return !running.job.title.isEmpty(); });
    if (newest == newestFirst.end())
        return std::nullopt;
    const QString stage = newest->watcher->progressText();
    return Progress{stage.isEmpty() ? newest->job.title : stage,
                    static_cast<double>(newest->watcher->progressValue()) / progressSteps};
}

QString messageOf(const std::exception_ptr &failure)
{
    try {
        std::rethrow_exception(failure);
    } catch (const Cancelled &) {
        return {};
    } catch (const std::bad_alloc &) {
        return JobRunner::tr("There is not enough memory to finish that.");
    } catch (const std::exception &error) {
        return QString::fromUtf8(error.what());
    }
}

} // namespace coppice
