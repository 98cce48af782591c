#include "core/export/code/rule_order.h"

#include <algorithm>
#include <cmath>

namespace coppice {

std::vector<RuleIndex> topRulesOf(const RuleList &list)
{
    std::vector<RuleIndex> tops;
    for (RuleIndex rule = 0; rule < list.otherwiseIndex(); ++rule)
        if (list[rule].depth == 0 && list[rule].enabled)
            tops.push_back(rule);
    return tops;
}

std::vector<ListedRule> claimsOf(const RuleList &list, RuleIndex top)
{
    std::vector<ListedRule> claims;
    std::vector<ListedRule> open{{{}, &list[top]}};
    const auto closeTo = [&](std::size_t depth) {
        for (; open.size() > depth; open.pop_back())
            claims.push_back(std::move(open.back()));
    };
    for (RuleIndex rule = top + 1; rule < list.otherwiseIndex() && list[rule].depth > 0;) {
        if (!list[rule].enabled) {
            rule = endOfExceptions(list.rules, rule);
            continue;
        }
        closeTo(list[rule].depth);
        open.push_back({open.back().terms, &list[rule]});
        for (const Term &term : list[rule++].terms)
            open.back().terms.push_back({term.condition, std::floor(term.unknownShare)});
    }
    closeTo(0);
    return claims;
}

std::vector<RuleIndex> byPrecedence(const RuleList &list, std::vector<RuleIndex> rules)
{
    std::ranges::stable_sort(rules, std::greater(), [&](RuleIndex rule) { return meritOf(list, {rule, 1}); });
    return rules;
}

std::optional<std::vector<ListedRule>> decisionListOf(const RuleList &list)
{
    const Conflict conflict = list.policy.conflict;
    const bool hasExceptions =
        std::ranges::any_of(list.rules, [](const Rule &rule) { return rule.depth > 0; });
    const bool hasWinner =
        (conflict == Conflict::Widest || conflict == Conflict::MostAccurate) && !hasExceptions;
    if (list.policy.unmatched == Unmatched::Nearest ||
        (conflict != Conflict::First && !hasWinner && !list.rules.empty()))
        return std::nullopt;
    std::vector<ListedRule> listed;
    for (const RuleIndex top : byPrecedence(list, topRulesOf(list))) {
        const Terms &terms = list[top].terms;
        if (std::ranges::any_of(
                terms, [](const Term &term) { return term.unknownShare != std::floor(term.unknownShare); }))
            return std::nullopt;
        for (ListedRule &claim : claimsOf(list, top)) {
            claim.terms.insert(claim.terms.begin(), terms.begin(), terms.end());
            listed.push_back(std::move(claim));
        }
    }
    return listed;
}

std::vector<double> fixedAnswerOf(const Predictor &predictor, std::optional<LabelIndex> stated,
                                  Estimate estimate, std::size_t classes)
{
    std::vector<double> answer(std::max<std::size_t>(classes, 1));
    addAnswer(predictor, stated, estimate, 1, answer);
    return answer;
}

} // namespace coppice
