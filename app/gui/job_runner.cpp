#include "app/gui/job_runner.h"

#include "core/support/errors.h"

#include <QApplication>
#include <QPromise>
#include <QThread>
#include <QtConcurrentRun>

#include <fstream>
#include <ranges>

namespace coppice {
namespace {

constexpr int progressSteps = 1000;
constexpr const char *loopAtStart = "loopAtStart";

bool hasTitle(const Job &job)
{
    return !job.title.isEmpty();
}

std::optional<std::uint64_t> freeMemory()
{
    std::optional<std::uint64_t> bytes;
    std::ifstream figures("/proc/meminfo");
    std::string name;
    for (std::uint64_t kilobytes = 0; figures >> name >> kilobytes; figures.ignore(8, '\n'))
        if (name == "MemAvailable:" || name == "SwapFree:")
            bytes = bytes.value_or(0) + kilobytes * 1024;
    return bytes;
}

} // namespace

JobRunner::JobRunner(QObject *parent) : QObject(parent), m_freeMemory(freeMemory)
{
    m_redelivery.setInterval(20);
    m_redelivery.setSingleShot(true);
    // Queued, since a timer does not fire again within a dialog that its own slot has opened.
    connect(&m_redelivery, &QTimer::timeout, this, &JobRunner::deliverFinished, Qt::QueuedConnection);
    m_memoryWatch.setInterval(50);
    connect(&m_memoryWatch, &QTimer::timeout, this, &JobRunner::watchMemory);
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
    if (hasTitle(job))
        m_memoryWatch.start();
    auto *watcher = new QFutureWatcher<Outcome>(this);
    watcher->setProperty(loopAtStart, thread()->loopLevel());
    const auto running =
        m_running.insert(m_running.end(), {std::move(job), {}, watcher, QApplication::activeModalWidget()});
    connect(watcher, &QFutureWatcherBase::finished, this, &JobRunner::deliverFinished);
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

bool JobRunner::Running::isHeld() const
{
    const QWidget *open = QApplication::activeModalWidget();
    // A dialog's loop outlasts it by a moment, and whoever asked has yet to act on the answer.
    const bool isInLaterLoop = watcher->thread()->loopLevel() > watcher->property(loopAtStart).toInt();
    return open != nullptr ? open != dialog : isInLaterLoop;
}

void JobRunner::deliverFinished()
{
    const auto hasEnded = [](const Running &running) { return running.watcher->isFinished(); };
    const auto due = std::ranges::find_if(
        m_running, [&](const Running &running) { return hasEnded(running) && !running.isHeld(); });
    if (std::ranges::count_if(m_running, hasEnded) > (due == m_running.end() ? 0 : 1))
        m_redelivery.start();
    if (due != m_running.end())
        finish(due, due->watcher->result());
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

void JobRunner::watchMemory()
{
    // More than workers can fill between two looks.
    constexpr std::uint64_t reserve = std::uint64_t{256} << 20;
    if (!progress())
        m_memoryWatch.stop();
    else if (m_freeMemory().value_or(reserve) < reserve)
        failIf([](const Job &job) { return hasTitle(job) && !job.lane.startsWith(savingLane); },
               std::make_exception_ptr(std::bad_alloc()));
}

void JobRunner::failIf(const std::function<bool(const Job &)> &matches, const std::exception_ptr &failure)
{
    // Sought afresh each time, since a failure handler may start or cancel other jobs.
    for (;;) {
        const auto running = std::ranges::find_if(m_running, matches, &Running::job);
        if (running == m_running.end())
            return;
        running->stop.request_stop();
        finish(running, {.failure = failure});
    }
}

void JobRunner::cancel(const QString &lane)
{
    failIf([&lane](const Job &job) { return job.lane == lane; }, std::make_exception_ptr(Cancelled()));
}

void JobRunner::cancelTitled()
{
    failIf(hasTitle, std::make_exception_ptr(Cancelled()));
}

bool JobRunner::isRunning(const QString &lane) const
{
    return std::ranges::any_of(m_running,
                               [&lane](const Running &running) { return running.job.lane == lane; });
}

std::optional<JobRunner::Progress> JobRunner::progress() const
{
    const auto newestFirst = m_running | std::views::reverse;
    const auto newest = std::ranges::find_if(newestFirst, hasTitle, &Running::job);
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
        return JobRunner::tr("There is not enough memory to finish that. Your work is as it was.");
    } catch (const std::exception &error) {
        return QString::fromUtf8(error.what());
    }
}

} // namespace coppice
