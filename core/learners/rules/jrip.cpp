// RIPPER (Cohen 1995), with the options and the results of Weka's JRip. The classes are learned from the
// rarest up. Each one's rules are grown and pruned until the description length runs away, and then
// optimised.

#include "core/learners/registry.h"
#include "core/learners/rules/covering_loop.h"
#include "core/learners/rules/ripper_costs.h"
#include "core/learners/rules/ripper_dealer.h"
#include "core/learners/shared_options.h"
#include "core/support/parallel.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <optional>
#include <utility>

namespace coppice {
namespace {

const Option ripperFolds = pruningFoldsOption("F");
const Option ripperLeastRows{
    .flag = "N",
    .name = "min-rows",
    .label = "Least rows per rule",
    .help = "A condition must leave the rule this many rows of its class. Larger values give fewer rules.",
    .defaultValue = 2.0};
const Option optimisations{.flag = "O",
                           .name = "optimisations",
                           .label = "Optimisation runs",
                           .help = "How often each rule is weighed against a replacement and a revision.",
                           .defaultValue = 2};
const Option ripperSeed = dealingSeedOption("S");
const Option noErrorCheck{.flag = "E",
                          .name = "no-error-check",
                          .label = "Allow rules that mostly err",
                          .help = "Goes on even when a rule is wrong on half of its rows or more.",
                          .advanced = true};
const Option ripperUnpruned{.flag = "P",
                            .name = "unpruned",
                            .label = "Do not prune",
                            .help =
                                "Grows each rule on all the rows left, and neither prunes nor optimises."};

/// Learns the rules of one class, at the end of the draft.
class ClassRipper {
public:
    ClassRipper(RuleDraft &draft, RipperDealer &dealer, const RipperCosts &costs, LabelIndex label,
                const Settings &settings, Task task)
        : m_draft(draft),
          m_data(draft.data()),
          m_dealer(dealer),
          m_costs(costs),
          m_settings(settings),
          m_task(std::move(task)),
          m_rules{.measure = RuleMeasure::SmoothedGain, .target = label, .liesOnValues = true},
          m_first(static_cast<RuleIndex>(draft.rules().size()))
    {
    }

    /// Returns the rows that the rules leave, in the order in which the next class must get them.
    Selection learn(Selection pool)
    {
        const bool prunes = !m_settings.isOn(ripperUnpruned);
        const std::size_t runs = prunes ? countOf(m_settings, optimisations) : 0;
        Selection left = build(prunes ? m_dealer.deal(pool) : pool, prunes, partOf(m_task, 0, runs + 1));
        if (runs == 0 && !m_covers.empty())
            return left;
        for (std::size_t run = 1; run <= runs; ++run) {
            m_draft.take(Remarked{m_draft.say("Optimisation run {} of {}: each rule for {} is weighed "
                                              "against a replacement and a revision.",
                                              run, runs, className())});
            optimise(pool, partOf(m_task, run, runs + 1));
        }
        RowSet covered(m_data.rowCount(), {});
        for (const CoveringRule &rule : m_covers)
            covered |= rule.rows;
        std::erase_if(pool, [&](const WeightedRow &row) { return covered.contains(row.row); });
        return pool;
    }

private:
    const std::string &className() const { return m_draft.className(m_rules.target.value_or(0)); }
    bool hasPositives(RowSpan rows) const
    {
        return coverageOf(m_data, rows, m_rules).positive > weightTolerance;
    }
    RowSpan growingPart(RowSpan dealt) const { return dealt.first(m_dealer.growingCount(dealt.size())); }
    RowSpan pruningPart(RowSpan dealt) const { return dealt.subspan(m_dealer.growingCount(dealt.size())); }
    RuleIndex inDraft(std::size_t position) const { return m_first + static_cast<RuleIndex>(position); }

    CoveringRules list() const
    {
        CoveringRules rules;
        for (const CoveringRule &rule : m_covers)
            rules.push_back(&rule);
        return rules;
    }

    Proposal grow(RowSpan rows, Terms start = {}, std::string why = {}) const
    {
        return growRule(m_draft, rows, m_rules, m_task,
                        {.start = std::move(start),
                         .leastPositive = m_settings.number(ripperLeastRows),
                         .why = std::move(why)});
    }

