#include "core/filters/filter_parts.h"
#include "core/split/split_policy.h"

namespace coppice {
namespace {

const Option keptCount{.flag = "N",
                       .name = "count",
                       .label = "Attributes",
                       .help = "How many attributes to keep.",
                       .defaultValue = 10,
                       .minimum = 1};

// In the order of the measures.
const Option keepingMeasure{
    .flag = "M",
    .name = "measure",
    .label = "Measure",
    .help = "What each attribute's best split is scored by. A numeric class always goes by variance.",
    .defaultValue = Choice{"gain"},
    .choices = {"gain", "gain-ratio", "gini", "error", "chi-squared", "g", "marshall"}};

std::vector<DerivedColumn> deriveBest(const TrainingTable &table, const Settings &settings, const Task &task)
{
    const Schema &schema = table.data.schema();
    const auto chosen = std::ranges::find(keepingMeasure.choices, settings.choice(keepingMeasure)) -
                        keepingMeasure.choices.begin();
    const SplitPolicy policy(
        {.measure = measuresFor(schema.hasNominalClass())[schema.hasNominalClass() ? chosen : 0]});
    Selection rows = labelledRows(table.data, table.rows);
    sortByRow(rows);
    std::vector<Candidate> candidates;
    if (!rows.empty())
        policy.search(NodeRows(table.data, rows), schema.predictors(), candidates, task);
    std::ranges::stable_sort(candidates, std::greater(), &Candidate::score);

    std::vector<bool> isDropped(schema.size());
    for (auto place = static_cast<std::size_t>(settings.whole(keptCount)); place < candidates.size(); ++place)
        isDropped[candidates[place].column] = true;
    std::vector<DerivedColumn> columns;
    for (ColumnIndex column = 0; column < schema.size(); ++column)
        if (!isDropped[column])
            columns.push_back({column, DerivedColumn::Copied()});
    return columns;
}

} // namespace

const Filter &keepBest()
{
    static const Filter filter{.declaration = {"KeepBest",
                                               "Keeps the attributes whose single best split scores highest.",
                                               {keptCount, keepingMeasure}},
                               .title = "Keep the best attributes",
                               .deriveColumns = deriveBest};
    return filter;
}

} // namespace coppice
