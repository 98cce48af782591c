#include "core/insight/problems.h"

#include "core/data/equal_rows.h"
#include "core/filters/filter.h"
#include "core/split/split_search.h"
#include "core/support/parallel.h"
#include "core/support/text.h"

#include <fmt/format.h>

#include <array>
#include <set>

namespace coppice {
namespace {

using ProblemKind = Problem::Kind;

/// Fewer rows than this show any pattern by chance.
constexpr std::size_t enoughRows = 10;

bool looksLikeIdentifier(const Attribute &attribute, std::span<const double> values, std::size_t knownRows)
{
    const auto distinct = static_cast<double>(values.size());
    if (knownRows < enoughRows || distinct < 0.9 * static_cast<double>(knownRows) ||
        attribute.type == ColumnType::Date)
        return false;
    // Measurements all differ too, but are not whole numbers with hardly a gap.
    return attribute.hasLabels() ||
           (values.size() == knownRows && values.back() - values.front() < 1.25 * distinct &&
            std::ranges::all_of(values, [](double value) { return value == std::floor(value); }));
}

/// A run of nines at either end of the values, further from the rest than those are from each other.
std::optional<double> placeholderAmong(const Attribute &attribute, std::span<const double> values)
{
    if (attribute.type != ColumnType::Numeric || values.size() < 4)
        return std::nullopt;
    for (const double nines : {99.0, 999.0, 9999.0, 99'999.0, 999'999.0}) {
        const double lastButOne = values[values.size() - 2];
        if (values.front() == -nines && values[1] + nines > values.back() - values[1])
            return -nines;
        if (values.back() == nines && nines - lastButOne > 3 * (lastButOne - values.front()))
            return nines;
    }
    return std::nullopt;
}

double squaredCorrelation(const Dataset &data, RowSpan rows, ColumnIndex column)
{
    const double centre = std::get<Constant>(fitPredictor(data, rows)).value;
    std::array<long double, 6> sums{};
    auto &[count, sumX, sumY, xx, yy, xy] = sums;
    const double origin = data.column(column).ranks().values().back();
    for (const WeightedRow &row : rows) {
        const long double x = static_cast<long double>(data.cell(row.row, column)) - origin;
        const long double y = static_cast<long double>(data.classColumn()[row.row]) - centre;
        if (std::isnan(x))
            continue;
        sums = {count + 1, sumX + x, sumY + y, xx + x * x, yy + y * y, xy + x * y};
    }
    const long double spread = (count * xx - sumX * sumX) * (count * yy - sumY * sumY);
    return spread > 0 && count >= enoughRows
               ? static_cast<double>(std::pow(count * xy - sumX * sumY, 2) / spread)
               : 0;
}

/// Whether the column by itself, or only its being missing, removes nearly all of the class's impurity.
bool givesAwayClass(const Dataset &data, const Dataset &discretised, const NodeRows &node, RowSpan rows,
                    ColumnIndex column)
{
    constexpr double nearlyAll = 0.97;
    const bool isNominalClass = data.schema().hasNominalClass();
    if (!isNominalClass && !data.schema()[column].hasLabels())
        return squaredCorrelation(data, rows, column) > 0.995;
    const RankedColumn &ranks = discretised.column(column).ranks();
    if (std::size_t{3} * (ranks.codeCount() - 1) > rows.size())
        return false;
    const SearchRules rules{.measure = isNominalClass ? Measure::Gini : Measure::Variance,
                            .missing = MissingRows::FormBranch,
                            .leastBranchWeight = 0};
    const double impurity = isNominalClass ? giniImpurity(node.totals()) : 1;
    return impurity > 0 && bestSplit(node, column, rules).score > nearlyAll * impurity;
}

void addColumnProblems(std::vector<Problem> &problems, const Dataset &data, RowSpan labelled,
                       const Task &task)
{
    const bool judgesClass = labelled.size() >= enoughRows;
    Dataset discretised = data;
    if (judgesClass && data.schema().hasNominalClass()) {
        // A column that gives the class away does so in any large sample, and cutting a million rows takes
        // seconds.
        constexpr std::size_t sampleSize = 20'000;
        Selection sample;
        for (std::size_t i = 0; i < labelled.size(); i += 1 + labelled.size() / sampleSize)
            sample.push_back(labelled[i]);
        discretised = fitFilters(std::array{FilterSpec::parse("Discretize --method mdl")},
                                 {data, std::move(sample)}, task)
                          .table.data;
    }
    const NodeRows node = judgesClass ? NodeRows(discretised, labelled) : NodeRows();
    const std::vector<ColumnIndex> columns = data.schema().predictors();
    const Selection rows = allRows(data);
    std::vector<std::optional<Problem>> found(columns.size());
    forEachInParallel(columns.size(), task, [&](std::size_t i) {
        const ColumnIndex column = columns[i];
        const Attribute &attribute = data.schema()[column];
        const std::vector<WeighedValue> weighed = weighValues(data, rows, column);
        std::vector<double> values(weighed.size());
        std::ranges::transform(weighed, values.begin(), &WeighedValue::value);
        std::size_t known = 0;
        data.column(column).forEach([&](double cell) { known += isMissing(cell) ? 0 : 1; });
        const std::string name = inQuotes(attribute.name);
        if (looksLikeIdentifier(attribute, values, known))
            found[i] = {
                ProblemKind::Identifier,
                name + " looks like an identifier. A model can memorise it, and learns nothing for new rows.",
                column};
        else if (judgesClass && !values.empty() && givesAwayClass(data, discretised, node, labelled, column))
            found[i] = {ProblemKind::GivesAwayClass,
                        name +
                            " gives away the class by itself. Will it be known when you need a prediction?",
                        column};
        else if (const auto placeholder = placeholderAmong(attribute, values))
            found[i] = {ProblemKind::Placeholder,
                        fmt::format("{} has {}, far from its other values. If that stands for a gap, make it "
                                    "a mark for missing.",
                                    name, *placeholder),
                        column};
        else if (data.rowCount() > 1 && (known == 0 || (values.size() == 1 && known == data.rowCount())))
            found[i] = {ProblemKind::Constant,
                        name + (known == 0 ? " has no values." : " is the same in every row."), column};
    });
    for (std::optional<Problem> &problem : found)
        if (problem)
            problems.push_back(*std::move(problem));
}

void addRepeatedRows(std::vector<Problem> &problems, const Dataset &data, RowSpan rows, const Task &task)
{
    std::vector<ColumnIndex> columns = data.schema().predictors();
    if (columns.empty())
        return;
    const std::vector<std::uint32_t> first = firstEqualRows(data, rows, columns, task);
    const auto classAt = [&](std::size_t position) { return data.classColumn()[rows[position].row]; };
    std::vector<bool> isContradicted(rows.size());
    std::set<std::pair<std::uint32_t, double>> otherClasses;
    Selection duplicates;
    for (std::size_t position = 0; position < rows.size(); ++position) {
        const bool agrees = classAt(position) == classAt(first[position]);
        if (!agrees)
            isContradicted[first[position]] = true;
        if (agrees ? first[position] != position
                   : !otherClasses.emplace(first[position], classAt(position)).second)
            duplicates.push_back(rows[position]);
    }
    Selection contradictory;
    for (std::size_t position = 0; position < rows.size() && data.schema().hasNominalClass(); ++position)
        if (isContradicted[first[position]])
            contradictory.push_back(rows[position]);
    if (!duplicates.empty())
        problems.push_back({ProblemKind::DuplicateRows,
                            counted(duplicates.size(), "row repeats", "rows repeat") +
                                " an earlier one. If they are copies, testing on them flatters the score.",
                            {},
                            std::move(duplicates)});
    if (!contradictory.empty())
        problems.push_back(
            {ProblemKind::ContradictoryRows,
             counted(contradictory.size(), "row") +
                 " have the attributes of another but not its class. No model can get them all right.",
             {},
             std::move(contradictory)});
}

void addRareClasses(std::vector<Problem> &problems, const Dataset &data, RowSpan rows)
{
    const Attribute &classes = data.schema().classAttribute();
    const std::vector<std::size_t> counts = data.classColumn().countLabels(classes.labels.size());
    const auto present =
        static_cast<std::size_t>(std::ranges::count_if(counts, [](std::size_t count) { return count > 0; }));
    if (present == 1 && rows.size() > 1)
        problems.push_back({ProblemKind::OneClass,
                            "Every row has the same class, so there is nothing to learn.",
                            {},
                            {rows.begin(), rows.end()}});
    const auto isRare = [&](std::size_t count) {
        return count > 0 && count * present * (count < enoughRows ? 4 : 10) <= rows.size();
    };
    std::vector<std::string> names;
    for (LabelIndex label = 0; label < counts.size(); ++label)
        if (isRare(counts[label]))
            names.push_back(classes.label(label));
    Selection rare;
    std::ranges::copy_if(rows, std::back_inserter(rare), [&](const WeightedRow &row) {
        return isRare(counts[static_cast<LabelIndex>(data.classColumn()[row.row])]);
    });
    if (!rare.empty())
        problems.push_back(
            {ProblemKind::RareClass,
             fmt::format("The {} {} only {}. A model that never predicts {} still scores well.",
                         names.size() == 1 ? "class" : "classes",
                         listInQuotes(names) + (names.size() == 1 ? " has" : " have"),
                         counted(rare.size(), "row"), names.size() == 1 ? "it" : "them"),
             {},
             std::move(rare)});
}

} // namespace

std::vector<Problem> findProblems(const Dataset &data, const Task &task)
{
    std::vector<Problem> problems;
    Selection rows = allRows(data);
    const Selection labelled = labelledRows(data, rows);
    data.prepareRanks(task);
    addColumnProblems(problems, data, labelled, task);
    addRepeatedRows(problems, data, labelled, task);
    if (data.schema().hasNominalClass())
        addRareClasses(problems, data, labelled);
    std::erase_if(rows, [&](const WeightedRow &row) { return !isMissing(data.classColumn()[row.row]); });
    if (!rows.empty())
        problems.push_back({ProblemKind::RowsWithoutClass,
                            counted(rows.size(), "row has no class, and is", "rows have no class, and are") +
                                " not learned from.",
                            {},
                            std::move(rows)});
    std::ranges::stable_sort(problems, {}, &Problem::kind);
    return problems;
}

} // namespace coppice
