// Bagging (Breiman 1996), and random forests (Breiman 2001), which are bagged random trees.

#include "core/learners/ensembles/error_tally.h"
#include "core/learners/ensembles/rounds.h"
#include "core/learners/registry.h"
#include "core/learners/shared_options.h"
#include "core/learners/trees/random_tree.h"
#include "core/model/body.h"
#include "core/model/wording.h"
#include "core/support/parallel.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <optional>

namespace coppice {
namespace {

Option membersOption(const std::string &label, std::int64_t usual)
{
    return {
        .flag = "I",
        .name = "members",
        .label = label,
        .help =
            "How many models are learned, each from its own bag of rows. More never hurt, but take longer.",
        .defaultValue = usual,
        .minimum = 1,
        .maximum = 100'000};
}

const Option bagMembers = membersOption("Members", 10);
const Option bagLearner = innerLearnerOption("REPTree");
const Option bagSize{.flag = "P",
                     .name = "bag-size",
                     .label = "Bag size, %",
                     .help = "How many rows are drawn for each member, beside the number that there are.",
                     .defaultValue = 100,
                     .minimum = 1,
                     .maximum = 1000,
                     .advanced = true};
const Option outOfBag{.flag = "O",
                      .name = "out-of-bag",
                      .label = "Out-of-bag error",
                      .help = "Also tests each row on the members that did not draw it, which estimates the "
                              "error without a test set."};
const Option bagSeed = chanceSeedOption();
const std::vector<IdleFlag> bagIdleFlags{
    {"num-slots", true}, {"print"}, {"attribute-importance"}, {"represent-copies-using-weights"}};

LearnerSpec baggedLearnerOf(const Training &training)
{
    if (training.settings.declaration().innerLearner())
        return innerLearnerOf(training.settings, training.data);
    LearnerSpec tree(randomTree());
    for (const Option &option : randomTreeOptions())
        tree.settings().set(option, training.settings.value(option));
    return tree;
}

class Bags {
public:
    explicit Bags(const Training &training)
        : m_training(training),
          m_spec(baggedLearnerOf(training)),
          m_rows(labelledRows(training.data, training.rows))
    {
        sortByRow(m_rows);
        JavaRandom random(training.settings.whole(bagSeed));
        for (std::size_t seed = 0; seed < 2 * countOf(training.settings, bagMembers); ++seed)
            m_seeds.push_back(random.nextInt());
    }

    const Selection &rows() const { return m_rows; }
    std::size_t size() const { return m_seeds.size() / 2; }

    MemberTraining operator[](std::size_t member) const
    {
        JavaRandom random(m_seeds.at(2 * member));
        const std::size_t draws =
            std::max<std::size_t>(m_rows.size() * countOf(m_training.settings, bagSize) / 100, 1);
        return {reseeded(m_spec, m_seeds[2 * member + 1]),
                {m_training.data, drawRows(m_rows, draws, random)}};
    }

private:
    const Training &m_training;
    LearnerSpec m_spec;
    Selection m_rows;
    std::vector<std::int32_t> m_seeds;
};

/// Each row's answer from the members so far that did not draw it.
class OutOfBagTest {
public:
    OutOfBagTest(const Dataset &data, const Selection &rows)
        : m_data(data),
          m_rows(rows),
          m_width(std::max<std::size_t>(data.schema().classCount(), 1)),
          m_sums(data.rowCount() * m_width),
          m_voters(data.rowCount())
    {
    }

    void add(const Body &member, RowSpan bag, const Task &task)
    {
        Selection left;
        (RowSet(m_data.rowCount(), m_rows) - RowSet(m_data.rowCount(), bag)).forEach([&](RowIndex row) {
            left.push_back({row, 1});
        });
        const Answers answers = answersOf(member, m_data, left, task.silent());
        for (std::size_t i = 0; i < left.size(); ++i) {
            if (isMissing(answers.predictions[i]))
                continue;
            const double share = 1.0 / ++m_voters[left[i].row];
            const std::span mean = std::span(m_sums).subspan(left[i].row * m_width, m_width);
            std::ranges::transform(mean, answers[i], mean.begin(), [share](double before, double own) {
                return (1 - share) * before + share * own;
            });
        }
    }

    std::optional<double> error() const
    {
        ErrorTally tally(m_data.schema());
        for (const WeightedRow &row : m_rows)
            if (const std::span mean = std::span(m_sums).subspan(row.row * m_width, m_width);
                m_voters[row.row] > 0)
                tally.add(m_data.schema().hasNominalClass() ? likeliestClass(mean) : mean.front(),
                          m_data.classColumn()[row.row], row.weight);
        return tally.isEmpty() ? std::nullopt : std::optional(tally.error());
    }

private:
    const Dataset &m_data;
    const Selection &m_rows;
    std::size_t m_width;
    std::vector<double> m_sums;
    std::vector<std::uint32_t> m_voters;
};

Body learnBagging(const Training &training)
{
    const Bags bags(training);
    if (bags.rows().empty())
        return zeroR().learn(training);
    const bool isTested = training.settings.isOn(outOfBag);
    const Dataset &data = training.data;
    data.prepareRanks(training.task.silent());
    Ensemble ensemble{.members = std::vector<Member>(bags.size(), {Bayes()})};
    forEachInParallel(bags.size(), training.task.part(0, isTested ? 0.8 : 1), [&](std::size_t member) {
        const auto &[spec, table] = bags[member];
        ensemble.members[member].body = spec.learn(data, table.rows, training.task.silent());
    });

    const RoundLog log(training.observer, bags.rows());
    if (!isTested && !log.isWatched())
        return ensemble;
    OutOfBagTest test(data, bags.rows());
    for (std::size_t member = 0; member < bags.size(); ++member) {
        Selection bag = bags[member].table.rows;
        test.add(ensemble.members[member].body, bag, training.task);
        if (!log.isWatched())
            continue;
        std::string why =
            fmt::format("{} rows are drawn, each put back, so that {} of the {} are in its bag.",
                        weightText(totalWeight(bag)), bag.size(), bags.rows().size());
        if (const std::optional<double> error = test.error())
            why += " On the rows that they did not draw, the members so far have an error of " +
                   errorText(*error, data.schema()) + ".";
        log.add({.why = std::move(why),
                 .rows = std::move(bag),
                 .body = ensemble.members[member].body,
                 .title = fmt::format("Member {} of {}", member + 1, bags.size())});
    }
    if (isTested)
        ensemble.outOfBagError = test.error();
    return ensemble;
}

Learner baggingLearner(Declaration declaration)
{
    return {.declaration = std::move(declaration),
            .abilities = {.numericClass = true},
            .learn = learnBagging,
            .pseudocode = {{Cue::Cover, "for each member:"},
                           {Cue::Remark, "draw a bag of rows, and learn from it"},
                           {Cue::Finish, "predict by the mean of the members' answers"}},
            .trainingOfMember = [](const Training &training, const Ensemble &, std::size_t member) {
                return Bags(training)[member];
            }};
}

} // namespace

const Learner &bagging()
{
    static const Learner learner = baggingLearner(
        {"Bagging",
         "Averages many models, each of rows drawn at random. It steadies an unsteady learner.",
         {bagMembers, outOfBag, bagSize, bagSeed, bagLearner},
         bagIdleFlags});
    return learner;
}

const Learner &randomForest()
{
    static const Learner learner = [] {
        std::vector<Option> options = randomTreeOptions();
        options.insert(options.begin(), {membersOption("Trees", 100), outOfBag});
        options.push_back(bagSize);
        return baggingLearner(
            {"RandomForest", "Averages many random trees. Often the most accurate, and the hardest to read.",
             options, bagIdleFlags});
    }();
    return learner;
}

} // namespace coppice
