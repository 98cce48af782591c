#include "core/filters/binning.h"
#include "core/filters/filter_parts.h"

#include <numbers>
#include <utility>

namespace coppice {
namespace {

const Option binningMethod{
    .flag = "M",
    .name = "method",
    .label = "Method",
    .help = "Ranges of equal width, ranges with equally many rows, or as many as the class "
            "justifies by Fayyad and Irani's description length.",
    .defaultValue = Choice{"equal-width"},
    .choices = {"equal-width", "equal-frequency", "mdl"}};
const Option binCount{.flag = "B",
                      .name = "bins",
                      .label = "Ranges",
                      .help = "The most ranges to make. MDL finds its own number.",
                      .defaultValue = 10,
                      .minimum = 2,
                      .maximum = 1000};

std::vector<DerivedColumn> deriveRanges(const TrainingTable &table, const Settings &settings,
                                        const Task &task)
{
    const std::string &method = settings.choice(binningMethod);
    Selection labelled;
    if (method == "mdl") {
        requireNominalClass(table);
        labelled = labelledRows(table.data, table.rows);
        sortByRow(labelled);
    }
    return deriveEach(table, settings, {ColumnType::Numeric, ColumnType::Date}, task,
                      [&](ColumnIndex column) -> std::vector<DerivedColumn::Rule> {
                          if (method == "mdl")
                              return {DerivedColumn::Binned{byDescriptionLength(table.data, labelled, column,
                                                                                CutNaming::AmongRows, task)}};
                          const auto cut = method == "equal-width" ? atEqualWidths : atEqualFrequencies;
                          return {DerivedColumn::Binned{
                              cut(weighValues(table.data, table.rows, column), settings.whole(binCount))}};
                      });
}

} // namespace

const Filter &discretize()
{
    static const Filter filter{.declaration = {"Discretize",
                                               "Cuts numbers and dates into ranges, which become labels.",
                                               {binningMethod, binCount, columnsOption()}},
                               .title = "Discretize",
                               .deriveColumns = deriveRanges};
    return filter;
}

} // namespace coppice
