#include "app/gui/file_controller.h"

#include "app/common/samples.h"
#include "core/edits/label_edits.h"
#include "core/io/table_reader.h"
#include "widgets/common/actions.h"
#include "widgets/common/labels.h"
#include "widgets/data/table_model.h"
#include "widgets/data/table_view.h"

#include <QComboBox>
#include <QFileInfo>
#include <QSettings>
#include <QTabWidget>

namespace coppice {

FileController::FileController(const WindowParts &parts, QObject *parent)
    : Controller(parts, parent),
      openAction(makeAction(this, {"open", tr("&Open…"), QKeySequence::Open, "open"}, [this] {
          if (const QString path = askFileToOpen(tr("Open a Table"), tableFilters()); !path.isEmpty())
              open(path);
      }))
{
    connect(&m_workspace, &Workspace::tableChanged, this, &FileController::showTable);
    connect(m_bench.classChoice, &QComboBox::activated, this, &FileController::chooseClass);
}

void FileController::open(const QString &reference, const ReadOptions &options)
{
    const bool isSample = reference.startsWith("sample:");
    const QString source = isSample ? reference : QFileInfo(reference).absoluteFilePath();
    const auto fail = [=, this](const std::exception_ptr &failure) {
        try {
            std::rethrow_exception(failure);
        } catch (const ReadError &error) {
            m_errors.setNotices({noticeOf(error.what(), error.remedies(), source, options)});
        } catch (const Cancelled &) {
            mention(tr("Cancelled."));
        } catch (...) {
            m_errors.setNotices({{messageOf(failure)}});
        }
    };
    m_jobs.run(
        {"open", tr("Reading %1").arg(QFileInfo(source).fileName()), fail},
        [=](const Task &task) { return readTable(locate(source.toStdString()), options, task); },
        [=, this](LoadedTable loaded) {
            m_errors.setNotices({});
            m_workspace.open({std::move(loaded.data), source.toStdString(), options});
            std::vector<Notice> notices;
            for (const Note &note : loaded.notes)
                notices.push_back(noticeOf(note.text, note.remedies, source, options));
            m_bench.readerNotes->setNotices(std::move(notices));
            m_bench.tabs->setCurrentWidget(m_bench.dataPage);
            if (!isSample)
                remember(source);
        });
}

Notice FileController::noticeOf(const std::string &text, const std::vector<Remedy> &remedies,
                                const QString &reference, const ReadOptions &options)
{
    Notice notice{toQt(text)};
    for (const Remedy &remedy : remedies) {
        ReadOptions changed = options;
        remedy.apply(changed);
        notice.choices.push_back({toQt(remedy.action), [=, this] { open(reference, changed); }});
    }
    return notice;
}

QStringList FileController::recentFiles()
{
    return QSettings().value("recentFiles").toStringList();
}

void FileController::remember(const QString &path)
{
    constexpr qsizetype mostRemembered = 10;
    QStringList paths = recentFiles();
    paths.removeAll(path);
    paths.prepend(path);
    QSettings().setValue("recentFiles", paths.mid(0, mostRemembered));
    emit recentFilesChanged();
}

void FileController::showTable()
{
    const Schema &schema = m_workspace.data().schema();
    m_bench.tableModel->setTable(m_workspace.data());
    m_bench.tableView->fitColumns();
    QStringList names;
    for (const Attribute &attribute : schema.attributes)
        names << oneLine(attribute.name);
    m_bench.classChoice->clear();
    m_bench.classChoice->addItems(names);
    m_bench.classChoice->setCurrentIndex(static_cast<int>(schema.classColumn));
}

void FileController::chooseClass(ColumnIndex column)
{
    TableVersion table = m_workspace.table();
    if (column == table.data.schema().classColumn)
        return;
    table.data = table.data.withClass(column);
    table.reading.className = table.data.schema()[column].name;
    m_workspace.setTable(std::move(table));
}

} // namespace coppice
