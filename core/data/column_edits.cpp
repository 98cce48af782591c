#include "core/data/column_edits.h"

#include <unordered_map>

namespace coppice {
namespace {

template <class LabelOf>
Column relabelled(const Column &column, LabelOf labelOf)
{
    std::vector<LabelIndex> labels;
    labels.reserve(column.size());
    column.forEach([&](double cell) { labels.push_back(isMissing(cell) ? missingLabel : labelOf(cell)); });
    return Column(Column::LabelIndices(std::move(labels)));
}

} // namespace

bool holdsFewWholeNumbers(const Column &column)
{
    constexpr std::size_t few = 10;
    std::vector<double> seen;
    column.forEach([&](double cell) {
        if (seen.size() <= few && !isMissing(cell) && std::ranges::find(seen, cell) == seen.end())
            seen.push_back(cell);
    });
    return !seen.empty() && seen.size() <= few &&
           std::ranges::all_of(seen, [](double cell) { return cell == std::floor(cell); });
}

void turnIntoLabels(Dataset::Parts &parts, ColumnIndex column)
{
    Attribute &attribute = parts.schema.attributes[column];
    std::unordered_map<double, LabelIndex> labelOfValue;
    std::vector<std::string> texts;
    parts.columns[column] = relabelled(parts.columns[column], [&](double cell) {
        const auto [entry, isNew] = labelOfValue.try_emplace(cell, static_cast<LabelIndex>(texts.size()));
        if (isNew)
            texts.push_back(attribute.textOf(cell));
        return entry->second;
    });
    attribute.type = ColumnType::Nominal;
    attribute.labels = makeLabels(std::move(texts));
}

void mergeLabels(Dataset::Parts &parts, ColumnIndex column, std::span<const LabelIndex> keeperOf)
{
    Attribute &attribute = parts.schema.attributes[column];
    std::vector<Label> kept;
    std::vector<LabelIndex> placeOf(keeperOf.size());
    for (LabelIndex label = 0; label < keeperOf.size(); ++label) {
        if (keeperOf[label] == label) {
            placeOf[label] = static_cast<LabelIndex>(kept.size());
            kept.push_back(attribute.labels[label]);
        }
    }
    parts.columns[column] = relabelled(
        parts.columns[column], [&](double cell) { return placeOf[keeperOf[static_cast<LabelIndex>(cell)]]; });
    attribute.labels = Labels(std::move(kept));
}

} // namespace coppice
