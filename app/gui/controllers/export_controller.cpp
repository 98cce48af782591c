#include "app/gui/controllers/export_controller.h"

#include "core/export/model_text.h"
#include "core/io/files.h"
#include "core/io/model_file.h"
#include "widgets/common/actions.h"
#include "widgets/common/labels.h"
#include "widgets/models/model_list.h"
#include "widgets/tree/tree_canvas.h"
#include "widgets/tree/tree_page.h"
#include "widgets/tree/tree_picture.h"

#include <QApplication>
#include <QClipboard>
#include <QFileInfo>

namespace coppice {
namespace {

TreePicture pictureOf(const TreePage &page)
{
    return {page.canvas()->scene(), page.canvas()->treeLayout()};
}

} // namespace

ExportController::ExportController(const WindowParts &parts)
    : Controller(parts),
      saveModelAction(
          makeAction(this, {"saveModel", tr("&Save the Model…")}, &ExportController::saveModelAs)),
      exportPictureAction(
          makeAction(this, {"exportPicture", tr("&Export the Tree as SVG, PNG or PDF…"), tr("Ctrl+E")},
                     &ExportController::exportPicture)),
      copyPictureAction(makeAction(this,
                                   {"copyPicture", tr("Copy the Tree as a &Picture"), tr("Ctrl+Shift+C")},
                                   &ExportController::copyPicture)),
      copyTextAction(makeAction(this, {"copyText", tr("Copy the Model as &Text"), tr("Ctrl+Alt+C")},
                                &ExportController::copyText))
{
    m_bench.treePage->addSharingActions({exportPictureAction, copyPictureAction, copyTextAction});
    m_bench.modelList->addAction(saveModelAction);
    connect(&m_workspace, &Workspace::currentRunChanged, this, &ExportController::enableActions);
    enableActions();
}

void ExportController::enableActions()
{
    const ShownRun *run = m_workspace.currentRun();
    for (QAction *action : {saveModelAction, copyTextAction})
        action->setEnabled(run != nullptr);
    for (QAction *action : {exportPictureAction, copyPictureAction})
        action->setEnabled(run != nullptr && run->scene != nullptr);
}

QString ExportController::suggestedName() const
{
    const Run &run = *m_workspace.currentRun();
    return QFileInfo(toQt(run.data.name())).completeBaseName() + "-" + toQt(run.spec.learner().name());
}

void ExportController::saveModelAs()
{
    const std::shared_ptr<const Model> model = m_workspace.currentRun()->model;
    const QString path = askFileToSave(tr("Save the Model"), suggestedName(), tr("Coppice models (*.json)"));
    if (path.isEmpty())
        return;
    m_jobs.run(
        {"save " + path, tr("Saving the model")},
        [=](const Task &) {
            saveModel(*model, path.toStdString());
            return QString(path);
        },
        [this](const QString &saved) { mention(tr("Saved %1.").arg(saved)); });
}

void ExportController::exportPicture()
{
    const TreePicture picture = pictureOf(*m_bench.treePage);
    const QString path = askFileToSave(tr("Export the Tree"), suggestedName(),
                                       tr("SVG drawing (*.svg);;PNG image (*.png);;PDF document (*.pdf)"));
    if (path.isEmpty())
        return;
    m_jobs.run(
        {"save " + path, tr("Drawing the tree")},
        [=](const Task &task) {
            const QByteArray contents = picture.fileContents(QFileInfo(path).suffix().toLower());
            task.checkpoint();
            writeFile(path.toStdString(), contents.toStdString());
            return QString(path);
        },
        [this](const QString &saved) { mention(tr("Saved %1.").arg(saved)); });
}

void ExportController::copyPicture()
{
    m_jobs.run(
        {"copy", tr("Drawing the tree")},
        [picture = pictureOf(*m_bench.treePage)](const Task &) { return picture.image(); },
        [this](const QImage &image) {
            QApplication::clipboard()->setImage(image);
            mention(tr("Copied the tree as it is folded now."));
        });
}

void ExportController::copyText()
{
    m_jobs.run(
        {"copy", tr("Writing out the model")},
        [model = m_workspace.currentRun()->model](const Task &) { return toQt(modelText(*model)); },
        [this](const QString &text) {
            QApplication::clipboard()->setText(text);
            mention(tr("Copied the whole model as text."));
        });
}

} // namespace coppice
