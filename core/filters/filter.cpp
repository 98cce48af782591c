#include "core/filters/filter.h"

#include "core/filters/filter_parts.h"
#include "core/support/errors.h"
#include "core/support/parallel.h"
#include "core/support/text.h"

namespace coppice {

namespace {

std::string whyLeftAlone(const Schema &schema, ColumnIndex column)
{
    if (column == schema.classColumn)
        return "the class";
    return schema[column].ignored
               ? "ignored"
               : std::string(nameOf(schema[column].type)) + ", which is not a type that it changes";
}

} // namespace

const std::vector<const Filter *> &allFilters()
{
    static const std::vector<const Filter *> filters{
        &discretize(), &groupRareLabels(), &replaceMissingValues(), &normalize(), &nominalToBinary(),
        &keepBest(),   &sampleRows(),      &balanceClasses(),       &addNoise(),  &removeDuplicates()};
    return filters;
}

FilterSpec FilterSpec::parse(std::string_view line)
{
    const std::vector<std::string> words = splitWords(line);
    if (!words.empty() && words.front().starts_with("weka."))
        throw UsageError("Filters have their own names and options, which are not Weka's. "
                         "\"coppice-cli filters\" lists them.");
    FilterSpec spec(findDeclared(allFilters(), words.empty() ? "" : words.front(), "filter"));
    spec.m_settings = Settings(spec.filter().declaration, std::span(words).subspan(1));
    return spec;
}

Filtered fitFilters(std::span<const FilterSpec> specs, TrainingTable table, const Task &task)
{
    Filtered filtered{std::move(table)};
    for (const FilterSpec &spec : specs) {
        task.report(static_cast<double>(filtered.filters.size()) / static_cast<double>(specs.size()));
        FittedFilter &fitted = filtered.filters.emplace_back(FittedFilter{spec.settings().text()});
        try {
            if (spec.filter().changeRows)
                spec.filter().changeRows(filtered.table, spec.settings(), task.silent());
            else
                fitted.columns = spec.filter().deriveColumns(filtered.table, spec.settings(), task.silent());
        } catch (const Error &error) {
            throw Error("The filter " + spec.filter().declaration.name + " cannot be used. " + error.what());
        }
        filtered.table.data = fitted.applyTo(filtered.table.data, task.silent());
    }
    return filtered;
}

const Option &columnsOption()
{
    static const Option option{.flag = "R",
                               .name = "column",
                               .label = "Columns",
                               .help = "The columns to change; with none, all that suit the filter.",
                               .defaultValue = ColumnNames()};
    return option;
}

const Option &seedOption()
{
    static const Option option{.flag = "S",
                               .name = "seed",
                               .label = "Seed",
                               .help = "The same seed picks the same rows.",
                               .defaultValue = 1};
    return option;
}

std::vector<DerivedColumn>
deriveEach(const TrainingTable &table, const Settings &settings, std::initializer_list<ColumnType> suitable,
           const Task &task, const std::function<std::vector<DerivedColumn::Rule>(ColumnIndex)> &rulesFor)
{
    const Schema &schema = table.data.schema();
    std::vector<ColumnIndex> chosen = schema.predictors();
    std::erase_if(chosen,
                  [&](ColumnIndex column) { return std::ranges::count(suitable, schema[column].type) == 0; });
    if (const ColumnNames &names = settings.columns(columnsOption()); !names.empty()) {
        const std::vector<std::string> allNames = schema.names();
        for (const std::string &name : names)
            if (!std::ranges::binary_search(chosen, columnNamed(allNames, name)))
                throw Error(inQuotes(name) + " is " + whyLeftAlone(schema, columnNamed(allNames, name)) +
                            ".");
        std::erase_if(
            chosen, [&](ColumnIndex column) { return std::ranges::count(names, schema[column].name) == 0; });
    }
    std::vector<std::vector<DerivedColumn::Rule>> rules(schema.size(), {DerivedColumn::Copied()});
    forEachInParallel(chosen.size(), task, [&](std::size_t i) { rules[chosen[i]] = rulesFor(chosen[i]); });
    std::vector<DerivedColumn> columns;
    for (ColumnIndex column = 0; column < schema.size(); ++column)
        for (DerivedColumn::Rule &rule : rules[column])
            columns.push_back({column, std::move(rule)});
    return columns;
}

void requireNominalClass(const TrainingTable &table)
{
    if (!table.data.schema().hasNominalClass())
        throw Error("It needs a nominal class.");
}

} // namespace coppice
