// Alternating decision trees (Freund and Mason 1999), by boosting: each round adds the test that lowers Z
// most.

#include "core/learners/registry.h"
#include "core/learners/shared_options.h"
#include "core/model/body.h"
#include "core/model/coverage.h"
#include "core/model/wording.h"
#include "core/split/working.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <optional>

namespace coppice {
namespace {

const Option adRounds{.flag = "B",
                      .name = "rounds",
                      .label = "Rounds",
                      .help = "Each adds one test, or strengthens one that is there.",
                      .defaultValue = 10,
                      .minimum = 1,
                      .maximum = 10'000};

const SearchRules adRules{.measure = Measure::BoostingGain, .twoWay = true, .ties = TiesGo::Above};

class AlternatingBoost {
public:
    AlternatingBoost(const Training &training, const Selection &rows)
        : m_training(training),
          m_data(training.data),
          m_policy(adRules),
          m_weights(m_data.rowCount(), 1),
          m_rowsOf{rows}
    {
        m_tree.predictions.push_back({.counts = countsOf(rows)});
        strengthen(0);
        tell("The start",
             "The root's value is half the logarithm of the odds of the second class, with 1 added to each "
             "weight. Rows that it favours lose weight, and the others gain.",
             0, {});
    }

    /// False if no test can be made.
    bool addRound(std::size_t number)
    {
        const double total = totalWeight(weighted(0));
        std::vector<std::vector<std::string>> table{{"under", "best test", "Z"}};
        std::optional<AlternatingTree::Test> best;
        double least = HUGE_VAL;
        std::vector<Candidate> candidates;
        for (std::uint32_t parent = 0; parent < m_rowsOf.size(); ++parent) {
            const NodeRows node(m_data, weighted(parent));
            // Not even a test that parted the classes could do better than this.
            if (node.slotCount() < 2 ||
                2 * (std::sqrt(node.totals()[0] + 1) + std::sqrt(node.totals()[1] + 1)) + total -
                        node.weight() >=
                    least)
                continue;
            m_policy.search(node, m_data.schema().predictors(), candidates, m_training.task);
            const Candidate *chosen = m_policy.choose(candidates);
            if (!chosen)
                continue;
            const Condition test = m_policy.realise(node, *chosen).branches().front();
            const double z = total + 4 - chosen->score;
            if (m_training.observer)
                table.push_back(
                    {placeOf(parent), conditionText(test, m_data.schema(), Symbols::Typeset), figureText(z)});
            if (z < least - 1e-9) {
                least = z;
                best = {parent, test};
            }
        }
        if (!best)
            return false;
        const std::uint32_t passed = add(*best);
        tell(fmt::format("Round {}", number),
             fmt::format("Z is least, {}, for {} under {}. Rows that pass get {}, and those that fail {}. "
                         "Each row's weight is then multiplied by e to minus its share of that.",
                         figureText(least), conditionText(best->condition, m_data.schema(), Symbols::Typeset),
                         placeOf(best->parent), figureText(m_tree.predictions[passed].value),
                         figureText(m_tree.predictions[passed + 1].value)),
             best->parent, std::move(table));
        return true;
    }

    const AlternatingTree &tree() const { return m_tree; }

private:
    ClassCounts countsOf(RowSpan rows) const { return std::get<ClassCounts>(fitPredictor(m_data, rows)); }

    Selection weighted(std::uint32_t prediction) const
    {
        Selection rows = m_rowsOf[prediction];
        for (WeightedRow &row : rows)
            row.weight *= m_weights[row.row];
        std::erase_if(rows, [](const WeightedRow &row) { return row.weight <= 0; });
        return rows;
    }

    void strengthen(std::uint32_t prediction)
    {
        const std::vector<double> weights = countsOf(weighted(prediction)).weights();
        const double value = std::log((weights[1] + 1) / (weights[0] + 1)) / 2;
        m_tree.predictions[prediction].value += value;
        const std::array factors{std::exp(value), std::exp(-value)};
        RowSet(m_data.rowCount(), m_rowsOf[prediction]).forEach([&](RowIndex row) {
            m_weights[row] *= factors.at(static_cast<std::size_t>(m_data.classColumn()[row]));
        });
    }

    /// Returns the prediction node of the rows that pass.
    std::uint32_t add(const AlternatingTree::Test &test)
    {
        const auto passed = static_cast<std::uint32_t>(
            2 * (std::ranges::find(m_tree.tests, test) - m_tree.tests.begin()) + 1);
        if (passed == m_rowsOf.size()) {
            m_tree.tests.push_back(test);
            for (const std::uint32_t prediction : {passed, passed + 1}) {
                m_rowsOf.push_back(coveredRows(m_data, m_rowsOf[test.parent],
                                               std::array{m_tree.termsTo(prediction).back()}));
                m_tree.predictions.push_back({.counts = countsOf(m_rowsOf.back())});
            }
        }
        strengthen(passed);
        strengthen(passed + 1);
        return passed;
    }

    std::string placeOf(std::uint32_t prediction) const
    {
        return prediction == 0 ? "the root"
                               : termsText(m_tree.termsTo(prediction), m_data.schema(), Symbols::Typeset);
    }

    void tell(std::string title, std::string why, std::uint32_t prediction,
              std::vector<std::vector<std::string>> table) const
    {
        if (m_training.observer)
            m_training.observer(
                Remarked{std::move(why), std::move(table), weighted(prediction), m_tree, std::move(title)});
    }

    const Training &m_training;
    const Dataset &m_data;
    SplitPolicy m_policy;
    std::vector<double> m_weights; ///< What boosting has multiplied each row's own by.
    std::vector<Selection> m_rowsOf;
    AlternatingTree m_tree;
};

Body learnAdTree(const Training &training)
{
    const auto &[data, rows, settings, task, observer] = training;
    if (data.schema().classCount() < 2)
        return zeroR().learn(training);
    Selection labelled = labelledRows(data, rows);
    sortByRow(labelled);
    data.prepareRanks(task.silent());
    if (observer)
        observer(ScopeOpened{Phase::Rounds, labelled});
    AlternatingBoost boost(training, labelled);
    const std::size_t rounds = countOf(settings, adRounds);
    for (std::size_t round = 1; round <= rounds && boost.addRound(round); ++round)
        task.report(static_cast<double>(round) / static_cast<double>(rounds));
    if (observer)
        observer(ScopeClosed());
    return boost.tree();
}

} // namespace

const Learner &adTree()
{
    static const Learner learner{
        .declaration = {.name = "ADTree",
                        .summary = "A boosted tree for two classes, in which a row follows several paths and "
                                   "adds up their values.",
                        .options = {adRounds},
                        .idleFlags = {{"E", true, "-3"}, {"D"}}},
        .abilities = {.mostClasses = 2},
        .learn = learnAdTree,
        .pseudocode = {{Cue::Cover, "for each round:"},
                       {Cue::Remark, "add the test with the least Z, under any value; reweigh the rows"}}};
    return learner;
}

} // namespace coppice
