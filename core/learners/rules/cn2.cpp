// CN2 (Clark and Niblett 1989; Clark and Boswell 1991): each rule is the best that a beam search meets. Ties
// go to the wider rule, and then to the shorter. Unlike the original, it lets a missing value fail every
// test.

#include "core/learners/registry.h"
#include "core/learners/rules/covering_loop.h"
#include "core/learners/shared_options.h"
#include "core/model/coverage.h"
#include "core/split/test_search.h"
#include "core/support/parallel.h"

#include <boost/math/distributions/chi_squared.hpp>

#include <algorithm>
#include <array>
#include <cmath>
#include <optional>

namespace coppice {
namespace {

const Option unorderedRules{.flag = "U",
                            .name = "unordered",
                            .label = "Unordered rules",
                            .help = "Learns each class's rules from all the rows, so that each rule holds by "
                                    "itself, instead of a decision list."};
const Option beamWidth{.flag = "B",
                       .name = "beam",
                       .label = "Beam width",
                       .help = "How many partial rules are refined side by side.",
                       .defaultValue = 5,
                       .minimum = 1,
                       .maximum = 1000};
const Option cn2Quality{
    .flag = "Q",
    .name = "quality",
    .label = "Quality",
    .help = "What makes a rule good. Entropy favours small, pure rules; the two estimates favour wider ones.",
    .defaultValue = Choice{"laplace"},
    .choices = {"entropy", "laplace", "m-estimate"}};
const Option cn2M = mOption();
const Option cn2Significance{.flag = "S",
                             .name = "significance",
                             .label = "Significance",
                             .help = "The confidence, such as 0.95, with which a rule must pass the "
                                     "likelihood-ratio test. At 0 there is no test.",
                             .defaultValue = 0.0,
                             .maximum = 0.999999};
const Option cn2LeastRows{.flag = "M",
                          .name = "min-rows",
                          .label = "Least rows per rule",
                          .help = "A rule must cover this many rows.",
                          .defaultValue = 1,
                          .minimum = 1,
                          .advanced = true};
const Option cn2MostTerms{.flag = "L",
                          .name = "max-conditions",
                          .label = "Most conditions",
                          .help = "The longest rule to consider.",
                          .defaultValue = -1,
                          .minimum = 1,
                          .unset = "no limit",
                          .advanced = true};
const Option cn2Unequal = unequalOption();
const Option cn2Conflict = conflictOption(Conflict::Vote, "U");
const Option cn2Unmatched = unmatchedOption("U");

struct Conjunction {
    Terms terms;
    std::vector<Coverage> coverages; ///< After each term.
    Merit merit;
    Selection rows;
};

class BeamSearch {
public:
    BeamSearch(const RuleDraft &draft, const Settings &settings, std::optional<LabelIndex> target,
               const Task &task)
        : m_draft(draft),
          m_task(task),
          m_width(countOf(settings, beamWidth)),
          m_mostTerms(countOf(settings, cn2MostTerms))
    {
        constexpr std::array measures{RuleMeasure::Entropy, RuleMeasure::Laplace, RuleMeasure::MEstimate};
        m_rules = {.measure = measures.at(choiceAs<std::size_t>(settings, cn2Quality)),
                   .target = target,
                   .priors = classSharesOf(draft.data(), draft.rows()),
                   .m = settings.number(cn2M),
                   .leastCovered = static_cast<double>(settings.whole(cn2LeastRows)) - weightTolerance,
                   .offersUnequal = settings.isOn(cn2Unequal)};
        m_tested = m_rules;
        const auto freedom = static_cast<double>(std::max<std::size_t>(m_rules.priors.size(), 2) - 1);
        m_tested.leastLikelihoodRatio =
            quantile(boost::math::chi_squared(freedom), settings.number(cn2Significance));
    }

    std::optional<Proposal> operator()(const Selection &rows) const
    {
        Conjunction best;
        std::vector<Conjunction> beam{{.rows = rows}};
        for (std::size_t length = 0; !beam.empty() && length < m_mostTerms; ++length)
            beam = refine(beam, best);
        if (best.terms.empty() ||
            (m_rules.target &&
             best.coverages.back().accuracy() <= coverageOf(m_draft.data(), rows, m_rules).accuracy()))
            return std::nullopt;
        Proposal proposal{{.terms = best.terms}};
        proposal.rule.fit(m_draft.data(), coveredRows(m_draft.data(), rows, best.terms));
        if (m_draft.isWatched()) {
            proposal.steps.emplace_back(RuleStarted{PackedRows(m_draft.data(), rows), m_rules});
            for (std::size_t term = 0; term < best.terms.size(); ++term)
                proposal.steps.emplace_back(
                    TermAdded{best.terms[term], best.coverages[term],
                              m_draft.say("The search refines the {} best partial rules side by side, and "
                                          "this is the way to the best that it met.",
                                          m_width)});
        }
        return proposal;
    }

private:
    struct Refinements {
        std::vector<Conjunction> offered; ///< Without their rows.
        std::optional<Conjunction> significant;
    };

