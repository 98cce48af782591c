#include "core/edits/row_tests.h"

#include "core/edits/cell_edits.h"
#include "core/support/text.h"

#include <fmt/format.h>

#include <array>

namespace coppice {
namespace {

ColumnIndex columnOf(const RowTest &test, const Schema &schema)
{
    if (const auto column = schema.find(test.column))
        return *column;
    throw Error("The column is no longer in the table.");
}

AmongLabels labelsMeeting(const RowTest &test, const Attribute &attribute)
{
    const std::string part = lowerCase(test.value);
    AmongLabels set;
    LabelIndex index = 0;
    attribute.labels.forEach([&](const Label &label) {
        if (test.comparison == Comparison::Contains
                ? lowerCase(label.text).find(part) != std::string::npos
                : label.text == test.value ||
                      std::ranges::count(attribute.groupsOf(label.id), test.value) > 0)
            set.labels.push_back(index);
        ++index;
    });
    return set;
}

InRange rangeMeeting(const RowTest &test, const Attribute &attribute)
{
    using enum Comparison;
    const double value = readEntry(attribute, test.value);
    if (isMissing(value))
        throw Error("Give a value to compare with.");
    const Bound bound{thresholdAt(value), test.comparison != Below && test.comparison != Above};
    InRange range{bound, bound};
    if (test.comparison == Below || test.comparison == AtMost)
        range.lower.reset();
    if (test.comparison == Above || test.comparison == AtLeast)
        range.upper.reset();
    return range;
}

} // namespace

std::string_view nameOf(Comparison comparison)
{
    constexpr std::array<std::string_view, 9> names{
        "is", "is not", "<", "≤", ">", "≥", "contains", "is missing", "is not missing"};
    return names.at(static_cast<std::size_t>(comparison));
}

std::span<const Comparison> comparisonsFor(ColumnType type)
{
    using enum Comparison;
    static constexpr std::array ofLabels{Is, IsNot, Contains, IsMissing, IsNotMissing};
    static constexpr std::array ofNumbers{Is, IsNot, Below, AtMost, Above, AtLeast, IsMissing, IsNotMissing};
    if (type == ColumnType::Nominal || type == ColumnType::Text)
        return ofLabels;
    return ofNumbers;
}

bool takesValue(Comparison comparison)
{
    return comparison != Comparison::IsMissing && comparison != Comparison::IsNotMissing;
}

Condition conditionOf(const RowTest &test, const Schema &schema)
{
    Condition condition{columnOf(test, schema), IsMissing(),
                        test.comparison == Comparison::IsNot || test.comparison == Comparison::IsNotMissing};
    const Attribute &attribute = schema[condition.column];
    if (std::ranges::count(comparisonsFor(attribute.type), test.comparison) == 0)
        throw Error(fmt::format("{} cannot be compared in that way.", inQuotes(attribute.name)));
    if (takesValue(test.comparison) && attribute.hasLabels())
        condition.test = labelsMeeting(test, attribute);
    else if (takesValue(test.comparison))
        condition.test = rangeMeeting(test, attribute);
    return condition;
}

std::string textOf(const RowTest &test, const Schema &schema)
{
    return fmt::format("{} {}{}", schema[columnOf(test, schema)].name, nameOf(test.comparison),
                       takesValue(test.comparison) ? " " + test.value : "");
}

} // namespace coppice
