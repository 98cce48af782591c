#include "core/model/rule_survey.h"

#include "core/model/division.h"
#include "core/model/tree_rules.h"
#include "core/support/parallel.h"

#include <algorithm>

namespace coppice {
namespace {

/// The set with the cost of finding the nearest rule taken out, since that gives no rule a row of its own.
RuleSet withoutNearest(const RuleSet &set)
{
    if (set.policy().unmatched != Unmatched::Nearest)
        return set;
    RuleList list = set.parts();
    list.policy.unmatched = Unmatched::Default;
    return RuleSet(std::move(list));
}

} // namespace

std::vector<Firing> ownersOf(const Ruling &ruling, const RuleList &list)
{
    if (ruling.fired.empty())
        return {{list.otherwiseIndex(), 1}};
    return list.policy.conflict == Conflict::First ? ruling.deciding : ruling.claiming;
}

void forEachRuling(const RuleSet &set, const Dataset &data, RowSpan rows, const Task &task,
                   const std::function<void(const WeightedRow &, const Ruling &)> &use)
{
    constexpr std::size_t rowsInPiece = 256;
    std::vector<Ruling> rulings(std::min(rows.size(), 16 * rowsInPiece));
    for (std::size_t done = 0; done < rows.size(); done += rulings.size()) {
        task.report(static_cast<double>(done) / static_cast<double>(rows.size()));
        const RowSpan batch = rows.subspan(done, std::min(rulings.size(), rows.size() - done));
        forEachInParallel((batch.size() + rowsInPiece - 1) / rowsInPiece, task.silent(),
                          [&](std::size_t piece) {
                              for (std::size_t i = piece * rowsInPiece;
                                   i < std::min((piece + 1) * rowsInPiece, batch.size()); ++i)
                                  set.judge(data, batch[i].row, rulings[i]);
                          });
        for (std::size_t i = 0; i < batch.size(); ++i)
            use(batch[i], rulings[i]);
    }
}

RuleSurvey surveyRules(const RuleSet &set, const Dataset &data, RowSpan rows, const Task &task)
{
    RuleSurvey survey{std::vector<RuleFigures>(set.rules().size() + 1), fitPredictor(data, rows),
                      totalWeight(rows)};
    std::vector<Selection> own(survey.rules.size());
    forEachRuling(withoutNearest(set), data, rows, task, [&](const WeightedRow &row, const Ruling &ruling) {
        for (const Firing &firing : ruling.fired)
            survey.rules[firing.rule].covered += row.weight * firing.share;
        for (const Firing &firing : ruling.deciding)
            survey.rules[firing.rule].decided += row.weight * firing.share;
        for (const Firing &firing : ownersOf(ruling, set.parts()))
            own[firing.rule].push_back({row.row, row.weight * firing.share});
    });
    for (auto rule = static_cast<RuleIndex>(own.size()); rule-- > 0;) {
        survey.rules[rule].own = fitPredictor(data, own[rule]);
        survey.rules[rule].weight = totalWeight(own[rule]);
        if (const RuleIndex parent = set.parentOf(rule); parent != noRule)
            survey.rules[parent].decided += survey.rules[rule].decided;
    }
    return survey;
}

RuleSurvey surveyLeaves(const Tree &tree, const Dataset &data, RowSpan rows, const Task &task)
{
    if (tree[Tree::root].isLeaf())
        return surveyRules(rulesOf(tree), data, rows, task);
    RuleSurvey survey{{}, fitPredictor(data, rows), totalWeight(rows)};
    sendDown(data, {rows.begin(), rows.end()}, tree, Tree::root, Division::Shares::OfSplit, task,
             [&](NodeIndex node, RowSpan arrived, const std::vector<double> &) {
                 if (const double weight = totalWeight(arrived); tree[node].isLeaf())
                     survey.rules.push_back({fitPredictor(data, arrived), weight, weight, weight});
             });
    survey.rules.push_back({fitPredictor(data, {})});
    return survey;
}

RuleList refitted(RuleList list, const Dataset &data, RowSpan rows, const Task &task)
{
    RuleSurvey survey = surveyRules(RuleSet(list), data, rows, task);
    for (RuleIndex index = 0; index < survey.rules.size(); ++index) {
        Rule &rule = list[index];
        RuleFigures &figures = survey.rules[index];
        rule.weight = figures.weight;
        if (figures.weight > 0 || rule.conclusion)
            rule.predictor = std::move(figures.own);
        else if (index == list.otherwiseIndex() || !data.schema().hasNominalClass())
            rule.predictor = survey.overall;
    }
    return list;
}

} // namespace coppice
