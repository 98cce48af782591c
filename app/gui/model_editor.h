#pragma once

#include "app/gui/job_runner.h"
#include "app/gui/workspace.h"
#include "widgets/common/notice_bar.h"

#include <QObject>
#include <QString>

#include <deque>
#include <functional>

namespace coppice {

/// Makes edits to the current model in a worker, one after another so that quick ones are not lost, each as
/// one step to undo. They are dropped if another model becomes the current one.
class ModelEditor : public QObject {
    Q_OBJECT

public:
    struct Edited {
        Body body;
        std::function<void()> then;
    };
    /// The table has only the rows that may be learned from.
    using Change = std::function<Edited(const TrainingTable &, const Model &, const Task &)>;

    ModelEditor(Workspace &workspace, JobRunner &jobs, NoticeBar &errors, QString lane);

    void apply(const QString &name, Change change);

private:
    void startNext();

    Workspace &m_workspace;
    JobRunner &m_jobs;
    NoticeBar &m_errors;
    QString m_lane;
    std::deque<std::pair<QString, Change>> m_waiting; ///< The first is being made.
};

} // namespace coppice
