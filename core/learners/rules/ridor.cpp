// Ripple-down rules by reduced-error pruning, level with Weka's Ridor: each class is tried as the default,
// with a list of rules for "any other class", and each rule of the best list then gets its class in the same
// way.

#include "core/data/sampling.h"
#include "core/learners/registry.h"
#include "core/learners/rules/covering_loop.h"
#include "core/learners/rules/ripple_down.h"
#include "core/learners/shared_options.h"
#include "core/model/coverage.h"
#include "core/support/parallel.h"

#include <algorithm>
#include <optional>

namespace coppice {
namespace {

const Option ridorFolds = pruningFoldsOption("F");
const Option ridorShuffles{.flag = "S",
                           .name = "shuffles",
                           .label = "Shuffles",
                           .help = "Each rule is the best of this many, each from another deal of the rows.",
                           .defaultValue = 1,
                           .minimum = 1,
                           .maximum = 1000};
const Option ridorLeastRows{.flag = "N",
                            .name = "min-rows",
                            .label = "Least rows per side",
                            .help = "A condition must have this many rows on each side.",
                            .defaultValue = 2.0};
const Option judgesOnAll{
    .flag = "A",
    .name = "judge-on-all",
    .label = "Judge on all the rows",
    .help = "Judges a rule on the growing and pruning rows together, and not on the pruning rows alone."};
const Option defaultsToMajority{.flag = "M",
                                .name = "majority",
                                .label = "Default to the majority",
                                .help = "Always takes the commonest class as the default, instead of trying "
                                        "each. It is far quicker with many classes."};

class RidorSearch {
public:
    RidorSearch(const RuleDraft &draft, const Training &training)
        : m_draft(draft),
          m_data(training.data),
          m_settings(training.settings),
          m_task(training.task.silent()),
          m_folds(countOf(m_settings, ridorFolds))
    {
    }

    std::vector<OpenRule> operator()(OpenRule &open) const
    {
        const ClassCounts counts(classWeightsOf(m_data, open.rows));
        open.proposal.rule.conclusion = counts.majority();
        std::vector<LabelIndex> classes = classesIn(m_data, open.rows);
        std::erase_if(classes, [&](LabelIndex label) {
            return counts.weights()[label] < static_cast<double>(m_folds);
        });
        if (classes.size() < 2)
            return {};
        const bool takesMajority = m_settings.isOn(defaultsToMajority);
        if (takesMajority)
            classes = {counts.majority()};

        std::vector<List> lists(classes.size());
        forEachInParallel(classes.size(), m_task,
                          [&](std::size_t i) { lists[i] = listAgainst(classes[i], open.rows); });
        const auto best = std::ranges::max_element(lists, {}, &List::right);
        if ((best->right - (counts.total() - counts.errors())) / counts.total() <= weightTolerance)
            return {};
        const LabelIndex chosen = classes[best - lists.begin()];
        open.proposal.rule.conclusion = chosen;
        return exceptionsOf(std::move(best->rules), chosen, open.rows);
    }

private:
    struct List {
        std::vector<Proposal> rules;
        double right = 0; ///< The weight that it is expected to get right.
    };

    List listAgainst(LabelIndex label, const Selection &all) const
    {
        const TestRules rules{.measure = RuleMeasure::Gain,
                              .target = label,
                              .targetsOthers = true,
                              .leastSide = m_settings.number(ridorLeastRows),
                              .leastSideShare = 0.05};
        List list;
        const Selection left = cover(
            m_data, all, m_task,
            [&](const Selection &rows) -> std::optional<Proposal> {
                if (coverageOf(m_data, rows, rules).positive < static_cast<double>(m_folds))
                    return std::nullopt;
                Proposal best = bestRule(rows, rules);
                if (best.rule.terms.empty() || best.worth < 0.5)
                    return std::nullopt;
                list.right += best.worth * totalWeight(coveredRows(m_data, rows, best.rule.terms));
                return best;
            },
            [&](Proposal proposal) { list.rules.push_back(std::move(proposal)); });
        list.right += coverageOf(m_data, left, rules).negative();
        return list;
    }

    Proposal bestRule(const Selection &rows, const TestRules &rules) const
    {
        JavaRandom random(1);
        Proposal best{.worth = -1};
        for (std::size_t shuffles = countOf(m_settings, ridorShuffles); shuffles > 0; --shuffles) {
            const Fold fold = holdOut(m_data, rows, m_folds, random, rules.target);
            Proposal proposal = growRule(m_draft, fold.training, rules, m_task);
            auto prefixes = weighPrefixes(m_data, fold.test, proposal.rule.terms, rules,
                                          [](Coverage rule, Coverage) { return rule.accuracy(); });
            const std::size_t kept = lengthWorthKeeping(prefixes, -weightTolerance);
            shorten(m_draft, proposal,
                    {std::move(prefixes), kept, "p/t",
                     m_draft.say("On the pruning rows, the last condition goes for as long as the rule is "
                                 "more accurate without it.")});
            if (m_settings.isOn(judgesOnAll))
                proposal.worth =
                    coverageOf(m_data, coveredRows(m_data, rows, proposal.rule.terms), rules).accuracy();
            if (proposal.worth > best.worth)
                best = std::move(proposal);
        }
        return best;
    }

    std::vector<OpenRule> exceptionsOf(std::vector<Proposal> rules, LabelIndex inForce, Selection rows) const
    {
        // Rows that an earlier exception takes help to learn a small one. In large ones they would only
        // multiply the work, level upon level.
        constexpr std::size_t mostRowsShared = 200;
        std::erase_if(rows, [&](const WeightedRow &row) { return m_data.classColumn()[row.row] == inForce; });
        Selection left = rows;
        std::vector<OpenRule> exceptions;
        for (Proposal &proposal : rules) {
            Selection covered = coveredRows(m_data, rows, proposal.rule.terms);
            if (covered.size() > mostRowsShared)
                covered = coveredRows(m_data, left, proposal.rule.terms);
            removeCovered(m_data, left, proposal.rule.terms);
            proposal.why =
                m_draft.say("It picks out rows that are not {}, and takes the class that suits them best.",
                            m_draft.className(inForce));
            if (!covered.empty())
                exceptions.push_back({std::move(proposal), std::move(covered)});
        }
        return exceptions;
    }

    const RuleDraft &m_draft;
    const Dataset &m_data;
    const Settings &m_settings;
    Task m_task;
    std::size_t m_folds;
};

Body learnRidor(const Training &training)
{
    RuleDraft draft(training);
    return rippleDown(draft, training.task, RidorSearch(draft, training));
}

} // namespace

const Learner &ridor()
{
    static const Learner learner{
        .declaration = {.name = "Ridor",
                        .summary =
                            "Ripple-down rules: a default class, its exceptions, and their exceptions.",
                        .options = {ridorLeastRows, ridorShuffles, judgesOnAll, defaultsToMajority,
                                    ridorFolds}},
        .learn = learnRidor};
    return learner;
}

} // namespace coppice
