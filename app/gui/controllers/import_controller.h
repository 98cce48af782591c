#pragma once

#include "app/gui/controllers/controller.h"
#include "core/io/table_reader.h"

namespace coppice {

class ProjectController;

/// Brings work in: files, projects, samples, the clipboard and blank tables. It remembers the files.
class ImportController : public Controller {
    Q_OBJECT

public:
    ImportController(const WindowParts &parts, ProjectController &projects);

    /// `reference` is a path or a sample's. If it cannot be read, the open work stays as it is.
    void open(const QString &reference);

    static QStringList recentFiles();

    QAction *const openAction;
    QAction *const pasteTableAction;
    QAction *const newTableAction;
    QAction *const newPointsAction;
    QAction *const readAgainAction;

signals:
    void recentFilesChanged();
    void blankTableOpened();
    void lessonChosen(const QString &path);

private:
    struct Source {
        std::string reference;
        std::shared_ptr<const std::string> pasted;

        std::filesystem::path path() const;
        std::string bytes(const Task &task) const;
    };

    /// Reading the open table's file again is an edit, which keeps the models and can be undone.
    enum class Aim : std::uint8_t { Open, ReadAgain };

    void read(const Source &source, const ReadOptions &options, Aim aim);
    void explainFailure(const std::exception_ptr &failure, const Source &source, const ReadOptions &options,
                        Aim aim);
    void askHowToRead(const Source &source, const ReadOptions &options, Aim aim);
    void adopt(const LoadedTable &loaded, const Source &source, const ReadOptions &options, Aim aim);
    void openBlank(const Dataset &table, bool isDrawn);
    void remember(const QString &path);

    ProjectController &m_projects;
    Source m_source;
};

} // namespace coppice
