#include "app/gui/controllers/experiment_controller.h"

#include "app/common/samples.h"
#include "core/io/files.h"
#include "widgets/common/labels.h"
#include "widgets/common/ticking.h"
#include "widgets/compare/compare_page.h"
#include "widgets/compare/experiment_view.h"
#include "widgets/learner/learner_panel.h"

#include <QString>

#include <utility>

namespace coppice {
namespace {

constexpr const char *experimentLane = "experiment";

bool isSample(const std::string &reference)
{
    return reference.starts_with("sample:");
}

Experiment withPathsFrom(const std::filesystem::path &file, Experiment experiment)
{
    for (Experiment::Table &table : experiment.tables)
        if (!isSample(table.reference))
            table.reference =
                std::filesystem::path(table.reference).lexically_proximate(file.parent_path()).string();
    return experiment;
}

ExperimentRuns runsOf(const std::filesystem::path &file, const Experiment &experiment)
{
    return {withPathsFrom(file, experiment), resultsFolderOf(file), locatorFrom(file)};
}

} // namespace

ExperimentController::ExperimentController(const WindowParts &parts)
    : Controller(parts),
      showAction(makeAction(this, {"showExperiment", tr("E&xperiment Over Several Tables")},
                            &ExperimentController::show))
{
    showAction->setIconText(tr("Experiment"));
    showAction->setEnabled(false);
    connect(&m_workspace, &Workspace::opened, showAction, [this] { showAction->setEnabled(true); });
}

void ExperimentController::show()
{
    m_bench.tabs->setCurrentWidget(m_bench.comparePage);
    if (std::exchange(m_view, m_bench.comparePage->showExperiment()) != nullptr)
        return;
    connect(m_view, &ExperimentView::tablesWanted, this,
            [this] { addTables(askFilesToOpen(tr("Add Tables"), tableFilters())); });
    connect(m_view, &ExperimentView::openTableWanted, this, &ExperimentController::addOpenTable);
    connect(m_view, &ExperimentView::samplesWanted, this, &ExperimentController::addSamples);
    connect(m_view, &ExperimentView::learnerWanted, this, &ExperimentController::addLearner);
    connect(m_view, &ExperimentView::openingWanted, this, &ExperimentController::open);
    connect(m_view, &ExperimentView::runWanted, this, &ExperimentController::run);
    connect(m_view, &ExperimentView::savingWanted, this, &ExperimentController::saveTable);
}

void ExperimentController::addTables(const QStringList &references)
{
    Experiment experiment = m_view->experiment();
    for (const QString &reference : references)
        experiment.tables.push_back({reference.toStdString()});
    m_view->setExperiment(std::move(experiment));
}

void ExperimentController::addOpenTable()
{
    // An experiment reads its tables from files, so that it can be run again and elsewhere.
    const TableOrigin &origin = m_workspace.table().origin;
    const bool isAsRead =
        origin.isExact && origin.reading == ReadOptions{.className = origin.reading.className,
                                                        .ignored = origin.reading.ignored};
    Experiment experiment = m_view->experiment();
    if (isAsRead) {
        experiment.tables.push_back({origin.source, origin.reading.className, origin.reading.ignored});
    } else if (m_workspace.isInProjectFile(m_workspace.data())) {
        experiment.tables.push_back({m_workspace.projectPath().toStdString()});
    } else {
        m_errors.setNotices(
            {{tr("No file holds the table as it now is. Save the project, and add it again.")}});
        return;
    }
    m_errors.setNotices({});

    m_view->setExperiment(std::move(experiment));
}

void ExperimentController::addSamples()
{
    QStringList titles;
    for (const Sample &sample : samples())
        titles << toQt(sample.title);
    QStringList references;
    for (const int place : askForTicks(m_bench.window(), tr("Add Samples"),
                                       tr("Tick the samples to test on."), titles, [](int) { return false; })
                               .value_or(std::vector<int>()))
        references << toQt(samples()[place].reference());
    addTables(references);
}

void ExperimentController::addLearner()
{
    Experiment experiment = m_view->experiment();
    LearnerSpec spec = m_bench.learnerPanel->spec();
    spec.setFilters(m_workspace.table().filters);
    if (spec.learner().abilities.predicts)
        experiment.learners.push_back(spec);
    else
        mention(tr("Association rules predict nothing, so there is nothing to test."));
    m_view->setExperiment(std::move(experiment));
}

void ExperimentController::open()
{
    const std::filesystem::path file =
        askFileToOpen(tr("Open an Experiment"), tr("Experiments (*.experiment);;All files (*)"))
            .toStdString();
    if (file.empty())
        return;
    m_jobs.run(
        {experimentLane, tr("Reading the experiment")},
        [file](const Task &) { return parseExperiment(readFile(file), file.filename().string()); },
        [this, file](Experiment experiment) {
            for (Experiment::Table &table : experiment.tables)
                if (!isSample(table.reference))
                    table.reference = (file.parent_path() / table.reference).lexically_normal().string();
            m_file = file;
            m_view->setExperiment(std::move(experiment));
            gather();
        });
}

void ExperimentController::run()
{
    if (m_file.empty())
        m_file = askFileToSave(tr("Keep the Experiment"), "comparison", tr("Experiments (*.experiment)"))
                     .toStdString();
    if (m_file.empty())
        return;
    m_errors.setNotices({});
    const auto fail = [this](const std::exception_ptr &failure) {
        if (const QString message = messageOf(failure); !message.isEmpty())
            m_errors.setNotices({{message}});
        gather();
    };
    m_jobs.run(
        {experimentLane, tr("Running the experiment"), fail},
        [file = m_file, runs = runsOf(m_file, m_view->experiment())](const Task &task) {
            writeFile(file, experimentText(runs.experiment()));
            return runs.run(0, runs.experiment().runCount(), task);
        },
        [this](const std::vector<std::string> &) { gather(); });
}

void ExperimentController::gather()
{
    if (m_view->experiment().runCount() == 0)
        return;
    m_jobs.run(
        {"experiment table"},
        [runs = runsOf(m_file, m_view->experiment())](const Task &task) {
            return ExperimentTable(runs.experiment(), runs.gather(task));
        },
        [this](ExperimentTable table) { m_view->showTable(&m_table.emplace(std::move(table))); });
}

void ExperimentController::saveTable()
{
    const QString path =
        askFileToSave(tr("Save the Table"), toQt(m_file.stem().string()), tr("CSV (*.csv);;Markdown (*.md)"));
    if (m_table)
        saveInBackground(path, tr("Saving the table"),
                         [text = path.endsWith(".md") ? m_table->asMarkdown()
                                                      : m_table->asCsv()](const Task &) { return text; });
}

} // namespace coppice
