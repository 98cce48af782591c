#include "app/gui/controllers/export_controller.h"

#include "core/export/code/formats.h"
#include "core/export/model_text.h"
#include "core/io/files.h"
#include "core/io/model_file.h"
#include "core/model/wording.h"
#include "widgets/common/actions.h"
#include "widgets/common/labels.h"
#include "widgets/models/model_list.h"
#include "widgets/results/report.h"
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
      exportModelAction(makeAction(
          this, {"exportModel", tr("Export the Model as S&QL, Python, C, PMML…"), tr("Ctrl+Shift+E")},
          &ExportController::exportModel)),
      reportAction(makeAction(this, {"saveReport", tr("Save a Rep&ort…")}, &ExportController::saveReport)),
      exportPictureAction(
          makeAction(this, {"exportPicture", tr("&Export the Tree as SVG, PNG or PDF…"), tr("Ctrl+E")},
                     &ExportController::exportPicture)),
      copyPictureAction(makeAction(this,
                                   {"copyPicture", tr("Copy the Tree as a P&icture"), tr("Ctrl+Shift+C")},
                                   &ExportController::copyPicture)),
      copyTextAction(makeAction(this, {"copyText", tr("Copy the Model as Te&xt"), tr("Ctrl+Alt+C")},
                                &ExportController::copyText))
{
    m_bench.treePage->addMenu(
        tr("Export"), "export",
        {exportPictureAction, copyPictureAction, copyTextAction, exportModelAction, reportAction});
    m_bench.modelList->addActions({saveModelAction, exportModelAction, reportAction});
    connect(&m_workspace, &Workspace::currentRunChanged, this, &ExportController::enableActions);
    enableActions();
}

void ExportController::enableActions()
{
    const ShownRun *run = m_workspace.currentRun();
    for (QAction *action : {saveModelAction, exportModelAction, reportAction, copyTextAction})
        action->setEnabled(run != nullptr);
    for (QAction *action : {exportPictureAction, copyPictureAction})
        action->setEnabled(run != nullptr && run->scene != nullptr);
}

QString ExportController::suggestedName() const
{
    const Run &run = *m_workspace.currentRun();
    return QFileInfo(toQt(run.data.name())).completeBaseName() + "-" +
           toQt(titleOf(*run.model, run.spec.learner().name())).remove(',').replace(' ', '-');
}

void ExportController::saveModelAs()
{
    const std::shared_ptr<const Model> model = m_workspace.currentRun()->model;
    const QString path = askFileToSave(tr("Save the Model"), suggestedName(), tr("Coppice models (*.json)"));
    saveInBackground(path, tr("Saving the model"), [model](const Task &) { return modelToText(*model); });
}

void ExportController::exportModel()
{
    const std::shared_ptr<const Model> model = m_workspace.currentRun()->model;
    QStringList filters;
    for (const ExportKind &kind : exportKinds)
        filters << QString("%1 (*.%2)").arg(toQt(kind.title), toQt(kind.suffix));
    const QString path = askFileToSave(tr("Export the Model"), suggestedName(), filters.join(";;"));
    saveInBackground(
        path, tr("Exporting the model"),
        [model, suffix = QFileInfo(path).suffix().toLower().toStdString()](const Task &) {
            const auto *kind = std::ranges::find(exportKinds, suffix, &ExportKind::suffix);
            if (kind == exportKinds.end())
                throw Error(tr("End the file's name with .sql, .py, .c, .pmml, .dot or .txt.").toStdString());
            return exported(*model, kind->format);
        });
}

void ExportController::saveReport()
{
    const ShownRun run = *m_workspace.currentRun();
    const ReportTexts texts{toQt(testDescription(run)), m_workspace.commandLine(run)};
    const QString path =
        askFileToSave(tr("Save a Report"), suggestedName(), tr("Web page (*.html);;PDF document (*.pdf)"));
    saveInBackground(path, tr("Writing the report"), [=, font = QApplication::font()](const Task &task) {
        return reportContents(run, run.scene, texts, font, QFileInfo(path).suffix().toLower(), task)
            .toStdString();
    });
}

void ExportController::exportPicture()
{
    const TreePicture picture = pictureOf(*m_bench.treePage);
    const QString path = askFileToSave(tr("Export the Tree"), suggestedName(),
                                       tr("SVG drawing (*.svg);;PNG image (*.png);;PDF document (*.pdf)"));
    saveInBackground(path, tr("Drawing the tree"), [=](const Task &) {
        return picture.fileContents(QFileInfo(path).suffix().toLower()).toStdString();
    });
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
        [model = m_workspace.currentRun()->model](const Task &) {
            return toQt(modelText(*model, Members::All));
        },
        [this](const QString &text) {
            QApplication::clipboard()->setText(text);
            mention(tr("Copied the whole model as text."));
        });
}

} // namespace coppice
