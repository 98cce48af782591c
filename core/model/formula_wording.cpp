#include "core/model/formula_wording.h"

#include "core/support/text.h"

#include <fmt/format.h>

#include <array>
#include <cmath>

namespace coppice {

std::string featureText(const Feature &feature, const Schema &schema, Symbols symbols)
{
    return feature.labels.empty()
               ? schema[feature.column].name
               : "(" + conditionText({feature.column, AmongLabels{feature.labels}}, schema, symbols) + ")";
}

std::string sumText(const LinearSum &sum, const Schema &schema, Symbols symbols)
{
    const bool isTypeset = symbols == Symbols::Typeset;
    std::string text;
    const auto add = [&](double coefficient, const std::string &name) {
        const char *minus = isTypeset ? "−" : "-";
        if (!text.empty())
            text += fmt::format(" {} ", coefficient < 0 ? minus : "+");
        else if (coefficient < 0)
            text += minus;
        const std::string size = exactText(roundToDigits(std::abs(coefficient), isTypeset ? 3 : 6));
        if (name.empty())
            text += size;
        else
            text += size == "1" ? name : fmt::format("{} {} {}", size, isTypeset ? "×" : "*", name);
    };
    for (const auto &[feature, coefficient] : sum.addends)
        add(coefficient, featureText(feature, schema, symbols));
    if (sum.constant != 0 || text.empty())
        add(sum.constant, {});
    return text;
}

std::string_view nameOf(const LeafModel &formula)
{
    constexpr std::array<std::string_view, 3> names{"a linear model", "a logistic model", "naive Bayes"};
    return names.at(formula.index());
}

std::string formulaText(const LeafModel &formula, const Schema &schema, Symbols symbols)
{
    const auto *sum = std::get_if<LinearSum>(&formula);
    if (!sum)
        return "by " + std::string(nameOf(formula));
    return sum->addends.empty() ? predictionText(sum->constant, schema) : sumText(*sum, schema, symbols);
}

std::string valueText(const ValueCounts &counts, ColumnIndex column, std::size_t value, const Schema &schema)
{
    if (counts.thresholds.empty())
        return schema[column].label(static_cast<LabelIndex>(value));
    return branchText(Split::byThresholds(column, counts.thresholds, TiesGo::Below).branches()[value],
                      schema);
}

std::string signedText(double value)
{
    return fmt::format("{}{:.3f}", value < 0 ? "−" : "+", std::abs(value));
}

} // namespace coppice
