#include "core/edits/label_edits.h"

#include <numeric>
#include <unordered_map>

namespace coppice {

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

void turnIntoLabels(Dataset::Parts &parts, ColumnIndex column, LabelOrder order)
{
    Attribute &attribute = parts.schema.attributes[column];
    const Column numbers = parts.columns[column];
    const RankedColumn &ranks = numbers.ranks();
    std::vector<std::string> texts;
    std::vector<LabelIndex> labelOfCode(ranks.codeCount(), missingLabel);
    const auto labelOf = [&](Code code) {
        if (code != missingCode && labelOfCode[code] == missingLabel) {
            labelOfCode[code] = static_cast<LabelIndex>(texts.size());
            texts.push_back(attribute.textOf(ranks.values()[code]));
        }
        return labelOfCode[code];
    };
    for (Code code = 0; order == LabelOrder::Ascending && code < ranks.codeCount(); ++code)
        labelOf(code);
    std::vector<LabelIndex> labels(numbers.size());
    ranks.withCodes([&](const auto *codes) {
        for (std::size_t row = 0; row < labels.size(); ++row)
            labels[row] = labelOf(codes[row]);
    });
    parts.columns[column] = Column(Column::LabelIndices(std::move(labels)));
    attribute.type = ColumnType::Nominal;
    attribute.labels = makeLabels(std::move(texts));
}

std::vector<PlannedLabel> presentLabels(const Attribute &attribute)
{
    std::vector<PlannedLabel> plan;
    plan.reserve(attribute.labels.size());
    attribute.labels.forEach([&](const Label &label) {
        const std::span<const std::string> groups = attribute.groupsOf(label.id);
        plan.push_back({label.text, {static_cast<LabelIndex>(plan.size())}, {groups.begin(), groups.end()}});
    });
    return plan;
}

void relabel(Dataset::Parts &parts, ColumnIndex column, std::vector<PlannedLabel> plan)
{
    Attribute &attribute = parts.schema.attributes[column];
    std::uint32_t idsUsed = attribute.labelIdsUsed();
    std::vector<Label> labels;
    Hierarchy hierarchy;
    std::unordered_map<std::string_view, LabelIndex> placeOfText;
    std::vector<LabelIndex> placeOf(attribute.labels.size(), missingLabel);
    for (PlannedLabel &planned : plan) {
        const auto [entry, isNew] =
            placeOfText.try_emplace(planned.text, static_cast<LabelIndex>(labels.size()));
        if (isNew)
            labels.push_back({planned.sources.empty() ? static_cast<LabelId>(idsUsed++)
                                                      : attribute.labels[planned.sources.front()].id,
                              planned.text});
        if (isNew && !planned.groups.empty())
            hierarchy[labels.back().id] = std::move(planned.groups);
        for (const LabelIndex source : planned.sources)
            placeOf[source] = entry->second;
    }
    LabelIndex expected = 0;
    if (!std::ranges::all_of(placeOf, [&](LabelIndex place) { return place == expected++; }))
        parts.columns[column] = parts.columns[column].relabelled(placeOf);
    attribute.labels = Labels(std::move(labels));
    attribute.hierarchy =
        hierarchy.empty() ? nullptr : std::make_shared<const Hierarchy>(std::move(hierarchy));
}

Dataset withLabels(const Dataset &data, ColumnIndex column, std::vector<PlannedLabel> plan)
{
    Dataset::Parts parts = data.parts();
    relabel(parts, column, std::move(plan));
    return Dataset(std::move(parts));
}

void dropUnusedLabels(Dataset::Parts &parts, ColumnIndex column)
{
    const std::vector<std::size_t> counts =
        parts.columns[column].countLabels(parts.schema[column].labels.size());
    std::vector<PlannedLabel> plan = presentLabels(parts.schema[column]);
    if (std::erase_if(plan, [&](const PlannedLabel &label) { return counts[label.sources.front()] == 0; }) >
        0)
        relabel(parts, column, std::move(plan));
}

} // namespace coppice
