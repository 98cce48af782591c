// AdaBoost.M1 (Freund and Schapire 1996). The weights keep their total, since a learner's limits count rows.

#include "core/learners/ensembles/rounds.h"
#include "core/learners/registry.h"
#include "core/learners/rules/covering_loop.h"
#include "core/learners/shared_options.h"
#include "core/model/body.h"
#include "core/model/wording.h"
#include "core/split/working.h"

#include <fmt/format.h>

#include <cmath>

namespace coppice {
namespace {

const Option boostRounds{
    .flag = "I",
    .name = "rounds",
    .label = "Rounds",
    .help = "The most members. It stops sooner if one is perfect, or wrong on half the weight.",
    .defaultValue = 10,
    .minimum = 1,
    .maximum = 100'000};
const Option boostResamples{.flag = "Q",
                            .name = "resample",
                            .label = "Draw rows by their weights",
                            .help =
                                "Gives the learner rows drawn at random, instead of the weights themselves.",
                            .advanced = true};
const Option boostSeed = chanceSeedOption();
const Option boostLearner = innerLearnerOption("DecisionStump");

class Boosting {
public:
    explicit Boosting(const Training &training)
        : m_training(training),
          m_spec(innerLearnerOf(training.settings, training.data)),
          m_rows(labelledRows(training.data, training.rows)),
          m_random(training.settings.whole(boostSeed))
    {
    }

    const Selection &rows() const { return m_rows; }

    MemberTraining nextTraining()
    {
        MemberTraining next{reseeded(m_spec, m_random.nextInt()), {m_training.data, m_rows}};
        if (m_training.settings.isOn(boostResamples))
            next.table.rows = drawRows(m_rows, m_rows.size(), m_random);
        return next;
    }

    /// Returns the share of the weight that the member gets wrong, which then becomes a half.
    double reweigh(const Body &member)
    {
        const std::vector<double> predictions =
            predictionsOf(member, m_training.data, m_rows, m_training.task.silent());
        const auto isRight = [&](std::size_t i) {
            return predictions[i] == m_training.data.classColumn()[m_rows[i].row];
        };
        double wrong = 0;
        for (std::size_t i = 0; i < m_rows.size(); ++i)
            wrong += isRight(i) ? 0 : m_rows[i].weight;
        const double error = wrong / totalWeight(m_rows);
        for (std::size_t i = 0; i < m_rows.size() && isUseful(error); ++i)
            m_rows[i].weight /= 2 * (isRight(i) ? 1 - error : error);
        return error;
    }

    static bool isUseful(double error) { return error > weightTolerance && error < 0.5 - weightTolerance; }

private:
    const Training &m_training;
    LearnerSpec m_spec;
    Selection m_rows;
    JavaRandom m_random;
};

Body learnAdaBoost(const Training &training)
{
    Boosting boosting(training);
    if (boosting.rows().empty())
        return zeroR().learn(training);
    const RoundLog log(training.observer, boosting.rows());
    Ensemble ensemble{Combining::WeightedVote};
    const std::size_t rounds = countOf(training.settings, boostRounds);
    for (bool goesOn = true; goesOn && ensemble.members.size() < rounds;) {
        const std::size_t round = ensemble.members.size();
        auto [spec, table] = boosting.nextTraining();
        Member member{spec.learn(table.data, table.rows, partOf(training.task, round, rounds))};
        const double error = boosting.reweigh(member.body);
        goesOn = Boosting::isUseful(error);
        member.weight = goesOn ? std::log((1 - error) / error) : 1;
        if (log.isWatched())
            log.add(
                {.why = fmt::format(
                     "It is wrong on {} of the weight. {}", errorText(error, table.data.schema()),
                     goesOn ? fmt::format("Its vote is ln({} / {}) = {}. The rows that it got wrong are then "
                                          "made to weigh half of the total.",
                                          figureText(1 - error), figureText(error), figureText(member.weight))
                            : "That leaves nothing to reweigh, so boosting ends."),
                 .rows = std::move(table.rows),
                 .body = member.body,
                 .title = fmt::format("Round {}", round + 1)});
        if (goesOn || round == 0)
            ensemble.members.push_back(std::move(member));
    }
    if (ensemble.members.size() == 1)
        ensemble.combining = Combining::Average;
    return ensemble;
}

MemberTraining trainingOfRound(const Training &training, const Ensemble &ensemble, std::size_t member)
{
    Boosting boosting(training);
    for (const Member &earlier : std::span(ensemble.members).first(member)) {
        boosting.nextTraining();
        boosting.reweigh(earlier.body);
    }
    return boosting.nextTraining();
}

} // namespace

const Learner &adaBoostM1()
{
    static const Learner learner{
        .declaration = {.name = "AdaBoostM1",
                        .summary =
                            "A series of models, each of which attends to the rows that the last got wrong.",
                        .options = {boostRounds, boostResamples, boostSeed, boostLearner},
                        .idleFlags = {{"P", true, "100"}}},
        .learn = learnAdaBoost,
        .pseudocode = {{Cue::Cover, "for each round:"},
                       {Cue::Remark, "learn from the weighted rows; make its mistakes weigh half"},
                       {Cue::Finish, "predict by the members' weighted votes"}},
        .trainingOfMember = trainingOfRound};
    return learner;
}

} // namespace coppice
