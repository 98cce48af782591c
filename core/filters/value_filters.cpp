// Filters that change each column by a figure or two taken from its own values.

#include "core/data/dates.h"
#include "core/data/spread.h"
#include "core/filters/filter_parts.h"
#include "core/support/errors.h"
#include "core/support/text.h"

#include <numeric>

namespace coppice {
namespace {

using Rules = std::vector<DerivedColumn::Rule>;

const Option leastLabelRows{.flag = "N",
                            .name = "min-rows",
                            .label = "Least rows",
                            .help = "A label with fewer training rows than this is rare.",
                            .defaultValue = 5,
                            .minimum = 1};
const Option fillingNumber{.flag = "M",
                           .name = "method",
                           .label = "Numbers get the",
                           .help = "What fills a missing number or date. A missing label gets the commonest.",
                           .defaultValue = Choice{"mean"},
                           .choices = {"mean", "median"}};
const Option scalingMethod{
    .flag = "M",
    .name = "method",
    .label = "Method",
    .help = "Maps the training range onto 0 to 1, or gives a mean of 0 and a deviation of 1.",
    .defaultValue = Choice{"range"},
    .choices = {"range", "standardize"}};

Spread spreadOf(std::span<const WeighedValue> values)
{
    Spread spread = weightedSpread([values](auto visit) {
        for (const auto &[value, weight] : values)
            visit(value, weight);
    });
    // Rounding must not give a constant column a scale.
    if (values.size() == 1)
        spread.deviation = 0;
    return spread;
}

double medianOf(std::span<const WeighedValue> values)
{
    long double toHalf = spreadOf(values).weight / 2;
    std::size_t middle = 0;
    while (middle + 1 < values.size() && toHalf > values[middle].weight)
        toHalf -= values[middle++].weight;
    const bool isBetween = middle + 1 < values.size() && toHalf == values[middle].weight;
    return isBetween ? std::midpoint(values[middle].value, values[middle + 1].value) : values[middle].value;
}

std::vector<DerivedColumn> deriveGroups(const TrainingTable &table, const Settings &settings,
                                        const Task &task)
{
    return deriveEach(table, settings, {ColumnType::Nominal}, task, [&](ColumnIndex column) -> Rules {
        DerivedColumn::Grouped grouped;
        for (const auto &[label, weight] : weighValues(table.data, table.rows, column))
            if (weight >= static_cast<double>(settings.whole(leastLabelRows)))
                grouped.kept.push_back(static_cast<LabelIndex>(label));
        // One rare label has nothing to be grouped with, and would only lose its name.
        if (grouped.kept.size() + 1 >= table.data.schema()[column].labels.size())
            return {DerivedColumn::Copied()};
        return {grouped};
    });
}

std::vector<DerivedColumn> deriveFillings(const TrainingTable &table, const Settings &settings,
                                          const Task &task)
{
    return deriveEach(
        table, settings, {ColumnType::Numeric, ColumnType::Nominal, ColumnType::Date}, task,
        [&](ColumnIndex column) -> Rules {
            const std::vector<WeighedValue> values = weighValues(table.data, table.rows, column);
            const Attribute &attribute = table.data.schema()[column];
            if (values.empty())
                return {attribute.labels.empty() && attribute.hasLabels() ? DerivedColumn::Rule()
                                                                          : DerivedColumn::Filled{0}};
            if (attribute.hasLabels())
                return {DerivedColumn::Filled{std::ranges::max(values, {}, &WeighedValue::weight).value}};
            const double middle = settings.choice(fillingNumber) == "mean"
                                      ? static_cast<double>(spreadOf(values).mean)
                                      : medianOf(values);
            return {DerivedColumn::Filled{attribute.type == ColumnType::Date ? std::round(middle) : middle}};
        });
}

std::vector<DerivedColumn> deriveScales(const TrainingTable &table, const Settings &settings,
                                        const Task &task)
{
    return deriveEach(table, settings, {ColumnType::Numeric}, task, [&](ColumnIndex column) -> Rules {
        const std::vector<WeighedValue> values = weighValues(table.data, table.rows, column);
        if (values.empty())
            return {DerivedColumn::Copied()};
        if (settings.choice(scalingMethod) == "range")
            return {DerivedColumn::Rescaled{values.front().value, values.back().value}};
        const Spread spread = spreadOf(values);
        const long double one =
            std::min<long double>(spread.mean + spread.deviation, std::numeric_limits<double>::max());
        return {DerivedColumn::Rescaled{static_cast<double>(spread.mean), static_cast<double>(one)}};
    });
}

std::vector<DerivedColumn> deriveIndicators(const TrainingTable &table, const Settings &settings,
                                            const Task &task)
{
    constexpr std::size_t mostCells = 200'000'000;
    return deriveEach(table, settings, {ColumnType::Nominal}, task, [&](ColumnIndex column) {
        const Attribute &attribute = table.data.schema()[column];
        if (attribute.labels.size() * table.data.rowCount() > mostCells)
            throw Error(inQuotes(attribute.name) +
                        " has too many labels for a column each. Group its rare labels first.");
        // Of two labels, the second says it all.
        Rules rules;
        for (LabelIndex label = attribute.labels.size() == 2 ? 1 : 0; label < attribute.labels.size();
             ++label)
            rules.emplace_back(DerivedColumn::Indicated{label});
        return rules;
    });
}

} // namespace

const Filter &groupRareLabels()
{
    static const Filter filter{.declaration = {"GroupRareLabels",
                                               "Makes one label, \"other\", of a column's rare ones.",
                                               {leastLabelRows, columnsOption()}},
                               .title = "Group rare labels",
                               .deriveColumns = deriveGroups};
    return filter;
}

const Filter &replaceMissingValues()
{
    static const Filter filter{.declaration = {"ReplaceMissingValues",
                                               "Fills each missing value with a typical one.",
                                               {fillingNumber, columnsOption()}},
                               .title = "Replace missing values",
                               .deriveColumns = deriveFillings};
    return filter;
}

const Filter &normalize()
{
    static const Filter filter{.declaration = {"Normalize",
                                               "Brings numeric columns to one scale.",
                                               {scalingMethod, columnsOption()}},
                               .title = "Normalise",
                               .deriveColumns = deriveScales};
    return filter;
}

const Filter &nominalToBinary()
{
    static const Filter filter{.declaration = {"NominalToBinary",
                                               "Gives each label a numeric column of 0 and 1.",
                                               {columnsOption()}},
                               .title = "Nominal to binary",
                               .deriveColumns = deriveIndicators};
    return filter;
}

} // namespace coppice
