#include "core/evaluation/evaluation.h"

#include "core/evaluation/fold_dealer.h"
#include "core/support/errors.h"
#include "core/support/parallel.h"

#include <fmt/format.h>
#include <tbb/parallel_pipeline.h>
#include <tbb/task_arena.h>

#include <atomic>

namespace coppice {
namespace {

void append(Evaluation &whole, const Evaluation &part)
{
    constexpr std::size_t mostProbabilities = 20'000'000;
    const std::size_t wanted = (whole.rows.size() + part.rows.size()) * whole.scores.classCount();
    if (wanted <= mostProbabilities)
        whole.probabilities.insert(whole.probabilities.end(), part.probabilities.begin(),
                                   part.probabilities.end());
    else
        whole.probabilities = std::vector<double>();
    whole.byFold.insert(whole.byFold.end(), part.byFold.begin(), part.byFold.end());
    whole.scores.add(part.scores);
    whole.rows.insert(whole.rows.end(), part.rows.begin(), part.rows.end());
}

Evaluation testModel(const Model &model, std::span<const double> baseline, const Dataset &data, RowSpan rows,
                     const Task &task)
{
    constexpr std::size_t blockSize = 16384;
    const ModelOnTable applied(model, data, task);
    Evaluation whole{Scores(model.schema().classCount()), data};
    std::vector<Evaluation> blocks((rows.size() + blockSize - 1) / blockSize, whole);
    forEachInParallel(blocks.size(), task, [&](std::size_t block) {
        const RowSpan own =
            rows.subspan(block * blockSize, std::min(blockSize, rows.size() - block * blockSize));
        Answers answers = applied.answers(own, task.silent());
        for (std::size_t i = 0; i < own.size(); ++i) {
            blocks[block].scores.add(data.classColumn()[own[i].row], answers.predictions[i], answers[i],
                                     baseline, own[i].weight);
            blocks[block].rows.push_back({own[i].row, answers.predictions[i]});
        }
        if (model.schema().hasNominalClass())
            blocks[block].probabilities = std::move(answers.values);
    });
    for (const Evaluation &block : blocks)
        append(whole, block);
    return whole;
}

/// Adds up the progress of folds that run side by side.
class FoldProgress {
public:
    FoldProgress(const Task &task, std::size_t folds) : m_task(task), m_done(folds) {}