    /// A new rule is judged by itself, and a rival of an old one by the errors of the whole list.
    Proposal pruned(Proposal proposal, RowSpan rows, bool isRival) const
    {
        auto prefixes =
            weighPrefixes(m_data, rows, proposal.rule.terms, m_rules, [&](Coverage rule, Coverage all) {
                return isRival ? (rule.positive + (all.negative() - rule.negative())) / all.total
                               : rule.laplace();
            });
        if (prefixes.front().coverage.total <= weightTolerance)
            return proposal;
        prefixes.front().worth = prefixes.front().coverage.laplace();
        const auto kept = static_cast<std::size_t>(
            std::ranges::max_element(prefixes, {}, &PrefixWorth::worth) - prefixes.begin());
        shorten(
            m_draft, proposal,
            {std::move(prefixes), kept, isRival ? "(p + N − n)/T" : "(p + 1)/(t + 2)",
             m_draft.say("The rule keeps as many of its first conditions as do best on the pruning rows.")});
        return proposal;
    }

    Proposal newRule(RowSpan dealt) const
    {
        return pruned(grow(growingPart(dealt)), pruningPart(dealt), false);
    }

    void resetLength()
    {
        m_length = m_costs.ofEmptyList();
        m_shortest = m_length;
    }

    /// Nothing if the rule is withdrawn, which ends the stage.
    std::optional<Proposal> accepted(Proposal proposal)
    {
        constexpr double mostSurplus = 64;
        m_covers.push_back(m_costs.coverOf(proposal.rule.terms));
        m_length += m_costs.relativeLength(list(), m_covers.size() - 1);
        m_shortest = std::min(m_shortest, m_length);
        const Coverage own = m_costs.ownRows(list()).back();
        const bool isTooLong = m_length > m_shortest + mostSurplus;
        if (!isTooLong && own.positive > weightTolerance &&
            (m_settings.isOn(noErrorCheck) || own.negative() / own.total < 0.5)) {
            proposal.why = m_draft.say(
                "The description length is now {:.3f} bits, within 64 of the shortest so far, {:.3f}.",
                m_length, m_shortest);
            return proposal;
        }
        m_covers.pop_back();
        m_draft.take(std::move(proposal.steps));
        m_draft.take(Remarked{
            isTooLong ? m_draft.say("The rule is withdrawn: with it the description length, {:.3f} bits, is "
                                    "more than 64 above the shortest, {:.3f}.",
                                    m_length, m_shortest)
                      : m_draft.say("The rule is withdrawn: it is right on only {:g} of its {:g} rows.",
                                    own.positive, own.total)});
        return std::nullopt;
    }

    Selection build(Selection rows, bool prunes, const Task &task)
    {
        resetLength();
        return cover(m_draft, std::move(rows), task, [&](const Selection &left) -> std::optional<Proposal> {
            if (!hasPositives(left))
                return std::nullopt;
            if (!prunes)
                return accepted(grow(left));
            return accepted(m_covers.empty() ? newRule(left) : newRule(m_dealer.deal(left)));
        });
    }

    void optimise(Selection left, const Task &task)
    {
        resetLength();
        Selection dealt;
        bool dealsAgain = false;
        std::size_t position = 0;
        for (; position < m_covers.size() && hasPositives(left); ++position) {
            task.report(static_cast<double>(position) / static_cast<double>(m_covers.size()));
            dealt = m_dealer.deal(dealsAgain ? dealt : left);
            const auto isCovered = [&](const WeightedRow &row) {
                return m_covers[position].rows.contains(row.row);
            };
            dealsAgain = std::ranges::none_of(left, isCovered);
            if (!dealsAgain) {
                challenge(position, dealt);
                std::erase_if(left, isCovered);
            }
        }
        while (m_covers.size() > position)
            remove(m_covers.size() - 1,
                   m_draft.say("The rules before it now cover all the rows of {}.", className()));
        cover(m_draft, std::move(left), task.silent(), [&](const Selection &rows) -> std::optional<Proposal> {
            if (!hasPositives(rows))
                return std::nullopt;
            return accepted(newRule(m_dealer.deal(std::exchange(dealsAgain, false) ? dealt : rows)));
        });
        for (const auto &[rule, saving] : m_costs.deletable(list()))
            remove(rule,
                   saving > -weightTolerance
                       ? m_draft.say("The description is {:.3f} bits shorter without it.", std::abs(saving))
                       : m_draft.say("It is wrong on half of its rows or more."));
    }

