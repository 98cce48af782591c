#include "app/gui/run.h"

#include "app/common/command_text.h"

namespace coppice {

ShownRun prepareToShow(Run run, const QFont &font, const Task &task)
{
    auto scene = std::make_shared<const TreeScene>(run.model, font, task);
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

QString commandLineOf(const Run &run, const std::string &tableFile)
{
    std::vector<std::string> words{"coppice-cli", "evaluate",
                                   run.origin.isExact ? run.origin.source : tableFile, "--learner",
                                   run.spec.settings().text()};
    for (const FilterSpec &filter : run.spec.filters())
        words.insert(words.end(), {"--filter", filter.settings().text()});
    for (const auto &flags :
         {flagsOf(run.plan, run.testFile), flagsOf(run.origin.isExact ? run.origin.reading : ReadOptions())})
        words.insert(words.end(), flags.begin(), flags.end());
    return QString::fromStdString(shellLine(words));
}

} // namespace coppice
