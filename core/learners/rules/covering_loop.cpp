#include "core/learners/rules/covering_loop.h"

#include "core/learners/trees/pruning.h"
#include "core/model/coverage.h"
#include "core/split/test_search.h"
#include "core/support/parallel.h"
#include "core/support/text.h"

#include <fmt/format.h>

#include <algorithm>

namespace coppice {

Selection cover(const Dataset &data, Selection rows, const Task &task,
                const std::function<std::optional<Proposal>(const Selection &)> &propose,
                const std::function<void(Proposal)> &accept, std::optional<LabelIndex> onlyClass)
{
    const auto atFirst = static_cast<double>(rows.size());
    while (!rows.empty()) {
        task.report(1 - static_cast<double>(rows.size()) / atFirst);
        std::optional<Proposal> proposal = propose(rows);
        if (!proposal)
            break;
        removeCovered(data, rows, proposal->rule.terms, onlyClass);
        accept(std::move(*proposal));
    }
    return rows;
}

Selection cover(RuleDraft &draft, Selection rows, const Task &task,
                const std::function<std::optional<Proposal>(const Selection &)> &propose,
                std::optional<LabelIndex> onlyClass)
{
    return cover(
        draft.data(), std::move(rows), task, propose,
        [&](Proposal proposal) { draft.add(std::move(proposal)); }, onlyClass);
}

void coverEachClass(RuleDraft &draft, std::span<const LabelIndex> classes, const Task &task,
                    const std::function<void(LabelIndex, const Task &,
                                             const std::function<void(Proposal)> &accept)> &coverClass)
{
    std::vector<std::vector<Proposal>> found(classes.size());
    forEachInParallel(classes.size(), task, [&](std::size_t i) {
        coverClass(classes[i], task.silent(),
                   [&](Proposal proposal) { found[i].push_back(std::move(proposal)); });
    });
    for (std::vector<Proposal> &ofClass : found)
        for (Proposal &proposal : ofClass)
            draft.add(std::move(proposal));
}

Proposal growRule(const RuleDraft &draft, RowSpan rows, const TestRules &rules, const Task &task,
                  RuleGrowth growth)
{
    const Dataset &data = draft.data();
    Proposal grown{ruleFor(growth.start, rules.target)};
    Terms &terms = grown.rule.terms;
    if (draft.isWatched())
        grown.steps.emplace_back(RuleStarted{PackedRows(data, rows), rules, terms, std::move(growth.why)});
    Selection covered;
    if (!terms.empty())
        rows = covered = coveredRows(data, rows, terms);
    TestSearch search(data, rules, rows);
    while (!search.isSettled() && terms.size() < growth.mostTerms) {
        const std::vector<RankedTest> best = search.best(terms, 1, search.scoreToBeat(), task);
        if (best.empty() || growth.leastPositive - best.front().coverage.positive > weightTolerance)
            break;
        terms.push_back(search.termOf(best.front()));
        grown.worth = best.front().merit.score;
        if (draft.isWatched())
            grown.steps.emplace_back(TermAdded{terms.back(), best.front().coverage});
        rows = covered = coveredRows(data, rows, {&terms.back(), 1});
        search.moveTo(rows);
    }
    return grown;
}

Coverage coverageOf(const Dataset &data, RowSpan rows, const TestRules &rules)
{
    double own = 0;
    double others = 0;
    data.classColumn().ranks().withCodes([&, code = rules.target.value_or(0) + 1](const auto *codes) {
        for (const WeightedRow &row : rows) {
            const auto isOwn = static_cast<std::uint32_t>(codes[row.row] == code);
            own += row.weight * isOwn;
            others += row.weight * (1 - isOwn);
        }
    });
    return {rules.targetsOthers ? others : own, own + others};
}

std::vector<PrefixWorth> weighPrefixes(const Dataset &data, RowSpan rows, std::span<const Term> terms,
                                       const TestRules &rules,
                                       const std::function<double(Coverage prefix, Coverage all)> &worthOf)
{
    std::vector<PrefixWorth> prefixes{{coverageOf(data, rows, rules)}};
    Selection covered;
    for (const Term &term : terms) {
        rows = covered = coveredRows(data, rows, {&term, 1});
        prefixes.push_back({coverageOf(data, rows, rules)});
    }
    for (PrefixWorth &prefix : prefixes)
        prefix.worth = worthOf(prefix.coverage, prefixes.front().coverage);
    return prefixes;
}

std::size_t lengthWorthKeeping(std::span<const PrefixWorth> prefixes, double slack, std::size_t shortest)
{
    std::size_t length = prefixes.size() - 1;
    while (length > shortest && prefixes[length].worth - prefixes[length - 1].worth <= slack)
        --length;
    return length;
}

void shorten(const RuleDraft &draft, Proposal &proposal, RuleShortened step)
{
    proposal.rule.terms.resize(step.kept);
    proposal.worth = step.prefixes[step.kept].worth;
    if (draft.isWatched())
        proposal.steps.emplace_back(std::move(step));
}

std::vector<double> classWeightsOf(const Dataset &data, RowSpan rows)
{
    std::vector<double> weights(data.schema().classCount());
    addClassWeights(data, rows, weights);
    return weights;
}

std::vector<double> classSharesOf(const Dataset &data, RowSpan rows)
{
    std::vector<double> shares = classWeightsOf(data, rows);
    for (const double total = totalWeight(rows); double &share : shares)
        share = total > 0 ? share / total : 0;
    return shares;
}

LabelIndex commonestClassOf(const Dataset &data, RowSpan rows)
{
    return ClassCounts(classWeightsOf(data, rows)).majority();
}

Selection rowsOfClass(const Dataset &data, RowSpan rows, LabelIndex label)
{
    return coveredRows(data, rows, Terms{{{data.schema().classColumn, AmongLabels{{label}}}}});
}

std::vector<LabelIndex> classesIn(const Dataset &data, RowSpan rows)
{
    const std::vector<double> weights = classWeightsOf(data, rows);
    std::vector<LabelIndex> classes;
    for (LabelIndex label = 0; label < weights.size(); ++label)
        if (weights[label] > 0)
            classes.push_back(label);
    return classes;
}

std::vector<LabelIndex> classesByRarity(const Dataset &data, RowSpan rows)
{
    const std::vector<double> weights = classWeightsOf(data, rows);
    std::vector<LabelIndex> classes = classesIn(data, rows);
    std::ranges::stable_sort(classes, {}, [&](LabelIndex label) { return weights[label]; });
    return classes;
}

std::optional<Proposal> bestOverClasses(const RuleDraft &draft, std::span<const LabelIndex> classes,
                                        const Task &task,
                                        const std::function<std::optional<Proposal>(LabelIndex)> &propose)
{
    std::vector<std::optional<Proposal>> proposals(classes.size());
    forEachInParallel(classes.size(), task.silent(),
                      [&](std::size_t i) { proposals[i] = propose(classes[i]); });
    Remarked rivals{draft.say("A rule is made for each class, and the best of them is kept."),
                    {{"class", "its rule", "worth"}}};
    std::optional<Proposal> best;
    for (std::size_t i = 0; i < classes.size(); ++i) {
        std::optional<Proposal> &proposal = proposals[i];
        if (!proposal)
            continue;
        if (draft.isWatched())
            rivals.table.push_back({draft.className(classes[i]),
                                    counted(proposal->rule.terms.size(), "condition"),
                                    fmt::format("{:.3f}", proposal->worth)});
        if (!best || proposal->worth > best->worth)
            best = std::move(proposal);
    }
    if (best && rivals.table.size() > 2)
        best->steps.insert(best->steps.begin(), std::move(rivals));
    return best;
}

} // namespace coppice
