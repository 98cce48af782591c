#include "core/model/fitted_filter.h"

#include "core/model/wording.h"
#include "core/support/overloaded.h"
#include "core/support/parallel.h"

#include <unordered_set>

namespace coppice {
namespace {

Labels labelsOfRanges(std::span<const Threshold> thresholds, const Attribute &attribute)
{
    std::vector<std::string> texts;
    std::string previous;
    for (const Threshold &threshold : thresholds) {
        std::string text = thresholdText(threshold, TiesGo::Below, attribute);
        texts.push_back((texts.empty() ? "up" : previous) + " to " + text);
        previous = std::move(text);
    }
    texts.push_back(thresholds.empty() ? "any" : "over " + previous);
    return makeLabels(std::move(texts));
}

Labels labelsWithOther(std::span<const LabelIndex> kept, const Attribute &attribute)
{
    std::vector<std::string> texts;
    for (const LabelIndex label : kept)
        texts.push_back(attribute.label(label));
    std::string other = "other";
    while (std::ranges::count(texts, other) > 0)
        other += " (rare)";
    texts.push_back(other);
    return makeLabels(std::move(texts));
}

Attribute attributeOf(const DerivedColumn::Rule &rule, const Attribute &input)
{
    return std::visit(Overloaded{
                          [&](const DerivedColumn::Binned &bins) {
                              return Attribute{input.id, input.name, ColumnType::Nominal,
                                               labelsOfRanges(bins.thresholds, input)};
                          },
                          [&](const DerivedColumn::Grouped &group) {
                              return Attribute{input.id, input.name, ColumnType::Nominal,
                                               labelsWithOther(group.kept, input)};
                          },
                          [&](const DerivedColumn::Indicated &one) {
                              return Attribute{input.id, input.name + "=" + input.label(one.label)};
                          },
                          [&](const auto &) { return input; },
                      },
                      rule);
}

template <class Convert>
Column converted(const Column &input, bool givesLabels, Convert convert)
{
    std::vector<double> cells;
    cells.reserve(input.size());
    input.forEach([&](double cell) { cells.push_back(isMissing(cell) ? cell : convert(cell)); });
    return Column::ofCells(std::move(cells), givesLabels);
}

Column cellsOf(const DerivedColumn::Rule &rule, const Column &input, const Attribute &attribute)
{
    const Overloaded derive{
        [&](const DerivedColumn::Copied &) { return input; },
        [&](const DerivedColumn::Binned &bins) {
            return converted(input, true, [&](double cell) {
                return static_cast<double>(
                    std::ranges::lower_bound(bins.thresholds, cell, {}, &Threshold::value) -
                    bins.thresholds.begin());
            });
        },
        [&](const DerivedColumn::Grouped &group) {
            std::vector<LabelIndex> placeOf(attribute.labels.size(),
                                            static_cast<LabelIndex>(group.kept.size()));
            for (LabelIndex place = 0; place < group.kept.size(); ++place)
                placeOf[group.kept[place]] = place;
            return input.relabelled(placeOf);
        },
        [&](const DerivedColumn::Filled &filling) {
            std::vector<RowIndex> gaps;
            RowIndex row = 0;
            input.forEach([&](double cell) {
                if (isMissing(cell))
                    gaps.push_back(row);
                ++row;
            });
            return gaps.empty() ? input : input.updated(gaps, std::vector(gaps.size(), filling.cell));
        },
        [&](const DerivedColumn::Rescaled &scale) {
            // Halves, so that the distance between the largest doubles does not overflow.
            const double length = scale.one / 2 - scale.zero / 2;
            constexpr double largest = std::numeric_limits<double>::max();
            return converted(input, false, [&](double cell) {
                return length == 0 ? 0 : std::clamp((cell / 2 - scale.zero / 2) / length, -largest, largest);
            });
        },
        [&](const DerivedColumn::Indicated &one) {
            return converted(input, false, [&](double cell) { return cell == one.label ? 1.0 : 0.0; });
        },
    };
    return std::visit(derive, rule);
}

} // namespace

Schema FittedFilter::applyTo(const Schema &input) const
{
    if (columns.empty())
        return input;
    const std::vector<std::string> inputNames = input.names();
    std::unordered_set<std::string> names(inputNames.begin(), inputNames.end());
    std::uint32_t idsUsed = input.columnIdsUsed();
    Schema output;
    for (const DerivedColumn &column : columns) {
        if (column.source == input.classColumn)
            output.classColumn = output.size();
        Attribute &attribute = output.attributes.emplace_back(attributeOf(column.rule, input[column.source]));
        if (std::holds_alternative<DerivedColumn::Indicated>(column.rule)) {
            attribute.id = static_cast<ColumnId>(idsUsed++);
            while (!names.insert(attribute.name).second)
                attribute.name += '\'';
        }
    }
    return output;
}

Dataset FittedFilter::applyTo(const Dataset &input, const Task &task) const
{
    if (columns.empty())
        return input;
    Dataset::Parts parts = input.parts();
    parts.schema = applyTo(input.schema());
    parts.columns.assign(columns.size(), input.classColumn());
    forEachInParallel(columns.size(), task, [&](std::size_t i) {
        parts.columns[i] =
            cellsOf(columns[i].rule, input.column(columns[i].source), input.schema()[columns[i].source]);
    });
    return Dataset(std::move(parts));
}

} // namespace coppice
