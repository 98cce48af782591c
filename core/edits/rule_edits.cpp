#include "core/edits/rule_edits.h"

#include "core/model/tree_rules.h"
#include "core/support/errors.h"

#include <algorithm>
#include <limits>

namespace coppice {
namespace {

RuleList withBlankRuleAt(RuleList list, RuleIndex position, std::uint32_t depth)
{
    Rule blank{.id = unusedRuleId(list), .depth = depth, .predictor = list.otherwise.predictor};
    list.rules.insert(list.rules.begin() + position, std::move(blank));
    return list;
}

/// The first of the two neighbours that would change places.
std::optional<RuleIndex> firstOfPair(const RuleList &list, RuleIndex rule, bool later)
{
    if (rule >= list.rules.size())
        return std::nullopt;
    const std::uint32_t depth = list.rules[rule].depth;
    if (later) {
        const RuleIndex next = endOfExceptions(list.rules, rule);
        return next < list.rules.size() && list.rules[next].depth == depth ? std::optional(rule)
                                                                           : std::nullopt;
    }
    while (rule-- > 0)
        if (list.rules[rule].depth <= depth)
            return list.rules[rule].depth == depth ? std::optional(rule) : std::nullopt;
    return std::nullopt;
}

} // namespace

RuleList editableRules(const Model &model, const Task &task)
{
    const bool isTree = std::holds_alternative<Tree>(unwrapped(model.body()));
    RuleList list = rulesOf(unwrapped(model.body()), task).parts();
    if (isTree)
        list.policy.unmatched = Unmatched::Default;
    if (model.schema().hasNominalClass() && (isTree || !model.isEdited()))
        for (Rule &rule : list.rules)
            if (!isMissing(rule.prediction()) && !rule.formula)
                rule.conclusion = static_cast<LabelIndex>(rule.prediction());
    return list;
}

RuleList blankRules(const Dataset &data, RowSpan rows)
{
    RuleList list;
    list.otherwise.fit(data, rows);
    return list;
}

RuleIndex positionOf(const RuleList &list, RuleId id)
{
    const auto found = std::ranges::find(list.rules, id, &Rule::id);
    if (found == list.rules.end() && id != list.otherwise.id)
        throw Error("That rule is no longer in the set.");
    return static_cast<RuleIndex>(found - list.rules.begin());
}

RuleId unusedRuleId(const RuleList &list)
{
    const RuleId highest =
        list.rules.empty() ? list.otherwise.id : std::ranges::max_element(list.rules, {}, &Rule::id)->id;
    return static_cast<RuleId>(static_cast<std::uint32_t>(highest) + 1);
}

RuleList withRuleAfter(RuleList list, RuleIndex rule)
{
    const RuleIndex position =
        rule < list.rules.size() ? endOfExceptions(list.rules, rule) : list.otherwiseIndex();
    const std::uint32_t depth = list[rule].depth;
    return withBlankRuleAt(std::move(list), position, depth);
}

RuleList withExceptionTo(RuleList list, RuleIndex rule)
{
    // Every rule is an exception to the default.
    if (rule >= list.rules.size())
        return withRuleAfter(std::move(list), rule);
    const RuleIndex position = endOfExceptions(list.rules, rule);
    const std::uint32_t depth = list[rule].depth + 1;
    return withBlankRuleAt(std::move(list), position, depth);
}

RuleList withoutRule(RuleList list, RuleIndex rule)
{
    if (rule < list.rules.size())
        list.rules.erase(list.rules.begin() + rule, list.rules.begin() + endOfExceptions(list.rules, rule));
    return list;
}

bool canMoveRule(const RuleList &list, RuleIndex rule, bool later)
{
    return firstOfPair(list, rule, later).has_value();
}

RuleList withRuleMoved(RuleList list, RuleIndex rule, bool later)
{
    if (const auto first = firstOfPair(list, rule, later)) {
        const RuleIndex second = endOfExceptions(list.rules, *first);
        std::rotate(list.rules.begin() + *first, list.rules.begin() + second,
                    list.rules.begin() + endOfExceptions(list.rules, second));
    }
    return list;
}

RuleList withTerm(RuleList list, RuleIndex rule, std::size_t term, std::optional<Condition> condition)
{
    if (rule >= list.rules.size())
        throw Error("The default rule has no conditions. Add a rule instead.");
    Terms &terms = list.rules[rule].terms;
    if (condition && term < terms.size())
        terms[term] = {std::move(*condition)};
    else if (condition)
        terms.push_back({std::move(*condition)});
    else if (term < terms.size())
        terms.erase(terms.begin() + static_cast<std::ptrdiff_t>(term));
    return list;
}

RuleList withPolicy(RuleList list, Conflict conflict, Unmatched unmatched, const Dataset &data, RowSpan rows)
{
    list.policy.conflict = conflict;
    list.policy.unmatched = unmatched;
    if (unmatched != Unmatched::Nearest || !list.policy.scales.empty() || list.policy.isTable)
        return list;
    list.policy.scales.resize(data.columnCount());
    for (const ColumnIndex column : data.schema().predictors())
        if (const auto values = weighValues(data, rows, column);
            !data.schema()[column].hasLabels() && !values.empty())
            list.policy.scales[column].range =
                std::min(values.back().value - values.front().value, std::numeric_limits<double>::max());
    return list;
}

} // namespace coppice
