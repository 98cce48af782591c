#include "app/gui/run.h"

#include "app/common/command_text.h"
#include "core/edits/tree_edits.h"
#include "core/evaluation/curves.h"
#include "core/learners/registry.h"
#include "core/model/division.h"

#include <algorithm>
#include <functional>

namespace coppice {

ShownRun withMemberShown(ShownRun run, std::size_t member, const QFont &font, const Task &task)
{
    run.member = member;
    run.part = partAt({run.model, run.spec, run.training}, member, task.silent());
    run.scene = TreeScene::canDraw(*run.part.model)
                    ? std::make_shared<const TreeScene>(run.part.model, font, task)
                    : nullptr;
    return run;
}

ShownRun prepareToShow(Run run, const QFont &font, const Task &task)
{

    const auto shares =
        run.handwork ? std::make_shared<const RowShares>(run.handwork->aside->sharesOf(run.data)) : nullptr;
    auto training = std::make_shared<const TrainingTable>(
        fitFilters(run.spec.filters(), {run.data, shares ? shares->training : allRows(run.data)},
                   task.silent())
            .table);
    // The tree's columns and labels are looked up in that table, and a stored run could say anything.
    const auto isAlike = [](const Attribute &one, const Attribute &other) {
        return one.type == other.type &&
               (one.type != ColumnType::Nominal || one.ignored || one.labels.size() == other.labels.size());
    };
    if (!std::ranges::equal(run.model->schema().attributes, training->data.schema().attributes, isAlike))
        throw Error("A model does not fit the table that it was learned from.");
    ModelPart whole{.spec = run.spec};
    return withMemberShown({std::move(run), nullptr, std::move(training), shares, std::move(whole)}, 0, font,
                           task);
}

Run blankRun(const TableState &table)
{
    Run run{.spec = LearnerSpec(zeroR()), .data = table.data, .origin = table.origin};
    run.spec.setFilters(table.filters);
    return run;
}

ShownRun baselineRun(const TableState &table, const QFont &font, const Task &task)
{
    Run run = blankRun(table);
    run.model = std::make_shared<const Model>(run.spec.train(run.data, task));
    return prepareToShow(std::move(run), font, task);
}

ShownRun editedRun(ShownRun run, Body body, const std::set<std::string> &seenFiles, const QFont &font,
                   const Task &task)
{
    if (!run.model->isEdited() || run.model->body().index() != body.index())
        run.id = 0;
    run.model = std::make_shared<const Model>(run.model->edited(std::move(body)));
    run = withMemberShown(std::move(run), 0, font, task);
    run.seenFiles.insert(seenFiles.begin(), seenFiles.end());
    run.plan = OnTrainingRows();
    run.testFile.clear();
    run.testNotes.clear();
    run.whyUntested.clear();
    if (!run.handwork) {
        run.evaluation = shareToShow(evaluate(run.data, run.spec, *run.model, run.plan, task), task);
        return run;
    }
    auto [score, evaluation] = scoreByHand(*run.model, run.data, *run.shares, task);
    run.handwork->history.push_back(score);
    run.handwork->showsSealed = false;
    run.evaluation = std::make_shared<const Evaluation>(std::move(evaluation));
    return run;
}

namespace {

/// Fits the filters to the training share, scores the rival, and puts the tree in.
ShownRun settleHandRun(Run run, Handwork work, const std::function<Tree(const TrainingTable &)> &start,
                       const QFont &font, const Task &task)
{
    const RowShares shares = work.aside->sharesOf(run.data);
    scoreRival(work, run.spec.filters(), run.data, shares, task.part(0, 0.6));
    LearnerSpec baseline(zeroR());
    baseline.setFilters(run.spec.filters());
    const Model leaf = baseline.train(run.data, shares.training, task.silent());
    run.model = std::make_shared<const Model>(leaf.inputSchema(), leaf.filters(), run.spec.settings().text(),
                                              leaf.body());
    run.handwork = std::move(work);
    const ShownRun shown = prepareToShow(std::move(run), font, task.silent());
    const TrainingTable table{shown.training->data, labelledRows(shown.training->data, shown.training->rows)};
    return editedRun(shown, recounted(start(table), table.data, table.rows, task), {}, font,
                     task.part(0.8, 1));
}

} // namespace

ShownRun handRun(Run run, const std::function<Tree(const TrainingTable &)> &start, bool sawAllRows,
                 const QFont &font, const Task &task)
{
    SetAside aside = setAside(run.data);
    // Relearning would gain nothing on a table that has no rows to spare.
    const bool lostItsShares = sawAllRows && !aside.check.empty();
    Handwork work{.aside = std::make_shared<const SetAside>(lostItsShares ? SetAside() : std::move(aside)),
                  .sawAllRows = lostItsShares};
    return settleHandRun(std::move(run), std::move(work), start, font, task);
}

ShownRun refittedRun(const ShownRun &run, const TableState &table, const QFont &font, const Task &task)
{
    Handwork work = run.handwork.value_or(Handwork());
    Run moved = run;
    moved.origin = table.origin;
    std::tie(moved.data, work.goneColumns) = withColumnsOf(*run.model, table.data);
    const auto carry = [&](const TrainingTable &now) {
        return carriedOver(*run.model->tree(), run.model->schema(), now.data.schema());
    };
    ShownRun refitted = settleHandRun(std::move(moved), std::move(work), carry, font, task);
    refitted.id = run.id;
    return refitted;
}

std::shared_ptr<const Evaluation> shareToShow(Evaluation evaluation, const Task &task)
{
    addAreasUnderRoc(evaluation, task);
    return std::make_shared<const Evaluation>(std::move(evaluation));
}

std::string testDescription(const Run &run)
{
    return run.handwork && !std::holds_alternative<OnTestTable>(run.plan) ? describe(*run.handwork)
                                                                          : describe(run.plan);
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
