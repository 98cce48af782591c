#include "app/gui/controllers/import_controller.h"

#include "app/common/samples.h"
#include "app/gui/controllers/project_controller.h"
#include "core/edits/column_edits.h"
#include "core/edits/label_edits.h"
#include "core/io/files.h"
#include "core/io/project_file.h"
#include "widgets/common/actions.h"
#include "widgets/data/data_page.h"
#include "widgets/data/import_dialog.h"
#include "widgets/data/reader_notices.h"
#include "widgets/plots/scatter_page.h"

#include <QApplication>
#include <QClipboard>
#include <QFileInfo>
#include <QMessageBox>
#include <QPushButton>
#include <QSettings>
#include <QTabWidget>

namespace coppice {
namespace {

ImportPreview previewOf(const std::filesystem::path &path, const std::string &bytes,
                        const ReadOptions &options, const Task &task)
{
    ImportPreview preview;
    try {
        preview.glimpse = glimpseTable(path, bytes, options, task);
        preview.table = parseTable(path, bytes, options, task);
    } catch (const ReadError &error) {
        preview.fault = error.what();
        preview.remedies = error.remedies();
    }
    return preview;
}

bool agreesToLoseEdits(QWidget *window)
{
    QMessageBox question(QMessageBox::Warning, ImportController::tr("Read the File Again"),
                         ImportController::tr("Reading the file again drops the edits made to the table."),
                         QMessageBox::Cancel, window);
    question.setInformativeText(ImportController::tr(
        "To keep them, cancel and use the Column menu, which can change a type and merge labels."));
    const QAbstractButton *proceed =
        question.addButton(ImportController::tr("&Read Again"), QMessageBox::AcceptRole);
    question.setDefaultButton(QMessageBox::Cancel);
    question.exec();
    return question.clickedButton() == proceed;
}

Dataset tableForPoints()
{
    Dataset table = blankTable({"x", "y", "class"});
    for (const ColumnIndex column : {0, 1})
        table = withColumnRetyped(table, column, ColumnType::Numeric).data;
    return withLabels(table, 2, {{"A"}, {"B"}});
}

} // namespace

std::filesystem::path ImportController::Source::path() const
{
    return pasted ? "Pasted table" : locate(reference);
}

std::string ImportController::Source::bytes(const Task &task) const
{
    return pasted ? *pasted : readFile(path(), task);
}

ImportController::ImportController(const WindowParts &parts, ProjectController &projects)
    : Controller(parts),
      openAction(makeAction(this, {"open", tr("&Open…"), QKeySequence::Open, "open"},
                            [this] {
                                if (const QString path =
                                        askFileToOpen(tr("Open a Table or a Project"), tableFilters());
                                    !path.isEmpty())
                                    open(path);
                            })),
      pasteTableAction(makeAction(this, {"pasteTable", tr("&Paste a Table"), tr("Ctrl+Shift+V")},
                                  [this] {
                                      read({.pasted = std::make_shared<const std::string>(
                                                QApplication::clipboard()->text().toStdString())},
                                           {}, Aim::Open);
                                  })),
      newTableAction(makeAction(
          this, {"newTable", tr("&Type in a Table"), QKeySequence::New},
          [this] { openBlank(blankTable({"attribute 1", "attribute 2", "attribute 3", "class"}), false); })),
      newPointsAction(makeAction(this, {"newPoints", tr("&Click Points onto a Plot")},
                                 [this] { openBlank(tableForPoints(), true); })),
      readAgainAction(
          makeAction(this, {"importOptions", tr("&Import Options…")},
                     [this] { askHowToRead(m_source, m_workspace.table().origin.reading, Aim::ReadAgain); })),
      m_projects(projects)
{
    m_bench.dataPage->notes->addStandingAction(readAgainAction);
    readAgainAction->setEnabled(false);
    connect(&m_projects, &ProjectController::fileUsed, this, &ImportController::remember);
    connect(&m_workspace, &Workspace::opened, this, [this] {
        m_source = {m_workspace.table().origin.source};
        readAgainAction->setEnabled(!m_source.reference.empty());
        m_bench.dataPage->notes->setNotices({});
        m_remarks.setNotices({});
        m_bench.tabs->setCurrentWidget(m_bench.dataPage);
    });
}

void ImportController::open(const QString &reference)
{
    if (reference.endsWith(".lesson", Qt::CaseInsensitive)) {
        emit lessonChosen(QFileInfo(reference).absoluteFilePath());
        return;
    }
    read({(reference.startsWith("sample:") ? reference : QFileInfo(reference).absoluteFilePath())
              .toStdString()},
         {}, Aim::Open);
}

void ImportController::read(const Source &source, const ReadOptions &options, Aim aim)
{
    using Read = std::variant<LoadedTable, OpenedProject>;
    const QString reference = toQt(source.reference);
    m_jobs.run(
        {"open", tr("Reading %1").arg(QFileInfo(reference).fileName()),
         [=, this](const std::exception_ptr &failure) { explainFailure(failure, source, options, aim); }},
        [=, font = QApplication::font()](const Task &task) -> Read {
            std::string bytes = source.bytes(task.part(0, 0.1));
            if (aim == Aim::Open && isProject(source.path(), bytes))
                return prepareProject(
                    parseProject(source.path().filename().string(), std::move(bytes), task.part(0.1, 1)),
                    font, task);
            return parseTable(source.path(), std::move(bytes), options, task.part(0.1, 1));
        },
        [=, this](const Read &read) {
            if (const auto *table = std::get_if<LoadedTable>(&read)) {
                adopt(*table, source, options, aim);
                return;
            }
            m_projects.whenWorkIsSafe([=, this] {
                m_projects.show(std::get<OpenedProject>(read), reference, true);
                remember(reference);
            });
        });
}

void ImportController::explainFailure(const std::exception_ptr &failure, const Source &source,
                                      const ReadOptions &options, Aim aim)
{
    const auto ask = [=, this] { askHowToRead(source, options, aim); };
    try {
        std::rethrow_exception(failure);
    } catch (const ReadError &error) {
        // With a remedy, the file is not wrong but ambiguous.
        if (!error.remedies().empty())
            ask();
        else if (isProject(source.reference, {}))
            m_errors.setNotices({{toQt(error.what())}});
        else
            m_errors.setNotices({{toQt(error.what()), {{tr("Import Options…"), ask}}}});
    } catch (const Cancelled &) {
        mention(tr("Reading was cancelled."));
    } catch (...) {
        m_errors.setNotices({{messageOf(failure)}});
    }
}

void ImportController::askHowToRead(const Source &source, const ReadOptions &options, Aim aim)
{
    auto *dialog = new ImportDialog(toQt(source.path().filename().string()), options, m_bench.window());
    dialog->setAttribute(Qt::WA_DeleteOnClose);
    const auto preview = [=, this] {
        const auto fail = [dialog](const std::exception_ptr &failure) {
            if (const QString message = messageOf(failure); !message.isEmpty())
                dialog->showPreview({.fault = message.toStdString()});
        };
        m_jobs.run(
            {"preview", {}, fail},
            [source, chosen = dialog->options()](const Task &task) {
                return previewOf(source.path(), source.bytes(task), chosen, task);
            },
            [dialog](ImportPreview read) { dialog->showPreview(std::move(read)); });
    };
    connect(dialog, &ImportDialog::optionsChanged, this, preview);
    connect(dialog, &QDialog::finished, this, [=, this](int result) {
        m_jobs.cancel("preview");
        if (const std::optional<LoadedTable> table = dialog->table(); result == QDialog::Accepted && table)
            adopt(*table, source, ReadOptions(dialog->options()), aim);
    });
    // In this order, so that the preview counts as the dialog's own job.
    dialog->open();
    preview();
}

void ImportController::adopt(const LoadedTable &loaded, const Source &source, const ReadOptions &options,
                             Aim aim)
{
    const TableOrigin origin{source.reference, options, !source.pasted};
    const auto showNotes = [=, this] {
        m_errors.setNotices({});
        m_source = source;
        readAgainAction->setEnabled(true);
        m_bench.dataPage->notes->setNotices(noticesOf(loaded.notes, [=, this](const Remedy &remedy) {
            // As they now stand, with the class and the ignored columns that were chosen since.
            ReadOptions changed = m_workspace.table().origin.reading;
            remedy.apply(changed);
            read(source, changed, Aim::ReadAgain);
        }));
    };
    if (aim == Aim::ReadAgain) {
        if (!m_workspace.table().origin.isExact && (!source.pasted || m_workspace.undoStack().canUndo()) &&
            !agreesToLoseEdits(m_bench.window()))
            return;
        m_editor.commit(tr("Read the File Again"), loaded.data, origin);
        showNotes();
        return;
    }
    m_projects.whenWorkIsSafe([=, this] {
        m_projects.show({{loaded.data, origin}}, {}, origin.isExact);
        showNotes();
        if (origin.isExact && !source.reference.starts_with("sample:"))
            remember(toQt(source.reference));
    });
}

void ImportController::openBlank(const Dataset &table, bool isDrawn)
{
    m_projects.whenWorkIsSafe([=, this] {
        m_projects.show({{table}}, {}, true);
        emit blankTableOpened();
        if (isDrawn) {
            m_bench.tabs->setCurrentWidget(m_bench.scatterPage);
            m_bench.scatterPage->setDrawing(true);
            return;
        }
        m_bench.dataPage->notes->setNotices(
            {{tr("Type the rows, with Tab between cells. A column takes its type from its first entry; "
                 "double-click its heading to name it.")}});
        m_bench.dataPage->setFocus();
    });
}

QStringList ImportController::recentFiles()
{
    return QSettings().value("recentFiles").toStringList();
}

void ImportController::remember(const QString &path)
{
    constexpr qsizetype mostRemembered = 10;
    QStringList paths = recentFiles();
    paths.removeAll(path);
    paths.prepend(path);
    QSettings().setValue("lastFolder", QFileInfo(path).path());
    QSettings().setValue("recentFiles", paths.mid(0, mostRemembered));
    emit recentFilesChanged();
}

} // namespace coppice
