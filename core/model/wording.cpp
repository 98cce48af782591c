#include "core/model/wording.h"

#include "core/data/dates.h"
#include "core/support/overloaded.h"
#include "core/support/text.h"

#include <fmt/format.h>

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

std::string rangeText(const InRange &range, bool negated, const Attribute &attribute, Symbols symbols)
{
    const auto opposite = [](Bound bound) { return Bound{bound.threshold, !bound.inclusive}; };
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
    if (set.labels.size() == 1) {
        const char *differs = symbols == Symbols::Ascii ? "!=" : "≠";
        return fmt::format("{} {}", negated ? differs : "=", attribute.label(set.labels.front()));
    }
    std::vector<std::string_view> texts;
    texts.reserve(set.labels.size());
    for (const LabelIndex label : set.labels)
        texts.emplace_back(attribute.label(label));
    return fmt::format("{} {{{}}}", negated ? "not in" : "in", fmt::join(texts, ", "));
}

std::string testText(const Condition &condition, const Attribute &attribute, Symbols symbols)
{
    const bool negated = condition.negated;
    return std::visit(
        Overloaded{
            [&](const InRange &range) { return rangeText(range, negated, attribute, symbols); },
            [&](const AmongLabels &set) { return labelsText(set, negated, attribute, symbols); },
            [&](const IsMissing &) { return std::string(negated ? "is not missing" : "is missing"); },
        },
        condition.test);
}

} // namespace

std::string thresholdText(const Threshold &threshold, TiesGo ties, const Attribute &attribute)
{
    const auto partsNeighbours = [&](double shown) {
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

std::string branchText(const Condition &condition, const Schema &schema)
{
    std::string text = testText(condition, schema[condition.column], Symbols::Typeset);
    for (const std::string_view obvious : {"= ", "is "})
        if (text.starts_with(obvious))
            return text.substr(obvious.size());
    return text;
}

std::string conditionText(const Condition &condition, const Schema &schema, Symbols symbols)
{
    const Attribute &attribute = schema[condition.column];
    return attribute.name + " " + testText(condition, attribute, symbols);
}

std::string predictionText(const Tree &tree, NodeIndex node, const Schema &schema)
{
    const double answer = tree.answerAt(node);
    if (isMissing(answer))
        return "?";
    const Attribute &attribute = schema.classAttribute();
    return attribute.type == ColumnType::Numeric ? readableText(answer) : attribute.textOf(answer);
}

std::string pathText(const Tree &tree, const Dataset &data, RowIndex row)
{
    std::vector<std::string> steps;
    for (const Node *node = &tree[Tree::root]; !node->isLeaf();) {
        const Split &split = node->test();
        const BranchIndex branch = split.branchOf(data.cell(row, split.column()));
        if (branch == noBranch) {
            steps.push_back(data.schema()[split.column()].name +
                            " is unknown, so its branches answer together");
            break;
        }
        steps.push_back(conditionText(split.branches()[branch], data.schema(), Symbols::Ascii));
        node = &tree[node->children[branch]];
    }
    return steps.empty() ? "always" : fmt::format("{}", fmt::join(steps, "; "));
}

std::string weightText(double weight)
{
    return roundedText(weight, 2);
}

} // namespace coppice
