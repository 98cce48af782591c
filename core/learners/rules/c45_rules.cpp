// C4.5rules (Quinlan 1993, chapter 5): the paths of an unpruned tree lose the conditions that they do as well
// without, each class keeps the subset of its rules that describes it most briefly, and the classes are
// ordered.

#include "core/learners/rules/c45_rules.h"

#include "core/learners/registry.h"
#include "core/learners/rules/covering_loop.h"
#include "core/learners/rules/list_pruning.h"
#include "core/learners/rules/rule_simplifier.h"
#include "core/learners/rules/rule_subset.h"
#include "core/learners/shared_options.h"
#include "core/learners/trees/c45_policy.h"
#include "core/learners/trees/growth.h"
#include "core/learners/trees/pruning.h"
#include "core/model/coverage.h"
#include "core/model/tree_rules.h"
#include "core/support/parallel.h"
#include "core/support/text.h"

#include <algorithm>
#include <array>
#include <map>
#include <memory>
#include <optional>

namespace coppice {
namespace {

const Option rulesConfidence = confidenceOption();
const Option rulesLeastRows = leastRowsOption();
const Option redundancy{.flag = "r",
                        .name = "redundancy",
                        .label = "Redundancy",
                        .help = "How many times more attributes there are than useful ones. Larger values "
                                "make conditions cheaper, and keep more rules.",
                        .defaultValue = 1.0,
                        .minimum = 0.01,
                        .maximum = 10'000};
const Option fisherLevel{
    .flag = "F",
    .name = "fisher",
    .label = "Fisher's test at",
    .help = "Also drops a condition that fails Fisher's exact test at this level, such as 0.05.",
    .defaultValue = -1.0,
    .maximum = 1,
    .unset = "no test"};

/// The bits that a test on each column costs.
std::vector<double> priceTests(const Dataset &data, RowSpan rows, double redundant)
{
    std::vector<double> bits(data.columnCount());
    for (const ColumnIndex column : data.schema().predictors()) {
        std::vector<double> weights;
        for (const WeighedValue &value : weighValues(data, rows, column))
            weights.push_back(value.weight);
        if (weights.size() > 1)
            bits[column] = data.schema()[column].hasLabels()
                               ? entropy(weights)
                               : 1 + lg(static_cast<double>(weights.size())) / 2;
    }
    for (const double naming = entropy(bits) / redundant; double &ofColumn : bits)
        ofColumn += naming;
    return bits;
}

double priceOf(const Terms &terms, std::span<const double> testBits)
{
    double bits = lg(static_cast<double>(terms.size()));
    for (double place = 1; const Term &term : terms)
        bits += testBits[term.condition.column] - lg(place++);
    return bits;
}

class RulesFromTree {
public:
    RulesFromTree(RuleDraft &draft, const Settings &settings, const Task &task)
        : m_draft(draft),
          m_data(draft.data()),
          m_settings(settings),
          m_task(task),
          m_weights(m_data, draft.rows()),
          m_positives(m_data.schema().classCount())
    {
        for (const LabelIndex label : classesIn(m_data, draft.rows()))
            m_positives[label] = m_weights.withClass(m_data, label);
    }

    RuleSet learn(std::span<const Tree> trees)
    {
        for (std::size_t tree = 0; tree < trees.size(); ++tree)
            addSimplified(trees[tree], partOf(m_task.part(0, 0.6), tree, trees.size()));
        const LabelIndex defaultClass = orderClasses(chooseSubsets());
        pruneList(m_draft, {m_draft.rows(), defaultClass, false, "training rows"}, m_task);
        return m_draft.closeAndCount({}, defaultClass);
    }

private:
    using RulesByClass = std::map<LabelIndex, std::vector<RuleIndex>>;

    void addSimplified(const Tree &tree, const Task &task)
    {
        constexpr double worstRate = 0.7;
        std::vector<NodeIndex> leaves;
        for (NodeIndex node = 1; node < tree.size(); ++node)
            if (tree[node].isLeaf() && tree[node].weight > 1 - weightTolerance)
                leaves.push_back(node);
        const double level = m_settings.number(fisherLevel);
        const RuleSimplifier simplify(m_data, m_weights, m_settings.number(rulesConfidence),
                                      level < 0 ? std::nullopt : std::optional(level));
        const auto classOf = [&](NodeIndex leaf) { return tree[leaf].counts()->majority(weightTolerance); };
        std::vector<SimplifiedRule> rules(leaves.size());
        forEachInParallel(leaves.size(), task, [&](std::size_t i) {
            rules[i] = simplify(termsTo(tree, leaves[i]), m_positives[classOf(leaves[i])]);
        });

        const ClassCounts all(classWeightsOf(m_data, m_draft.rows()));

        for (std::size_t i = 0; i < rules.size(); ++i) {
            const SimplifiedRule &rule = rules[i];
            const LabelIndex label = classOf(leaves[i]);
            const auto [first, last] = m_rulesByRate.equal_range(rule.errorRate);
            const bool isKnown = std::any_of(first, last, [&](const auto &known) {
                return std::ranges::is_permutation(m_draft.rules()[known.second].terms, rule.terms);
            });
            if (isKnown || rule.terms.empty() || rule.errorRate > worstRate ||
                rule.errorRate >= 1 - (all.weights()[label] + 1) / (all.total() + 2))
                continue;
            m_rulesByRate.emplace(rule.errorRate, m_errorRates.size());
            m_errorRates.push_back(rule.errorRate);
            m_draft.add(
                {ruleFor(rule.terms, label),
                 {},
                 m_draft.say("Of the {} on the way to a leaf, it needs {}. It is right on {:g} of {:g} rows, "
                             "or pessimistically {:.1f} %.",
                             counted(tree.depthOf(leaves[i]), "condition"), rule.terms.size(),
                             rule.coverage.positive, rule.coverage.total, 100 * (1 - rule.errorRate))});
        }
    }

    RulesByClass chooseSubsets() const
    {
        const std::vector<double> testBits =
            priceTests(m_data, m_draft.rows(), m_settings.number(redundancy));
        RulesByClass byClass;
        for (RuleIndex rule = 0; rule < m_draft.rules().size(); ++rule)
            byClass[m_draft.rules()[rule].conclusion.value_or(0)].push_back(rule);
        forEachInParallel(byClass.size(), m_task.part(0.6, 1), [&](std::size_t turn) {
            auto &[label, members] = *std::next(byClass.begin(), static_cast<std::ptrdiff_t>(turn));
            std::vector<PricedRule> priced;
            for (const RuleIndex member : members) {
                m_task.checkpoint();
                const Terms &terms = m_draft.rules()[member].terms;
                priced.push_back({priceOf(terms, testBits)});
                coveredSet(m_data, m_weights.all(), terms).forEach([&](RowIndex row) {
                    priced.back().rows.push_back(row);
                });
            }
            std::vector<RuleIndex> kept;
            for (const std::size_t chosen : cheapestSubset(priced, m_weights, m_positives[label], m_task))
                kept.push_back(members[chosen]);
            std::ranges::stable_sort(kept, {}, [this](RuleIndex rule) { return m_errorRates[rule]; });
            members = std::move(kept);
        });
        return byClass;
    }

    /// Returns the default class.
    LabelIndex orderClasses(const RulesByClass &byClass)
    {
        std::map<LabelIndex, RowSet> waiting;
        for (const auto &[label, members] : byClass)
            for (const RuleIndex member : members)
                waiting.try_emplace(label, m_data.rowCount(), RowSpan()).first->second |=
                    coveredSet(m_data, m_weights.all(), m_draft.rules()[member].terms);
        RowSet left = m_weights.all();
        std::vector<RuleIndex> order;
        while (!waiting.empty()) {
            m_task.checkpoint();
            const auto next = std::ranges::min_element(waiting, {}, [&](const auto &entry) {
                return m_weights.ofCommon(entry.second - m_positives[entry.first], left);
            });
            order.insert(order.end(), byClass.at(next->first).begin(), byClass.at(next->first).end());
            left -= next->second;
            waiting.erase(next);
        }
        std::string why = m_draft.say("Each class keeps the rules that describe it in the fewest bits: {} of "
                                      "the {} in all. The class with the fewest false positives goes first.",
                                      order.size(), m_draft.rules().size());
        m_draft.take(RulesReordered{std::move(order), std::move(why)});
        return std::ranges::max(classesIn(m_data, m_draft.rows()), {}, [&](LabelIndex label) {
            return std::pair(m_weights.ofCommon(m_positives[label], left), m_weights.of(m_positives[label]));
        });
    }

    RuleDraft &m_draft;
    const Dataset &m_data;
    const Settings &m_settings;
    const Task &m_task;
    RowWeights m_weights;
    std::vector<RowSet> m_positives;
    std::vector<double> m_errorRates; ///< Of the draft's rules, before they are chosen from.
    std::multimap<double, std::size_t> m_rulesByRate;
};

GrowthPlan planRulesTree(const Training &training)
{
    const C45Options options{.leastLeafWeight = static_cast<double>(training.settings.whole(rulesLeastRows))};
    return {labelledRows(training.data, training.rows),
            std::make_unique<C45Policy>(training.data, training.rows, options)};
}

Body learnC45Rules(const Training &training)
{
    const std::array trees{collapse(
        growTree(training.data, planRulesTree(training), training.task.part(0, 0.15), training.observer),
        training.observer)};
    return rulesFromTrees(
        {training.data, training.rows, training.settings, training.task.part(0.15, 1), training.observer},
        trees);
}

} // namespace

RuleSet rulesFromTrees(const Training &training, std::span<const Tree> trees)
{
    RuleDraft draft(training);
    if (draft.rows().empty())
        return draft.closeAndCount({});
    return RulesFromTree(draft, training.settings, training.task).learn(trees);
}

const Learner &c45Rules()
{
    static const Learner learner{
        .declaration =
            {.name = "C45Rules",
             .summary =
                 "Turns an unpruned C4.5 tree into rules, and prunes their conditions and their number.",
             .options = {rulesConfidence, rulesLeastRows, redundancy, fisherLevel}},
        .learn = learnC45Rules,
        .planGrowth = planRulesTree,
        .pseudocode = {{Cue::Cover, "for each leaf:"},
                       {Cue::AddRule, "make its path a rule, without the conditions that it can spare"},
                       {Cue::Reorder, "keep each class's cheapest subset, and order the classes"}}};
    return learner;
}

} // namespace coppice