    /// Puts the best of the rule, its revision and its replacement in its place.
    void challenge(std::size_t position, RowSpan dealt)
    {
        RowSet coveredLater(m_data.rowCount(), {});
        for (std::size_t later = position + 1; later < m_covers.size(); ++later)
            coveredLater |= m_covers[later].rows;
        Selection pruning;
        pruning.reserve(pruningPart(dealt).size());
        std::ranges::copy_if(pruningPart(dealt), std::back_inserter(pruning),
                             [&](const WeightedRow &row) { return !coveredLater.contains(row.row); });

        std::array<Proposal, 3> rivals{Proposal{m_draft.rules()[inDraft(position)]}};
        std::array<CoveringRule, 3> covers{m_covers[position]};
        std::array<double, 3> lengths{};
        const auto weigh = [&](std::size_t rival) {
            CoveringRules rules = list();
            rules[position] = &covers.at(rival);
            lengths.at(rival) = m_costs.relativeLength(rules, position);
        };
        forEachInParallel(2, m_task.silent(), [&](std::size_t which) {
            const bool isRevision = which == 1;
            const std::size_t rival = isRevision ? 1 : 2;
            rivals.at(rival) =
                pruned(grow(growingPart(dealt), isRevision ? rivals[0].rule.terms : Terms(),
                            m_draft.say("It is the {} of rule {}.", isRevision ? "revision" : "replacement",
                                        inDraft(position) + 1)),
                       pruning, true);
            covers.at(rival) = m_costs.coverOf(rivals.at(rival).rule.terms);
            weigh(rival);
            if (isRevision)
                weigh(0);
        });
        const auto best = static_cast<std::size_t>(std::ranges::min_element(lengths) - lengths.begin());
        m_draft.take(std::move(rivals[2].steps));
        m_draft.take(std::move(rivals[1].steps));
        constexpr std::array outcomes{"old rule stays", "revision takes its place",
                                      "replacement takes its place"};
        m_draft.take(RuleRevised{inDraft(position), std::move(rivals.at(best).rule),
                                 m_draft.say("The old rule changes the description length by {:.3f} bits, "
                                             "its revision by {:.3f} and its replacement by {:.3f}. The {}.",
                                             lengths[0], lengths[1], lengths[2], outcomes.at(best))});
        m_covers[position] = std::move(covers.at(best));
    }

    void remove(std::size_t position, std::string why)
    {
        m_covers.erase(m_covers.begin() + static_cast<std::ptrdiff_t>(position));
        m_draft.take(RuleRemoved{inDraft(position), std::move(why)});
    }

    RuleDraft &m_draft;
    const Dataset &m_data;
    RipperDealer &m_dealer;
    const RipperCosts &m_costs;
    const Settings &m_settings;
    Task m_task;
    TestRules m_rules;
    RuleIndex m_first;
    std::vector<CoveringRule> m_covers;
    double m_length = 0;
    double m_shortest = 0;
};

Body learnJRip(const Training &training)
{
    const auto &[data, given, settings, task, observer] = training;
    RuleDraft draft(training);
    if (draft.rows().empty())
        return draft.closeAndCount({});
    RipperDealer dealer(data, draft.rows(), settings.whole(ripperSeed), countOf(settings, ripperFolds));
    const std::vector<LabelIndex> &order = dealer.classOrder();
    const std::vector<double> weights = classWeightsOf(data, draft.rows());
    const double possibleTests = countPossibleTests(data, draft.rows());
    Selection pool = draft.rows();
    for (std::size_t turn = 0; turn + 1 < order.size(); ++turn) {
        const LabelIndex label = order[turn];
        if (weights[label] == 0 || coverageOf(data, pool, {.target = label}).positive <= weightTolerance)
            continue;
        double fromHereOn = 0;
        for (const LabelIndex later : std::span(order).subspan(turn))
            fromHereOn += weights[later];
        const RipperCosts costs(data, pool, label, possibleTests, weights[label] / fromHereOn,
                                !settings.isOn(noErrorCheck));
        pool = ClassRipper(draft, dealer, costs, label, settings, partOf(task, turn, order.size() - 1))
                   .learn(std::move(pool));
    }
    return draft.closeAndCount({}, order.back(), RuleDraft::Conclusions::YieldToCounts);
}

} // namespace

const Learner &jRip()
{
    static const Learner learner{
        .declaration = {.name = "JRip",
                        .summary = "Cohen's RIPPER: few, pruned rules for each class, from the rarest up.",
                        .options = {ripperFolds, ripperLeastRows, optimisations, ripperSeed, noErrorCheck,
                                    ripperUnpruned},
                        .idleFlags = {{"D"}}},
        .learn = learnJRip,
        .pseudocode = {{Cue::Cover, "for each class, from the rarest up:"},
                       {Cue::Remark, "end the stage if the description grows too long; then optimise"},
                       {Cue::Revise, "keep the shortest of each rule, its revision and its replacement"}}};
    return learner;
}

} // namespace coppice
