#include "app/gui/model_editor.h"

#include <QApplication>

namespace coppice {

ModelEditor::ModelEditor(Workspace &workspace, JobRunner &jobs, NoticeBar &errors, QString lane)
    : m_workspace(workspace), m_jobs(jobs), m_errors(errors), m_lane(std::move(lane))
{
    connect(&m_workspace, &Workspace::currentRunChanged, this, [this] { m_jobs.cancel(m_lane); });
}

void ModelEditor::apply(const QString &name, Change change)
{
    if (!m_workspace.currentRun())
        return;
    m_waiting.emplace_back(name, std::move(change));
    if (m_waiting.size() == 1)
        startNext();
}

void ModelEditor::startNext()
{
    if (m_waiting.empty())
        return;
    const auto fail = [this](const std::exception_ptr &failure) {
        m_waiting.clear();
        if (const QString message = messageOf(failure); !message.isEmpty())
            m_errors.setNotices({{message}});
    };
    m_jobs.run(
        {m_lane, m_waiting.front().first, fail},
        [run = *m_workspace.currentRun(), change = m_waiting.front().second, font = QApplication::font(),
         seen = m_workspace.seenFiles()](const Task &task) {
            Edited edited = change({run.training->data, labelledRows(run.training->data, run.training->rows)},
                                   *run.model, task.part(0, 0.8));
            return std::pair(editedRun(run, std::move(edited.body), seen, font, task.part(0.8, 1)),
                             std::move(edited.then));
        },
        [this](std::pair<ShownRun, std::function<void()>> edited) {
            const QString name = m_waiting.front().first;
            m_waiting.pop_front();
            m_errors.setNotices({});
            m_workspace.commitRun(name, std::move(edited.first));
            if (edited.second)
                edited.second();
            startNext();
        });
}

} // namespace coppice
