// Logistic model trees (Landwehr, Hall and Frank 2005): each node boosts its parent's logistic model further
// on its own rows.

#include "core/learners/registry.h"
#include "core/learners/trees/c45_policy.h"
#include "core/learners/trees/cost_complexity.h"
#include "core/learners/trees/gap_filling.h"
#include "core/learners/trees/growth.h"
#include "core/learners/trees/logit_boost.h"
#include "core/model/body.h"
#include "core/model/division.h"
#include "core/support/parallel.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <memory>
#include <numeric>

namespace coppice {
namespace {

constexpr std::size_t lmtFolds = 5;

const Option lmtLeastRows{.flag = "M",
                          .name = "min-rows",
                          .label = "Least rows to split",
                          .help = "A node must have more rows than this to be split.",
                          .defaultValue = 15,
                          .minimum = 1};
const Option lmtRounds{.flag = "I",
                       .name = "rounds",
                       .label = "Boosting rounds",
                       .help = "How many rounds of LogitBoost each node adds to its parent's model.",
                       .defaultValue = -1,
                       .minimum = 1,
                       .maximum = 10'000,
                       .unset = "by cross-validation"};

class LmtPolicy : public C45Policy {
public:
    LmtPolicy(const Dataset &data, RowSpan rows, double rowsToSplit)
        : C45Policy(data, rows, {}), m_leastRows(rowsToSplit)
    {
    }

    LeafReason reasonToStop(const Node &node, std::size_t depth) const override
    {
        const LeafReason usual = C45Policy::reasonToStop(node, depth);
        return usual == LeafReason::None && node.weight <= m_leastRows ? LeafReason::TooFewRows : usual;
    }

private:
    double m_leastRows;
};

GrowthPlan planOnFilled(const Settings &settings, const GapFilling &filling, RowSpan rows)
{
    return {{rows.begin(), rows.end()},
            std::make_unique<OnFilledGaps<LmtPolicy>>(filling, filling.filled(), rows,
                                                      static_cast<double>(settings.whole(lmtLeastRows))),
            {},
            filling.filled()};
}

GrowthPlan planLmt(const Training &training)
{
    const Selection rows = labelledRows(training.data, training.rows);
    return planOnFilled(training.settings, GapFilling(training.data, rows), rows);
}

class LogisticTreeMaker {
public:
    LogisticTreeMaker(const Training &training, const Selection &rows)
        : m_training(training), m_filling(training.data, rows), m_data(m_filling.filled())
    {
        for (const ColumnIndex column : m_data.schema().predictors()) {
            const Attribute &attribute = m_data.schema()[column];
            if (!attribute.hasLabels())
                m_features.push_back(m_filling.featureOf(column));
            for (LabelIndex label = attribute.labels.size() == 2 ? 1 : 0; label < attribute.labels.size();
                 ++label)
                m_features.push_back(m_filling.featureOf(column, {label}));
        }
        m_blank = {m_data.schema().classCount(),
                   std::vector<long double>(m_data.schema().classCount() * (m_features.size() + 1))};
        const std::int64_t asked = training.settings.whole(lmtRounds);
        m_rounds = asked > 0 ? static_cast<std::size_t>(asked) : bestRounds(rows, m_blank);
    }

    std::pair<Tree, std::vector<double>> grow(RowSpan rows, const Task &task,
                                              const StepObserver &observer) const
    {
        Tree tree = growTree(m_data, planOnFilled(m_training.settings, m_filling, rows), task, observer);
        std::vector<double> errors(tree.size());
        std::vector<LogisticScores> path;
        const Tree &shape = tree;
        tree = std::move(tree).edited([&](std::span<Node> nodes) {
            sendDown(m_data, {rows.begin(), rows.end()}, shape, Tree::root, Division::Shares::OfSplit, task,
                     [&](NodeIndex node, RowSpan arrived, const std::vector<double> &) {
                         path.resize(shape.depthOf(node));
                         path.push_back(path.empty() ? m_blank : path.back());
                         if (arrived.empty())
                             return;
                         LogitBoost boost(m_data, arrived, {}, m_features, path.back(), task);
                         for (std::size_t round = roundsFor(arrived, path.back()); round > 0; --round) {
                             task.checkpoint();
                             boost.addRound();
                         }
                         path.back() = boost.scores();
                         errors[node] = boost.trainingErrors();
                         nodes[node].formula = Shared<LeafModel>(boost.scores().asFormula(m_features));
                     });
        });
        return {std::move(tree), std::move(errors)};
    }

private:
    std::size_t roundsFor(RowSpan rows, const LogisticScores &start) const
    {
        if (rows.size() < lmtFolds)
            return 0;
        return m_rounds > 0 ? m_rounds : bestRounds(rows, start);
    }

    /// The folds advance together, until their errors have not fallen for a while.
    std::size_t bestRounds(RowSpan rows, const LogisticScores &start) const
    {
        constexpr std::size_t mostRounds = 200;
        constexpr std::size_t patience = 50;
        constexpr std::size_t stride = 25;
        const std::vector<Fold> folds = innerFolds(m_data, {rows.begin(), rows.end()}, lmtFolds);
        std::vector<std::unique_ptr<LogitBoost>> boosts(folds.size());
        std::vector<std::array<double, lmtFolds>> errors;
        std::pair<double, std::size_t> best{HUGE_VAL, 0};
        while (errors.size() < std::min(mostRounds, best.second + patience)) {
            const std::size_t first = errors.size();
            errors.resize(first + stride);
            forEachInParallel(folds.size(), m_training.task.silent(), [&](std::size_t fold) {
                if (!boosts[fold])
                    boosts[fold] = std::make_unique<LogitBoost>(
                        m_data, folds[fold].training, folds[fold].test, m_features, start, m_training.task);
                for (std::size_t round = first; round < errors.size(); ++round) {
                    m_training.task.checkpoint();
                    errors[round].at(fold) = boosts[fold]->testErrors();
                    boosts[fold]->addRound();
                }
            });
            for (std::size_t round = first; round < errors.size(); ++round)
                best =
                    std::min(best, {std::accumulate(errors[round].begin(), errors[round].end(), 0.0), round});
        }
        return best.second;
    }

    const Training &m_training;
    GapFilling m_filling;
    const Dataset &m_data;
    std::vector<Feature> m_features;
    LogisticScores m_blank;
    std::size_t m_rounds = 0;
};

Body learnLmt(const Training &training)
{
    const Selection rows = labelledRows(training.data, training.rows);
    if (rows.size() < lmtFolds)
        return zeroR().learn(training);
    const LogisticTreeMaker maker(training, rows);
    return growAndPruneByCost(training.data, rows, std::bind_front(&LogisticTreeMaker::grow, &maker),
                              {innerFolds(training.data, rows, lmtFolds)}, training.task, training.observer);
}

} // namespace

const Learner &lmt()
{
    static const Learner learner{
        .declaration = {.name = "LMT",
                        .summary =
                            "A tree with a logistic model in each leaf. Accurate, and often very small.",
                        .options = {lmtLeastRows, lmtRounds},
                        .idleFlags = {{"W", true, "0"}}},
        .learn = learnLmt,
        .planGrowth = planLmt,
        .pseudocode = {{Cue::Refit, "boost a logistic model down the tree; price a leaf by cross-validation"},
                       {Cue::Weigh, "prune it unless it saves more errors than its leaves cost"}}};
    return learner;
}

} // namespace coppice
