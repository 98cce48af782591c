#include "core/model/wording.h"

#include "core/data/dates.h"
#include "core/model/formula_wording.h"
#include "core/support/overloaded.h"
#include "core/support/text.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cmath>

namespace coppice {
namespace {

std::string upperBoundText(const Bound &bound, const Attribute &attribute, Symbols symbols)
{
    const char *atMost = symbols == Symbols::Ascii ? "<=" : "≤";
    return fmt::format(
        "{} {}", bound.inclusive ? atMost : "<",
        thresholdText(bound.threshold, bound.inclusive ? TiesGo::Below : TiesGo::Above, attribute));
}

std::string lowerBoundText(const Bound &bound, const Attribute &attribute, Symbols symbols)
{
    const char *atLeast = symbols == Symbols::Ascii ? ">=" : "≥";
    return fmt::format(
        "{} {}", bound.inclusive ? atLeast : ">",
        thresholdText(bound.threshold, bound.inclusive ? TiesGo::Above : TiesGo::Below, attribute));
}

std::string_view equalityText(bool negated, Symbols symbols)
{
    if (!negated)
        return "=";
    return symbols == Symbols::Ascii ? "!=" : "≠";
}

std::string rangeText(const InRange &range, bool negated, const Attribute &attribute, Symbols symbols)
{
    const auto opposite = [](Bound bound) { return Bound{bound.threshold, !bound.inclusive}; };
    if (range.lower && range.lower == range.upper && range.lower->inclusive)
        return fmt::format("{} {}", equalityText(negated, symbols),
                           attribute.textOf(range.lower->threshold.value));
    std::vector<std::string> parts;
    if (range.lower)
        parts.push_back(negated ? upperBoundText(opposite(*range.lower), attribute, symbols)
                                : lowerBoundText(*range.lower, attribute, symbols));
    if (range.upper)
        parts.push_back(negated ? lowerBoundText(opposite(*range.upper), attribute, symbols)
                                : upperBoundText(*range.upper, attribute, symbols));
    if (parts.empty())
        return negated ? "has no value" : "has any value";
    return fmt::format("{}", fmt::join(parts, negated ? " or " : " and "));
}

std::string labelsText(const AmongLabels &set, bool negated, const Attribute &attribute, Symbols symbols)
{
    if (set.labels.size() == 1)
        return fmt::format("{} {}", equalityText(negated, symbols), attribute.label(set.labels.front()));
    for (const auto &[path, members] : attribute.groups())
        if (members == set.labels)
            return fmt::format("{} {}", negated ? "not in" : "in", path.back());
    std::vector<std::string_view> texts;
    texts.reserve(set.labels.size());
    for (const LabelIndex label : set.labels)
        texts.emplace_back(attribute.label(label));
    return fmt::format("{} {{{}}}", negated ? "not in" : "in", fmt::join(texts, ", "));
}

std::string_view sideText(const InRegion &region, bool negated)
{
    if (region.corners.size() > 2)
        return negated ? "outside" : "inside";
    const double rightwards = region.corners[1].x - region.corners[0].x;
    if (rightwards == 0)
        return (region.corners[1].y > region.corners[0].y) != negated ? "left of" : "right of";
    return (rightwards > 0) != negated ? "above" : "below";
}

std::string regionText(const InRegion &region, bool negated)
{
    std::string text = fmt::format("{} {}", sideText(region, negated),
                                   region.corners.size() > 2 ? "the polygon" : "the line through");
    for (const auto &[x, y] : region.corners)
        text += fmt::format(" ({}, {})", glanceText(x), glanceText(y));
    return text;
}

std::string testText(const Condition &condition, const Attribute &attribute, Symbols symbols)
{
    const bool negated = condition.negated;
    return std::visit(
        Overloaded{
            [&](const InRange &range) { return rangeText(range, negated, attribute, symbols); },
            [&](const AmongLabels &set) { return labelsText(set, negated, attribute, symbols); },
            [&](const InRegion &region) { return regionText(region, negated); },
            [&](const BelowPlane &plane) {
                const char *atMost = symbols == Symbols::Ascii ? "<=" : "≤";
                return fmt::format(
                    "{} {}", negated ? ">" : atMost,
                    exactText(roundToDigits(0 - plane.sum.constant, symbols == Symbols::Ascii ? 6 : 3)));
            },
            [&](const IsMissing &) { return std::string(negated ? "is not missing" : "is missing"); },
        },
        condition.test);
}

} // namespace

std::string thresholdText(const Threshold &threshold, TiesGo ties, const Attribute &attribute)
{
    const auto partsNeighbours = [&](double shown) {
        if (threshold.below == threshold.above)
            return shown == threshold.value;
        return ties == TiesGo::Below ? threshold.below <= shown && shown < threshold.above
                                     : threshold.below < shown && shown <= threshold.above;
    };
    if (attribute.type == ColumnType::Date) {
        for (const double unit : {millisecondsPerDay, 1000.0, 1.0}) {
            const double units = threshold.value / unit;
            const double shown = unit * (ties == TiesGo::Below ? std::floor(units) : std::ceil(units));
            if (partsNeighbours(shown))
                return attribute.textOf(shown);
        }
    } else {
        // A threshold that lies on a value can only be rounded away from that value.
        const double leadingUnit = std::pow(10, std::floor(std::log10(std::abs(threshold.value))));
        for (int digits = 6; digits < 17; ++digits) {
            const double step = (ties == TiesGo::Below ? 0.5 : -0.5) * leadingUnit * std::pow(10, 1 - digits);
            for (const double nudge : {0.0, step})
                if (const double shown = roundToDigits(threshold.value + nudge, digits);
                    partsNeighbours(shown))
                    return attribute.textOf(shown);
        }
    }
    return attribute.textOf(threshold.value);
}

std::string subjectText(const Condition &condition, const Schema &schema, Symbols symbols)
{
    if (const BelowPlane *plane = condition.plane())
        return sumText({0, plane->sum.addends}, schema, symbols);
    return schema[condition.column].name +
           (condition.region() ? " and " + schema[condition.region()->yColumn].name : "");
}

std::string branchText(const Condition &condition, const Schema &schema)
{
    if (const InRegion *region = condition.region())
        return std::string(sideText(*region, condition.negated)) +
               (region->corners.size() == 2 ? " the line" : "");
    std::string text = testText(condition, schema[condition.column], Symbols::Typeset);
    for (const std::string_view obvious : {"= ", "is "})
        if (text.starts_with(obvious))
            return text.substr(obvious.size());
    return text;
}

std::string conditionText(const Condition &condition, const Schema &schema, Symbols symbols)
{
    const Attribute &attribute = schema[condition.column];
    return subjectText(condition, schema, symbols) + " " + testText(condition, attribute, symbols);
}

std::string predictionText(const Tree &tree, NodeIndex node, const Schema &schema)
{
    if (const Shared<LeafModel> &formula = tree.answererOf(node).formula; formula && !tree[node].conclusion)
        return formulaText(*formula, schema, Symbols::Typeset);
    return predictionText(tree.answerAt(node), schema);
}

std::string predictionText(double prediction, const Schema &schema)
{
    if (isMissing(prediction))
        return "?";
    const Attribute &attribute = schema.classAttribute();
    return attribute.type == ColumnType::Numeric ? readableText(prediction) : attribute.textOf(prediction);
}

std::string pathText(const Tree &tree, const Dataset &data, RowIndex row)
{
    std::vector<std::string> steps;
    for (const Node *node = &tree[Tree::root]; !node->isLeaf();) {
        const Split &split = node->test();
        const BranchIndex branch = split.branchOf(data, row);
        if (branch == noBranch) {
            steps.push_back(subjectText(split.branches().front(), data.schema()) +
                            " is unknown, so its branches answer together");
            break;
        }
        const Condition &taken = split.branches()[branch];
        steps.push_back(conditionText(taken, data.schema(), Symbols::Ascii) +
                        (taken.holdsFor(data, row) == Truth::Unknown ? ", as for any missing value" : ""));
        node = &tree[node->children[branch]];
    }
    return steps.empty() ? "always" : fmt::format("{}", fmt::join(steps, "; "));
}

std::string answerText(double prediction, double weight, double errors, const Schema &schema)
{
    const std::string wrong = weightText(errors);
    return fmt::format("{} ({}{})", predictionText(prediction, schema), weightText(weight),
                       wrong == "0" ? "" : "/" + wrong);
}

bool showsAsTable(const RuleSet &set)
{
    return set.policy().isTable && !set.rules().empty() &&
           std::ranges::all_of(set.rules(), [](const Rule &rule) { return rule.depth == 0 && rule.enabled; });
}

std::vector<std::string> tableCellsOf(const Rule &rule, std::span<const ColumnIndex> columns,
                                      const Schema &schema)
{
    std::vector<std::string> cells(columns.size());
    for (const Term &term : rule.terms) {
        std::string &cell = cells[std::ranges::find(columns, term.condition.column) - columns.begin()];
        cell += (cell.empty() ? "" : " and ") + branchText(term.condition, schema);
    }
    std::ranges::replace(cells, std::string(), std::string("any"));
    return cells;
}

std::string termsText(std::span<const Term> terms, const Schema &schema, Symbols symbols)
{
    std::string text;
    for (const Term &term : terms) {
        const auto *range = std::get_if<InRange>(&term.condition.test);
        const bool hasOr = terms.size() > 1 && range != nullptr && term.condition.negated && range->lower &&
                           range->upper && range->lower != range->upper;
        const std::string own = conditionText(term.condition, schema, symbols);
        text += (text.empty() ? "" : " and ") + (hasOr ? "(" + own + ")" : own);
    }
    return text;
}

std::string pathText(const RuleSet &set, const Dataset &data, RowIndex row)
{
    Ruling ruling;
    set.judge(data, row, ruling);
    std::vector<std::string> parts;
    for (const Firing &firing : ruling.deciding) {
        const std::string terms = termsText(set.parts()[firing.rule].terms, data.schema(), Symbols::Ascii);
        parts.push_back(firing.rule == set.parts().otherwiseIndex()
                            ? "the default rule"
                            : fmt::format("{}rule {}: {}", ruling.fired.empty() ? "nearest is " : "",
                                          firing.rule + 1, terms.empty() ? "always" : terms));
    }
    if (parts.empty())
        return ruling.fired.empty() ? "no rule fires" : "the rules that fire disagree";
    return fmt::format("{}", fmt::join(parts, "; "));
}

std::string itemsText(std::span<const ItemIndex> items, const Associations &found, const Schema &schema)
{
    std::string text;
    for (const ItemIndex item : items)
        text += (text.empty() ? "" : ", ") + conditionText(found.items[item], schema, Symbols::Ascii);
    return text;
}

std::string_view nameOf(Conflict conflict)
{
    constexpr std::array<std::string_view, 6> names{"the first wins",         "the widest wins",
                                                    "the most accurate wins", "their rows vote",
                                                    "they are averaged",      "no answer if they differ"};
    return names.at(static_cast<std::size_t>(conflict));
}

std::string_view nameOf(Unmatched unmatched)
{
    constexpr std::array<std::string_view, 3> names{"the default rule", "no answer", "the nearest rule"};
    return names.at(static_cast<std::size_t>(unmatched));
}

std::string sizeText(const Body &body)
{
    const Body *first = &body;
    std::string members;
    while (const auto *ensemble = std::get_if<Ensemble>(first)) {
        first = &ensemble->members.front().body;
        if (members.empty() && ensemble->members.size() > 1)
            members =
                counted(ensemble->members.size(), std::holds_alternative<Tree>(*first) ? "tree" : "member") +
                ", ";
    }
    const std::size_t size = sizeOf(body);
    return members + std::visit(Overloaded{[&](const Tree &) { return counted(size, "leaf", "leaves"); },
                                           [](const Bayes &bayes) {
                                               return counted(bayes.evidence.size(), "attribute");
                                           },
                                           [&](const Neighbours &) { return counted(size, "row") + " kept"; },
                                           [&](const AlternatingTree &) { return counted(size, "value"); },
                                           [&](const auto &) { return counted(size, "rule"); }},
                                *first);
}

std::string percentText(double share, int decimals)
{
    return isMissing(share) ? "?" : fmt::format("{:.{}f} %", 100 * share, decimals);
}

std::string errorText(double error, const Schema &schema)
{
    return schema.hasNominalClass() ? percentText(error) : readableText(error) + " (root mean square)";
}

std::string predictionText(const Rule &rule, const Schema &schema)
{
    return rule.formula && !rule.conclusion ? formulaText(*rule.formula, schema, Symbols::Typeset)
                                            : predictionText(rule.prediction(), schema);
}

std::string titleOf(const Model &model, const std::string &learner)
{
    if (!model.isEdited())
        return learner;
    // What is made from nothing begins as the baseline.
    if (learner == "ZeroR")
        return model.tree() ? "Tree by hand" : "Rules by hand";
    return learner + ", edited";
}

std::string weightText(double weight)
{
    return roundedText(weight, 2);
}

} // namespace coppice