    void report(std::size_t fold, double done)
    {
        const std::scoped_lock lock(m_mutex);
        if (done <= m_done[fold])
            return;
        m_sum += done - std::exchange(m_done[fold], done);
        const auto folds = static_cast<double>(m_done.size());
        const std::string stage =
            m_done.size() == 1
                ? "Testing"
                : fmt::format("Learning fold {} of {}", std::min(std::floor(m_sum) + 1, folds), folds);
        m_task.part(0, 1, stage).report(m_sum / folds);
    }

private:
    const Task &m_task;
    std::mutex m_mutex;
    std::vector<double> m_done;
    double m_sum = 0;
};

Evaluation testFolds(const Dataset &data, const LearnerSpec &spec, FoldDealer &dealer, const Task &task,
                     double trainingShare = 1)
{
    // The pipeline passes only numbers, since it leaks what it holds when it is stopped.
    struct Slot {
        Fold fold;
        std::unique_ptr<Evaluation> tested;
    };
    std::vector<Slot> slots(static_cast<std::size_t>(tbb::this_task_arena::max_concurrency()) + 1);
    Evaluation whole{Scores(data.schema().classCount()), data};
    FoldProgress progress(task, dealer.foldCount());
    std::size_t dealt = 0;
    const auto deal = [&](tbb::flow_control &flow) {
        task.checkpoint();
        if (dealt < dealer.foldCount())
            slots[dealt % slots.size()].fold = dealer.next();
        else
            flow.stop();
        return dealt++;
    };
    const auto run = [&](std::size_t number) {
        Slot &slot = slots[number % slots.size()];
        Fold fold = std::move(slot.fold);
        const Task foldTask(task.stopToken(),
                            [&](double done, const std::string &) { progress.report(number, done); });
        if (trainingShare < 1) {
            JavaRandom random(static_cast<std::int64_t>(number) + 1);
            shuffle(fold.training, random);
            fold.training.resize(static_cast<std::size_t>(
                std::ceil(trainingShare * static_cast<double>(fold.training.size()))));
        }
        const Model model = spec.train(data, fold.training, foldTask.part(0, 0.95));
        sortByRow(fold.training);
        sortByRow(fold.test);
        Evaluation tested =
            testModel(model, baselineAnswer(data, fold.training), data, fold.test, foldTask.part(0.95, 1));
        tested.byFold = {{tested.scores.headline(), totalWeight(fold.training), tested.scores.total()}};
        slot.tested = std::make_unique<Evaluation>(std::move(tested));
        return number;
    };
    Scores round = whole.scores;
    std::size_t gathered = 0;
    const auto gather = [&](std::size_t number) {
        const std::unique_ptr<Evaluation> fold = std::move(slots[number % slots.size()].tested);
        append(whole, *fold);
        round.add(fold->scores);
        if (++gathered % dealer.foldsInRound() == 0 && dealer.foldCount() > dealer.foldsInRound()) {
            whole.byRepeat.push_back(round.headline());
            round = Scores(round.classCount());
        }
    };
    // Dealing stays in order, since one generator shuffles every fold; only a few folds are in memory at
    // once.
    tbb::parallel_pipeline(
        slots.size(), tbb::make_filter<void, std::size_t>(tbb::filter_mode::serial_in_order, deal) &
                          tbb::make_filter<std::size_t, std::size_t>(tbb::filter_mode::parallel, run) &
                          tbb::make_filter<std::size_t, void>(tbb::filter_mode::serial_in_order, gather));
    return whole;
}

} // namespace

Selection Evaluation::rowsIn(LabelIndex actual, LabelIndex predicted) const
{
    Selection found;
    for (const TestedRow &row : rows)
        if (row.predicted == predicted && tested.classColumn()[row.row] == actual)
            found.push_back({row.row, tested.weight(row.row)});
    sortByRow(found);
    found.erase(std::ranges::unique(found).begin(), found.end());
    return found;
}

Evaluation testOnRows(const Model &model, const Dataset &data, RowSpan rows, const Task &task)
{
    return testModel(model, baselineAnswer(data, rows), data, rows, task);
}

Evaluation evaluateFolds(const Dataset &data, const LearnerSpec &spec, const TestPlan &plan, const Task &task,
                         double trainingShare)
{
    FoldDealer dealer(data, plan);
    return testFolds(data, spec, dealer, task, trainingShare);
}

TestPlan withFolds(const TestPlan &plan, const Dataset &data)
{
    if (!std::holds_alternative<OnTrainingRows>(plan) && !std::holds_alternative<OnTestTable>(plan))
        return plan;
    return CrossValidation{std::clamp<std::size_t>(data.rowCount(), 2, CrossValidation().folds)};
}

Evaluation evaluate(const Dataset &data, const LearnerSpec &spec, const Model &whole, const TestPlan &plan,
                    const Task &task)
{
    whole.requirePredictions();
    FoldDealer dealer(data, plan);
    const auto *supplied = std::get_if<OnTestTable>(&plan);
    const Dataset &tested = supplied ? supplied->table : data;
    Evaluation evaluation = dealer.foldCount() > 0
                                ? testFolds(data, spec, dealer, task)
                                : testModel(whole, baselineAnswer(data, allRows(data)), tested,
                                            allRows(tested), task.part(0, 1, "Testing"));
    if (evaluation.scores.total() <= 0)
        throw Error(
            fmt::format("No test row of {} has a known class, so there is nothing to score.", tested.name()));
    return evaluation;
}

} // namespace coppice
