#include "app/gui/controllers/prediction_controller.h"

#include "core/io/predictions.h"
#include "core/io/table_reader.h"
#include "widgets/common/labels.h"
#include "widgets/common/ticking.h"
#include "widgets/models/model_list.h"

#include <QFileInfo>
#include <QMetaObject>
#include <QStringList>

#include <algorithm>

namespace coppice {

PredictionController::PredictionController(const WindowParts &parts)
    : Controller(parts),
      predictAction(makeAction(this, {"predictFile", tr("&Predict the Rows of a File…"), tr("Ctrl+P")},
                               &PredictionController::chooseFile))
{
    m_bench.modelList->addAction(predictAction);
    predictAction->setEnabled(false);
    connect(&m_workspace, &Workspace::currentRunChanged, this, [this] {
        predictAction->setEnabled(m_workspace.currentRun() != nullptr &&
                                  m_workspace.currentRun()->model->predicts());
    });
}

void PredictionController::chooseFile()
{
    const Run run = *m_workspace.currentRun();
    const QString path = askFileToOpen(tr("Choose the Rows to Predict"), tableFilters());
    if (path.isEmpty())
        return;
    m_errors.setNotices({});
    m_jobs.run(
        {"predict", tr("Reading the file")},
        [=](const Task &task) {
            return columnsOfRowsToPredict(path.toStdString(), *run.model, readingOf(run), task);
        },
        // A dialog must not open while the job runner is still handing over.
        [=, this](const std::vector<std::string> &columns) {
            QMetaObject::invokeMethod(this, [=, this] { predict(run, path, columns); }, Qt::QueuedConnection);
        });
}

void PredictionController::predict(const Run &run, const QString &path,
                                   const std::vector<std::string> &columns)
{
    const Schema &schema = run.model->inputSchema();
    const std::vector<ColumnIndex> predictors = schema.predictors();
    QStringList entries{tr("The reason for each prediction")};
    for (const std::string &name : columns)
        entries << tr("The column %1").arg(oneLine(name));
    const auto isIdentifier = [&](int place) {
        return place > 0 && !std::ranges::binary_search(
                                predictors, schema.find(columns[place - 1]).value_or(schema.size()));
    };
    const auto ticked = askForTicks(m_bench.window(), tr("Predict a File"),
                                    tr("Tick what to keep beside the predictions and their probabilities."),
                                    entries, isIdentifier);
    if (!ticked)
        return;
    PredictionColumns wanted;
    for (const int place : *ticked) {
        if (place > 0)
            wanted.kept.push_back(columns[place - 1]);
        else
            wanted.explanation = true;
    }
    const QString target = askFileToSave(
        tr("Save the Predictions"), QFileInfo(path).completeBaseName() + "-predicted", tr("CSV (*.csv)"));
    if (target.isEmpty())
        return;
    if (QFileInfo(target) == QFileInfo(path)) {
        m_errors.setNotices({{tr("That would overwrite the rows themselves. Choose another name.")}});
        return;
    }
    m_jobs.run(
        {savingLane + target, tr("Predicting")},
        [=](const Task &task) {
            std::vector<Note> notes;
            writeFile(target.toStdString(), [&](const ByteSink &write) {
                notes = writePredictions(*run.model, path.toStdString(), readingOf(run), wanted, write, task);
            });
            return notes;
        },
        [this, path, target](const std::vector<Note> &notes) {
            std::vector<Notice> remarks;
            remarks.reserve(notes.size());
            for (const Note &note : notes)
                remarks.push_back({tr("Predicting %1: %2").arg(QFileInfo(path).fileName(), toQt(note.text))});
            m_remarks.setNotices(remarks);
            mention(tr("Saved %1, with a prediction for each row.").arg(target));
        });
}

} // namespace coppice
