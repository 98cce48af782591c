#include "app/gui/run.h"

#include "app/common/command_text.h"
#include "core/learners/registry.h"

#include <algorithm>

namespace coppice {

namespace {

std::shared_ptr<const TreeScene> sceneOf(const std::shared_ptr<const Model> &model, const QFont &font,
                                         const Task &task)
{
    return model->tree() ? std::make_shared<const TreeScene>(model, font, task) : nullptr;
}

} // namespace

ShownRun prepareToShow(Run run, const QFont &font, const Task &task)
{
    auto scene = sceneOf(run.model, font, task);
    auto training = std::make_shared<const TrainingTable>(run.spec.trainingTable(run.data, task.silent()));
    // The tree's columns and labels are looked up in that table, and a stored run could say anything.
    const auto isAlike = [](const Attribute &one, const Attribute &other) {
        return one.type == other.type &&
               (one.type != ColumnType::Nominal || one.ignored || one.labels.size() == other.labels.size());
    };
    if (!std::ranges::equal(run.model->schema().attributes, training->data.schema().attributes, isAlike))
        throw Error("A model does not fit the table that it was learned from.");
    return {std::move(run), std::move(scene), std::move(training)};
}

ShownRun baselineRun(const TableState &table, const QFont &font, const Task &task)
{
    Run run{.spec = LearnerSpec(zeroR()), .data = table.data, .origin = table.origin};
    run.spec.setFilters(table.filters);
    run.model = std::make_shared<const Model>(run.spec.train(run.data, task));
    return prepareToShow(std::move(run), font, task);
}

ShownRun editedRun(ShownRun run, Model::Body body, const std::set<std::string> &seenFiles, const QFont &font,
                   const Task &task)
{
    if (!run.model->isEdited() || run.model->body().index() != body.index())
        run.id = 0;
    run.model = std::make_shared<const Model>(run.model->edited(std::move(body)));
    run.scene = sceneOf(run.model, font, task);
    run.seenFiles.insert(seenFiles.begin(), seenFiles.end());
    run.plan = OnTrainingRows();
    run.testFile.clear();
    run.testNotes.clear();
    run.whyUntested.clear();
    run.evaluation =
        std::make_shared<const Evaluation>(evaluate(run.data, run.spec, *run.model, run.plan, task));
    return run;
}

QString commandLineOf(const Run &run, const std::string &tableFile)
{
    if (run.model->isEdited())
        return {};
    const bool isTested = run.model->predicts();
    std::vector<std::string> words{"coppice-cli", isTested ? "evaluate" : "associate",
                                   run.origin.isExact ? run.origin.source : tableFile, "--learner",
                                   run.spec.settings().text()};
    for (const FilterSpec &filter : run.spec.filters())
        words.insert(words.end(), {"--filter", filter.settings().text()});
    for (const auto &flags :
         {isTested ? flagsOf(run.plan, run.testFile) : std::vector<std::string>(), flagsOf(readingOf(run))})
        words.insert(words.end(), flags.begin(), flags.end());
    return QString::fromStdString(shellLine(words));
}

} // namespace coppice
