#include "core/steps/step.h"

#include "core/support/overloaded.h"

#include <utility>

namespace coppice {
namespace {

void closeList(RuleList &list, const RulesClosed &closed)
{
    list.otherwise = closed.otherwise;
    list.policy = closed.policy;
    for (RuleIndex index = 0; index < list.rules.size(); ++index) {
        Rule &rule = list.rules[index];
        if (!closed.recounted.empty())
            rule.terms = std::exchange(rule, closed.recounted[index]).terms;
        rule.id = static_cast<RuleId>(index + 1);
        dropImpliedTerms(rule.terms);
    }
}

} // namespace

void applyStep(RuleList &list, const Step &step)
{
    std::vector<Rule> &rules = list.rules;
    std::visit(Overloaded{[&](const RuleAdded &added) { rules.push_back(added.rule); },
                          [&](const RuleRevised &revised) { rules[revised.position] = revised.rule; },
                          [&](const RuleRemoved &removed) { rules.erase(rules.begin() + removed.position); },
                          [&](const RulesReordered &reordered) {
                              std::vector<Rule> before = std::exchange(rules, {});
                              for (const RuleIndex position : reordered.order)
                                  rules.push_back(std::move(before[position]));
                          },
                          [&](const RulesClosed &closed) { closeList(list, closed); }, [](const auto &) {}},
               step);
}

} // namespace coppice
