#pragma once

#include "app/gui/job_runner.h"
#include "app/gui/workspace.h"

namespace coppice {

class NoticeBar;

struct Edit {
    /// An edit that reads or writes whole columns goes to a worker, unless the table is small.
    enum class Reach : std::uint8_t { FewCells, WholeColumns };

    QString name;
    Reach reach = Reach::FewCells;

    /// Called once it has been made.
    std::function<void()> then;

    /// Takes the place of showing the error.
    std::function<void(std::exception_ptr)> onFailure;
};

/// Makes edits to the table one at a time, each as one step to undo.
class Editor {
public:
    Editor(Workspace &workspace, JobRunner &jobs, NoticeBar &errors)
        : m_workspace(workspace), m_jobs(jobs), m_errors(errors)
    {
    }

    static constexpr const char *lane = "edit";

    void apply(const Edit &edit, const std::function<Dataset(const Dataset &, const Task &)> &change);

    /// Works something out from the table as an edit would, and hands it to `done` if the table is still the
    /// same.
    template <class Work, class Done>
    void prepare(const Edit &edit, const Work &work, const Done &done)
    {
        start(edit, [=](const Dataset &data, const Task &task) -> std::function<void()> {
            return [done, result = work(data, task)] { done(result); };
        });
    }

    /// Puts another version in the table's place. Filters and row tests follow its columns as far as they
    /// can. Without an origin, the table no longer counts as what its file holds.
    void commit(const QString &name, const Dataset &data, std::optional<TableOrigin> origin = {});

private:
    void start(const Edit &edit,
               const std::function<std::function<void()>(const Dataset &, const Task &)> &work);

    Workspace &m_workspace;
    JobRunner &m_jobs;
    NoticeBar &m_errors;
};

/// Whether going through all of a table's cells takes so little time that the window need not wait for a
/// worker.
bool isSmall(const Dataset &data);

} // namespace coppice
