#include "app/gui/controllers/controller.h"

#include "core/io/files.h"
#include "widgets/data/column_panel.h"
#include "widgets/data/data_page.h"
#include "widgets/data/grid_view.h"

#include <QFileDialog>
#include <QRegularExpression>
#include <QSettings>
#include <QTabWidget>

namespace coppice {
namespace {

QString chosenFile(QFileDialog &dialog)
{
    QSettings settings;
    dialog.setDirectory(settings.value("lastFolder", QDir::homePath()).toString());
    if (dialog.exec() != QDialog::Accepted)
        return {};
    settings.setValue("lastFolder", QFileInfo(dialog.selectedFiles().first()).path());
    return dialog.selectedFiles().first();
}

} // namespace

QString Controller::askFileToOpen(const QString &title, const QString &filters)
{
    QFileDialog dialog(m_bench.window(), title, {}, filters);
    dialog.setFileMode(QFileDialog::ExistingFile);
    return chosenFile(dialog);
}

QStringList Controller::askFilesToOpen(const QString &title, const QString &filters)
{
    QFileDialog dialog(m_bench.window(), title, {}, filters);
    dialog.setFileMode(QFileDialog::ExistingFiles);
    return chosenFile(dialog).isEmpty() ? QStringList() : dialog.selectedFiles();
}

void Controller::saveInBackground(const QString &path, const QString &title,
                                  std::function<std::string(const Task &)> contents)
{
    if (path.isEmpty())
        return;
    m_errors.setNotices({});
    m_jobs.run(
        {savingLane + path, title},
        [path, contents = std::move(contents)](const Task &task) {
            const std::string bytes = contents(task);
            task.checkpoint();
            writeFile(path.toStdString(), bytes);
            return QString(path);
        },
        [this](const QString &saved) { mention(tr("Saved %1.").arg(saved)); });
}

QString Controller::askFileToSave(const QString &title, const QString &suggestedName, const QString &filters)
{
    QFileDialog dialog(m_bench.window(), title, {}, filters);
    dialog.setAcceptMode(QFileDialog::AcceptSave);
    const auto takeSuffix = [&dialog](const QString &filter) {
        dialog.setDefaultSuffix(QRegularExpression(R"(\*\.(\w+))").match(filter).captured(1));
    };
    connect(&dialog, &QFileDialog::filterSelected, this, takeSuffix);
    takeSuffix(filters);
    dialog.selectFile(suggestedName + "." + dialog.defaultSuffix());
    return chosenFile(dialog);
}

void Controller::finishTyping() const
{
    m_bench.dataPage->grid->finishEditing();
    m_bench.columnPanel->finishRenaming();
}

bool Controller::canEditGrid()
{
    const ShownTable &shown = m_workspace.shown();
    if (shown.isFiltered)
        m_errors.setNotices(
            {{tr("This is the table after its filters. Turn off After Filters to edit it.")}});
    else if (!shown.data.isSameVersion(m_workspace.data()))
        m_errors.setNotices(
            {{tr("That was not done, because the rows to show are still being worked out.")}});
    else
        return true;
    return false;
}

ColumnIndex Controller::currentColumn() const
{
    return std::max(m_bench.dataPage->grid->currentIndex().column(), 0);
}

void Controller::goToColumn(ColumnIndex column) const
{
    GridView *grid = m_bench.dataPage->grid;
    grid->goTo(grid->currentIndex().row(), static_cast<int>(column));
}

void Controller::enableWithGrid(QAction *action)
{
    const auto enable = [this, action] {
        action->setEnabled(m_workspace.isOpen() && m_bench.tabs->currentWidget() == m_bench.dataPage);
    };
    connect(m_bench.tabs, &QTabWidget::currentChanged, this, enable);
    connect(&m_workspace, &Workspace::opened, this, enable);
    enable();
}

QString tableFilters()
{
    return Controller::tr("Tables and projects (*.coppice *.arff *.csv *.tsv *.txt *.xlsx *.xlsm *.data "
                          "*.names *.test *.lesson);;All files (*)");
}

} // namespace coppice
