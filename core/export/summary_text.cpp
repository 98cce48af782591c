#include "core/export/summary_text.h"

#include "core/support/text.h"

#include <fmt/format.h>

namespace coppice {

std::string roleText(const Schema &schema, ColumnIndex column)
{
    const std::string type(nameOf(schema[column].type));
    if (column == schema.classColumn)
        return type + ", the class";
    return schema[column].ignored ? type + ", ignored" : type;
}

std::string valuesText(const Attribute &attribute, const ColumnSummary &summary)
{
    constexpr std::size_t mostLabels = 5;
    if (attribute.type == ColumnType::Text)
        return counted(summary.distinct, "different text");
    if (attribute.type == ColumnType::Nominal) {
        std::vector<std::string> parts;
        for (LabelIndex label = 0; label < std::min(attribute.labels.size(), mostLabels); ++label)
            parts.push_back(fmt::format("{} ({})", attribute.label(label), summary.labelCounts[label]));
        if (attribute.labels.size() > mostLabels)
            parts.push_back(fmt::format("and {} more", attribute.labels.size() - mostLabels));
        return fmt::format("{}", fmt::join(parts, ", "));
    }
    if (isMissing(summary.minimum))
        return "none";
    const auto textOf = [&](double cell) {
        return attribute.type == ColumnType::Date ? attribute.textOf(cell) : glanceText(cell);
    };
    std::string range = textOf(summary.minimum) + " to " + textOf(summary.maximum);
    if (attribute.type == ColumnType::Date || isMissing(summary.mean))
        return range;
    return fmt::format("{}, mean {}, deviation {}", range, readableText(summary.mean),
                       readableText(summary.deviation));
}

} // namespace coppice
