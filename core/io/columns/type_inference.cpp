#include "core/io/columns/type_inference.h"

#include "core/cells/number_text.h"
#include "core/support/text.h"

#include <fmt/format.h>

namespace coppice {
namespace {

Remedy remedyOfDecimalMark(DecimalMark mark)
{
    return {mark == DecimalMark::Point ? "Read the point as decimal" : "Read the comma as decimal",
            [mark](ReadOptions &options) { options.decimalMark = mark; }};
}

Remedy remedyOfDateOrder(DateOrder order)
{
    return {order == DateOrder::DayFirst ? "Read the day first" : "Read the month first",
            [order](ReadOptions &options) { options.dateOrder = order; }};
}

} // namespace

TypeInference::TypeInference(const TableSource &source, std::span<const ColumnProfile> profiles,
                             const ReadOptions &options, std::vector<Note> &notes)
    : m_source(source), m_profiles(profiles), m_options(options), m_notes(notes)
{
    const auto proves = [&](CellTally ColumnProfile::*tally) {
        return std::ranges::any_of(profiles,
                                   [&](const ColumnProfile &p) { return p.*tally && !p.notNumbers; });
    };
    m_onlyPointsElsewhere = proves(&ColumnProfile::onlyWithPoint) && !proves(&ColumnProfile::onlyWithComma);
}

ColumnType TypeInference::typeOf(std::size_t column) const
{
    const ColumnProfile &profile = m_profiles[column];
    const std::string &name = m_source.columns[column].name;
    // A few odd cells are mistakes to point out. They never quietly turn a column into labels.
    const auto isMostly = [&](std::size_t fitting, const CellTally &others) {
        return fitting > others.count && 10 * others.count <= profile.values() + profile.marks.count;
    };
    if (profile.values() == 0)
        return ColumnType::Numeric;
    if (profile.leadingZeros && 2 * profile.numbers > profile.values()) {
        m_notes.push_back({fmt::format("{} is read as labels, so that {} keeps its zeros.", nameOf(column),
                                       inQuotes(profile.leadingZeros.text)),
                           {remedyOfType(name, ColumnType::Numeric)}});
        return ColumnType::Nominal;
    }
    if (isMostly(profile.numbers, profile.notNumbers))
        return ColumnType::Numeric;
    if (isMostly(profile.dates, profile.notDates))
        return ColumnType::Date;
    for (const auto &[others, kind] :
         {std::pair(&profile.notNumbers, "numbers"), std::pair(&profile.notDates, "dates")})
        if (*others && 2 * others->count < profile.values())
            m_notes.push_back(
                {fmt::format("{} is read as labels: most are {}, but {} not, such as {}.", nameOf(column),
                             kind, counted(others->count, "cell is", "cells are"), inQuotes(others->text)),
                 {remedyOfMissingMark(others->text)}});
    return ColumnType::Nominal;
}

ColumnPlan TypeInference::planFor(std::size_t column, Attribute attribute) const
{
    ColumnPlan plan{column, std::move(attribute)};
    const ColumnProfile &profile = m_profiles[column];
    Spelling &spelling = plan.attribute.spelling;
    if (plan.attribute.type == ColumnType::Numeric) {
        plan.decimalMark = m_options.decimalMark ? *m_options.decimalMark : decimalMarkOf(column, spelling);
        spelling.hasDecimalComma = plan.decimalMark == DecimalMark::Comma;
        noteAboutNumbers(column);
    } else if (plan.attribute.type == ColumnType::Date) {
        plan.dateOrder = dateOrderOf(column, spelling);
        if (profile.eitherOrder || profile.onlyDayFirst || profile.onlyMonthFirst)
            spelling.dateOrder = plan.dateOrder;
        noteAboutDates(column);
    } else if (profile.marks && plan.attribute.type == ColumnType::Nominal && plan.attribute.labels.empty()) {
        m_notes.push_back({fmt::format("{} in {} is read as a label, not as a missing value.",
                                       inQuotes(profile.marks.text), nameOf(column)),
                           {remedyOfMissingMark(profile.marks.text)}});
    }
    return plan;
}

DecimalMark TypeInference::decimalMarkOf(std::size_t column, const Spelling &earlier) const
{
    const ColumnProfile &profile = m_profiles[column];
    if (profile.onlyWithPoint && profile.onlyWithComma)
        failOnMixture(column, profile.onlyWithPoint, profile.onlyWithComma, "decimal marks");
    if (profile.onlyWithComma) {
        m_notes.push_back({nameOf(column) + " is read with the comma as its decimal mark."});
        return DecimalMark::Comma;
    }
    if (profile.onlyWithPoint || !profile.eitherMark)
        return DecimalMark::Point;
    const bool followsOthers = m_onlyPointsElsewhere && !profile.eitherMarkHasComma;
    const DecimalMark mark = followsOthers ? DecimalMark::Point : m_source.likelyDecimalMark;
    if (earlier.hasDecimalComma && mark == DecimalMark::Point && !m_onlyPointsElsewhere)
        m_source.fail(
            profile.eitherMark.position,
            fmt::format("in {}, {} could be read two ways. The training file had decimal commas, but "
                        "nothing here shows which mark this one has.",
                        nameOf(column), inQuotes(profile.eitherMark.text)),
            {remedyOfDecimalMark(DecimalMark::Comma), remedyOfDecimalMark(DecimalMark::Point)});
    if (profile.eitherMarkHasComma || m_source.likelyDecimalMark == DecimalMark::Comma) {
        const double value = readNumber(profile.eitherMark.text, mark).value_or(WrittenNumber()).value;
        m_notes.push_back(
            {fmt::format("In {} the comma and the point could each be the decimal mark. {} is read as {}.",
                         nameOf(column), inQuotes(profile.eitherMark.text), exactText(value)),
             {remedyOfDecimalMark(mark == DecimalMark::Point ? DecimalMark::Comma : DecimalMark::Point)}});
    }
    return mark;
}

DateOrder TypeInference::dateOrderOf(std::size_t column, const Spelling &earlier) const
{
    const ColumnProfile &profile = m_profiles[column];
    if (m_options.dateOrder && profile.eitherOrder)
        return *m_options.dateOrder;
    if (profile.onlyDayFirst && profile.onlyMonthFirst)
        failOnMixture(column, profile.onlyDayFirst, profile.onlyMonthFirst, "orders of day and month");
    if (profile.onlyDayFirst || profile.onlyMonthFirst || !profile.eitherOrder)
        return profile.onlyMonthFirst ? DateOrder::MonthFirst : DateOrder::DayFirst;
    if (!earlier.dateOrder)
        m_source.fail(
            profile.eitherOrder.position,
            fmt::format(
                "in {}, {} could have the day or the month first, and no other date there settles it.",
                nameOf(column), inQuotes(profile.eitherOrder.text)),
            {remedyOfDateOrder(DateOrder::DayFirst), remedyOfDateOrder(DateOrder::MonthFirst)});
    const bool isDayFirst = earlier.dateOrder == DateOrder::DayFirst;
    m_notes.push_back({fmt::format("Dates in {} are read with the {} first, as in the training file.",
                                   nameOf(column), isDayFirst ? "day" : "month"),
                       {remedyOfDateOrder(isDayFirst ? DateOrder::MonthFirst : DateOrder::DayFirst)}});
    return *earlier.dateOrder;
}

void TypeInference::noteAboutNumbers(std::size_t column) const
{
    const ColumnProfile &profile = m_profiles[column];
    if (profile.withOtherUnit)
        failOnMixture(column, profile.withUnit, profile.withOtherUnit, "units");
    if (profile.unit == "%" && profile.withoutUnit)
        failOnMixture(column, profile.withUnit, profile.withoutUnit, "units");
    if (profile.unit == "%")
        m_notes.push_back({nameOf(column) + " is read as fractions, so that 50% is 0.5."});
    else if (profile.withUnit)
        m_notes.push_back(
            {fmt::format("{} is read as numbers, without the {} sign.", nameOf(column), profile.unit)});
    if (profile.marks)
        m_notes.push_back(
            {fmt::format("{} in {}, such as {}, read as missing.", counted(profile.marks.count, "cell"),
                         nameOf(column), inQuotes(profile.marks.text))});
}

void TypeInference::noteAboutDates(std::size_t column) const
{
    const ColumnProfile &profile = m_profiles[column];
    if (profile.eitherOrder && (profile.onlyDayFirst || profile.onlyMonthFirst) && !m_options.dateOrder)
        m_notes.push_back({fmt::format(
            "Dates in {} are read with the {} first, as in {}.", nameOf(column),
            profile.onlyDayFirst ? "day" : "month",
            inQuotes((profile.onlyDayFirst ? profile.onlyDayFirst : profile.onlyMonthFirst).text))});
    if (profile.shortYears)
        m_notes.push_back(
            {fmt::format("Two-digit years in {} are taken to lie between 1950 and 2049.", nameOf(column))});
    if (profile.zoneOffsets)
        m_notes.push_back(
            {fmt::format("Times in {} that name a time zone are converted to UTC.", nameOf(column))});
}

std::string TypeInference::nameOf(std::size_t column) const
{
    return inQuotes(m_source.columns[column].name);
}

void TypeInference::failOnMixture(std::size_t column, const CellTally &one, const CellTally &other,
                                  std::string_view what) const
{
    const auto &[earlier, later] =
        one.position < other.position ? std::tie(one, other) : std::tie(other, one);
    m_source.fail(later.position,
                  fmt::format("{} mixes {}: {} here, and {} above. Write them all one way.", nameOf(column),
                              what, inQuotes(later.text), inQuotes(earlier.text)),
                  {remedyOfType(m_source.columns[column].name, ColumnType::Nominal)});
}

void failOnCell(const TableSource &source, std::size_t column, ColumnType type, std::string_view cell,
                std::size_t position)
{
    const SourceColumn &declared = source.columns[column];
    std::string problem = "is not a number";
    if (type == ColumnType::Nominal)
        problem = "is not one of the declared labels";
    else if (type == ColumnType::Date)
        problem = declared.datePattern ? "is not a date in the format " + declared.datePattern->text()
                                       : "is not a date";
    else if (isInfinite(cell))
        problem = "is infinite, and only finite numbers can be learned from";
    std::vector<Remedy> remedies{remedyOfMissingMark(std::string(cell))};
    if (type != ColumnType::Nominal)
        remedies.push_back(remedyOfType(declared.name, ColumnType::Nominal));
    source.fail(position, fmt::format("{} in {} {}.", inQuotes(cell), inQuotes(declared.name), problem),
                std::move(remedies));
}

} // namespace coppice
