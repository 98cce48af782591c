// Plain sequential covering (Mitchell 1997, chapter 10): grow a rule greedily, remove its rows, and go on for
// as long as the rules are accurate enough.

#include "core/data/sampling.h"
#include "core/learners/registry.h"
#include "core/learners/rules/covering_loop.h"
#include "core/learners/rules/list_pruning.h"
#include "core/learners/shared_options.h"
#include "core/model/coverage.h"

#include <algorithm>
#include <array>
#include <numeric>
#include <optional>

namespace coppice {
namespace {

enum class RuleOrder : std::uint8_t { RarestFirst, Declared, BestFirst, ByAccuracy };

const Option coveringMeasure{.flag = "G",
                             .name = "measure",
                             .label = "Grow rules by",
                             .help = "What picks a rule's next condition: p/t, FOIL's gain, the entropy of "
                                     "the covered classes, or the m-estimate.",
                             .defaultValue = Choice{"gain"},
                             .choices = {"accuracy", "gain", "entropy", "m-estimate"}};
const Option coveringM = mOption();
const Option leastAccuracy{
    .flag = "T",
    .name = "threshold",
    .label = "Least accuracy",
    .help = "A class gets no more rules once its next one is right on less than this share of its rows.",
    .defaultValue = 0.5,
    .maximum = 1};
const Option coveringLeastRows{.flag = "M",
                               .name = "min-rows",
                               .label = "Least rows per rule",
                               .help = "A condition must leave the rule this many rows.",
                               .defaultValue = 2,
                               .minimum = 1};
const Option ruleOrder{.flag = "O",
                       .name = "order",
                       .label = "Order",
                       .help = "Class by class from the rarest, with the commonest as the default; class by "
                               "class as declared; the best rule of any class next; or each class's rules "
                               "from all the rows, sorted by accuracy at the end.",
                       .defaultValue = Choice{"rarest-first"},
                       .choices = {"rarest-first", "declared", "best-first", "by-accuracy"}};
const Option prunesList{.flag = "R",
                        .name = "reduced-error",
                        .label = "Prune on held-out rows",
                        .help = "Grows the rules on most of the rows, then drops the rules and last "
                                "conditions that do not help on the rest."};
const Option coveringFolds = pruningFoldsOption("N", "R");
const Option coveringSeed = dealingSeedOption("S", "R");

class PlainCovering {
public:
    PlainCovering(RuleDraft &draft, const Settings &settings, const Selection &rows, const Task &task)
        : m_draft(draft), m_rows(rows), m_task(task), m_threshold(settings.number(leastAccuracy))
    {
        constexpr std::array measures{RuleMeasure::Accuracy, RuleMeasure::Gain, RuleMeasure::Entropy,
                                      RuleMeasure::MEstimate};
        m_rules = {.measure = measures.at(choiceAs<std::size_t>(settings, coveringMeasure)),
                   .priors = classSharesOf(draft.data(), rows),
                   .m = settings.number(coveringM),
                   .leastCovered = static_cast<double>(settings.whole(coveringLeastRows)) - weightTolerance};
    }

    /// Returns the rows that no rule covers.
    Selection learn(RuleOrder order)
    {
        const Dataset &data = m_draft.data();
        if (order == RuleOrder::BestFirst)
            return cover(m_draft, m_rows, m_task, [this](const Selection &rows) {
                return bestOverClasses(m_draft, classesIn(m_draft.data(), rows), m_task,
                                       [&](LabelIndex label) { return propose(rows, label); });
            });
        std::vector<LabelIndex> classes =
            order == RuleOrder::RarestFirst ? classesByRarity(data, m_rows) : classesIn(data, m_rows);
        if (order == RuleOrder::RarestFirst && !classes.empty())
            classes.pop_back();
        Selection left = m_rows;
        for (std::size_t turn = 0; turn < classes.size(); ++turn) {
            const auto next = [&](const Selection &rows) { return propose(rows, classes[turn]); };
            if (order == RuleOrder::ByAccuracy)
                cover(m_draft, m_rows, partOf(m_task, turn, classes.size()), next, classes[turn]);
            else
                left = cover(m_draft, std::move(left), partOf(m_task, turn, classes.size()), next);
        }
        if (order == RuleOrder::ByAccuracy)
            sortByAccuracy(left);
        return left;
    }

private:
    std::optional<Proposal> propose(const Selection &rows, LabelIndex label) const
    {
        TestRules rules = m_rules;
        rules.target = label;
        Proposal proposal = growRule(m_draft, rows, rules, m_task);
        const Selection covered = coveredRows(m_draft.data(), rows, proposal.rule.terms);
        const Coverage coverage = coverageOf(m_draft.data(), covered, rules);
        if (proposal.rule.terms.empty() || coverage.accuracy() < m_threshold)
            return std::nullopt;
        proposal.rule.fit(m_draft.data(), covered);
        proposal.worth = coverage.laplace();
        proposal.why =
            m_draft.say("It is right on {:g} of {:g} rows, which is at least the threshold of {:g}.",
                        coverage.positive, coverage.total, m_threshold);
        return proposal;
    }

    void sortByAccuracy(Selection &left)
    {
        const std::vector<Rule> &rules = m_draft.rules();
        std::vector<RuleIndex> order(rules.size());
        std::iota(order.begin(), order.end(), 0);
        std::ranges::stable_sort(order, {}, [&](RuleIndex rule) {
            return std::pair(rules[rule].errors() / rules[rule].weight, -rules[rule].weight);
        });
        for (const Rule &rule : rules)
            removeCovered(m_draft.data(), left, rule.terms);
        m_draft.take(RulesReordered{std::move(order), "The rules are sorted, the most accurate first."});
    }

    RuleDraft &m_draft;
    const Selection &m_rows;
    const Task &m_task;
    double m_threshold;
    TestRules m_rules;
};

Body learnCovering(const Training &training)
{
    const Settings &settings = training.settings;
    RuleDraft draft(training);
    JavaRandom random(settings.whole(coveringSeed));
    const Fold fold = settings.isOn(prunesList)
                          ? holdOut(training.data, draft.rows(), countOf(settings, coveringFolds), random)
                          : Fold{draft.rows()};
    const Selection left = PlainCovering(draft, settings, fold.training, training.task)
                               .learn(choiceAs<RuleOrder>(settings, ruleOrder));
    if (fold.test.empty())
        return draft.closeAndCount({});
    const LabelIndex defaultClass = commonestClassOf(training.data, left.empty() ? fold.training : left);
    pruneList(draft, {fold.test, defaultClass, true, "held-out rows"}, training.task);
    return draft.closeAndCount({}, defaultClass);
}

} // namespace

const Learner &covering()
{
    static const Learner learner{
        .declaration =
            {.name = "Covering",
             .summary = "Plain sequential covering, with the measure, threshold and order of your choice.",
             .options = {coveringMeasure, leastAccuracy, coveringLeastRows, ruleOrder, prunesList, coveringM,
                         coveringFolds, coveringSeed}},
        .learn = learnCovering};
    return learner;
}

} // namespace coppice
