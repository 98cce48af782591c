#pragma once

#include "app/gui/controllers/controller.h"
#include "core/experiments/experiment_table.h"

#include <QAction>
#include <QStringList>

#include <filesystem>
#include <optional>

namespace coppice {

class ExperimentView;

/// Sets up, runs and resumes an experiment.
class ExperimentController : public Controller {
    Q_OBJECT

public:
    explicit ExperimentController(const WindowParts &parts);

    QAction *const showAction;

private:
    void show();
    void addTables(const QStringList &references);
    void addOpenTable();
    void addSamples();
    void addLearner();
    void open();
    void run();
    void gather();
    void saveTable();

    ExperimentView *m_view = nullptr; ///< It has whole paths; the file has them from its own folder.
    std::filesystem::path m_file;
    std::optional<ExperimentTable> m_table;
};

} // namespace coppice
