// Filters that drop, copy, weigh or relabel training rows.

#include "core/data/equal_rows.h"
#include "core/data/sampling.h"
#include "core/filters/filter_parts.h"

namespace coppice {
namespace {

const Option samplePercent{.flag = "Z",
                           .name = "percent",
                           .label = "Percentage",
                           .help = "The share of the rows to keep, of each class alike.",
                           .defaultValue = 50.0,
                           .maximum = 100};
const Option withReplacement{.flag = "W",
                             .name = "with-replacement",
                             .label = "With replacement",
                             .help = "A row may be drawn more than once."};
const Option balancingMethod{
    .flag = "M",
    .name = "method",
    .label = "Method",
    .help = "Weighs the rows, copies those of the smaller classes, or drops some of the larger.",
    .defaultValue = Choice{"weights"},
    .choices = {"weights", "oversample", "undersample"}};
const Option noisePercent{.flag = "P",
                          .name = "percent",
                          .label = "Percentage",
                          .help = "The share of the training rows that get another class.",
                          .defaultValue = 10.0,
                          .maximum = 100};

/// The training rows of each class that has any, and of those without one; for a numeric class, all in one.
std::vector<Selection> byClass(const Dataset &data, RowSpan rows)
{
    std::vector<Selection> classes(data.schema().classCount() + 1);
    for (const WeightedRow &row : rows) {
        const double label = data.schema().hasNominalClass() ? data.classColumn()[row.row] : missingValue;
        (isMissing(label) ? classes.back() : classes[static_cast<LabelIndex>(label)]).push_back(row);
    }
    std::erase_if(classes, [](const Selection &members) { return members.empty(); });
    return classes;
}

Selection joined(const std::vector<Selection> &classes)
{
    Selection rows;
    for (const Selection &members : classes)
        rows.insert(rows.end(), members.begin(), members.end());
    sortByRow(rows);
    return rows;
}

std::size_t shareOf(std::size_t count, double percent)
{
    return static_cast<std::size_t>(std::round(static_cast<double>(count) * percent / 100));
}

void drawSample(TrainingTable &table, const Settings &settings, const Task & /*task*/)
{
    JavaRandom random(settings.whole(seedOption()));
    std::vector<Selection> classes = byClass(table.data, table.rows);
    for (Selection &members : classes) {
        shuffle(members, random);
        Selection drawn(std::max<std::size_t>(shareOf(members.size(), settings.number(samplePercent)), 1));
        for (std::size_t i = 0; i < drawn.size(); ++i)
            drawn[i] = members[settings.isOn(withReplacement)
                                   ? random.nextBelow(static_cast<std::uint32_t>(members.size()))
                                   : i];
        members = std::move(drawn);
    }
    table.rows = joined(classes);
}

void balance(TrainingTable &table, const Settings &settings, const Task & /*task*/)
{
    requireNominalClass(table);
    const Selection labelled = labelledRows(table.data, table.rows);
    std::vector<Selection> classes = byClass(table.data, labelled);
    if (classes.empty())
        return;
    const std::string &method = settings.choice(balancingMethod);
    const auto [fewest, most] = std::ranges::minmax_element(classes, {}, &Selection::size);
    const std::size_t size = method == "oversample" ? most->size() : fewest->size();
    const double evenWeight = totalWeight(labelled) / static_cast<double>(classes.size());
    JavaRandom random(settings.whole(seedOption()));
    for (Selection &members : classes) {
        if (method == "weights") {
            const double factor = evenWeight / totalWeight(members);
            for (WeightedRow &row : members)
                row.weight *= factor;
            continue;
        }
        // Each row comes equally often, or once more.
        shuffle(members, random);
        const std::size_t original = members.size();
        members.resize(size);
        for (std::size_t copy = original; copy < size; ++copy)
            members[copy] = members[copy - original];
    }
    table.rows = joined(classes);
}

void relabelSome(TrainingTable &table, const Settings &settings, const Task & /*task*/)
{
    requireNominalClass(table);
    const auto classes = static_cast<std::uint32_t>(table.data.schema().classCount());
    if (classes < 2)
        return;
    JavaRandom random(settings.whole(seedOption()));
    Selection chosen = labelledRows(table.data, table.rows);
    shuffle(chosen, random);
    chosen.resize(shareOf(chosen.size(), settings.number(noisePercent)));
    sortByRow(chosen);
    std::vector<RowIndex> rows;
    std::vector<double> labels;
    for (const WeightedRow &row : chosen) {
        rows.push_back(row.row);
        labels.push_back(
            (static_cast<LabelIndex>(table.data.classColumn()[row.row]) + 1 + random.nextBelow(classes - 1)) %
            classes);
    }
    Dataset::Parts parts = table.data.parts();
    parts.columns[parts.schema.classColumn] = table.data.classColumn().updated(rows, labels);
    table.data = Dataset(std::move(parts));
}

void dropRepeats(TrainingTable &table, const Settings & /*settings*/, const Task &task)
{
    std::vector<ColumnIndex> columns = table.data.schema().predictors();
    columns.push_back(table.data.schema().classColumn);
    const std::vector<std::uint32_t> first = firstEqualRows(table.data, table.rows, columns, task);
    Selection kept;
    for (std::uint32_t position = 0; position < first.size(); ++position)
        if (first[position] == position)
            kept.push_back(table.rows[position]);
    table.rows = std::move(kept);
}

} // namespace

const Filter &sampleRows()
{
    static const Filter filter{.declaration = {"Sample",
                                               "Keeps a random share of the training rows.",
                                               {samplePercent, withReplacement, seedOption()}},
                               .title = "Sample the rows",
                               .changeRows = drawSample};
    return filter;
}

const Filter &balanceClasses()
{
    static const Filter filter{.declaration = {"BalanceClasses",
                                               "Makes the classes count equally in training.",
                                               {balancingMethod, seedOption()}},
                               .title = "Balance the classes",
                               .changeRows = balance};
    return filter;
}

const Filter &addNoise()
{
    static const Filter filter{
        .declaration = {"AddNoise", "Gives some training rows a wrong class.", {noisePercent, seedOption()}},
        .title = "Add class noise",
        .changeRows = relabelSome};
    return filter;
}

const Filter &removeDuplicates()
{
    static const Filter filter{
        .declaration = {"RemoveDuplicates",
                        "Keeps one of any training rows that have the same attributes and class."},
        .title = "Remove duplicates",
        .changeRows = dropRepeats};
    return filter;
}

} // namespace coppice