    Refinements refinementsOf(const Conjunction &parent) const
    {
        const auto bestBy = [&](const TestRules &rules, std::size_t count) {
            std::vector<Conjunction> children;
            const TestSearch search(m_draft.data(), rules, parent.rows);
            if (search.isSettled())
                return children;
            for (const RankedTest &test : search.best(parent.terms, count, -HUGE_VAL, m_task)) {
                Conjunction &child =
                    children.emplace_back(Conjunction{parent.terms, parent.coverages, test.merit});
                child.terms.push_back(search.termOf(test));
                child.coverages.push_back(test.coverage);
            }
            return children;
        };
        Refinements found{bestBy(m_rules, m_width)};
        const std::vector<Conjunction> passing =
            m_tested.leastLikelihoodRatio > 0 ? bestBy(m_tested, 1) : found.offered;
        if (!passing.empty())
            found.significant = passing.front();
        return found;
    }

    std::vector<Conjunction> refine(const std::vector<Conjunction> &beam, Conjunction &best) const
    {
        std::vector<Refinements> found(beam.size());
        forEachInParallel(beam.size(), m_task.silent(),
                          [&](std::size_t i) { found[i] = refinementsOf(beam[i]); });
        std::vector<std::pair<Conjunction *, const Conjunction *>> children;
        for (std::size_t i = 0; i < beam.size(); ++i) {
            if (std::optional<Conjunction> &rival = found[i].significant; rival && rival->merit > best.merit)
                best = std::move(*rival);
            for (Conjunction &child : found[i].offered)
                children.emplace_back(&child, &beam[i]);
        }
        std::ranges::stable_sort(children, std::greater(),
                                 [](const auto &child) { return child.first->merit; });

        std::vector<Conjunction> next;
        for (const auto &[child, parent] : children) {
            if (next.size() == m_width)
                break;
            child->rows = coveredRows(m_draft.data(), parent->rows, {&child->terms.back(), 1});
            if (std::ranges::count(next, child->rows, &Conjunction::rows) == 0)
                next.push_back(std::move(*child));
        }
        if (std::ranges::none_of(
                next, [&](const Conjunction &member) { return mayLeadToBetter(member, best.merit); }))
            next.clear();
        return next;
    }

    /// No refinement can do better than to keep all the rows of one class and none of the others.
    bool mayLeadToBetter(const Conjunction &member, Merit best) const
    {
        const double p = member.coverages.back().positive;
        if (m_rules.measure == RuleMeasure::Entropy)
            return Merit{0, p} > best;
        const bool isLaplace = m_rules.measure == RuleMeasure::Laplace;
        const double added = isLaplace ? static_cast<double>(m_rules.priors.size()) : m_rules.m;
        return (p + (isLaplace ? 1 : added * std::ranges::max(m_rules.priors))) / (p + added) >= best.score;
    }

    const RuleDraft &m_draft;
    const Task &m_task;
    std::size_t m_width;
    std::size_t m_mostTerms;
    TestRules m_rules;
    TestRules m_tested; ///< The same, with the test of significance.
};

Body learnCn2(const Training &training)
{
    const Settings &settings = training.settings;
    RuleDraft draft(training);
    Selection rows = draft.rows();
    sortByRow(rows);
    if (!settings.isOn(unorderedRules)) {
        cover(draft, std::move(rows), training.task, BeamSearch(draft, settings, {}, training.task));
        return draft.closeAndCount({});
    }
    const std::vector<LabelIndex> classes = classesIn(training.data, rows);
    coverEachClass(
        draft, classes, training.task, [&](LabelIndex label, const Task &task, const auto &accept) {
            cover(training.data, rows, task, BeamSearch(draft, settings, label, task), accept, label);
        });
    return draft.closeAndCount(
        {choiceAs<Conflict>(settings, cn2Conflict), choiceAs<Unmatched>(settings, cn2Unmatched)},
        commonestClassOf(training.data, rows));
}

} // namespace

const Learner &cn2()
{
    static const Learner learner{
        .declaration = {.name = "CN2",
                        .summary =
                            "Finds each rule by a beam search, for an ordered list or an unordered set.",
                        .options = {beamWidth, cn2Quality, cn2Significance, unorderedRules, cn2Conflict,
                                    cn2Unmatched, cn2M, cn2LeastRows, cn2MostTerms, cn2Unequal}},
        .learn = learnCn2};
    return learner;
}

} // namespace coppice
