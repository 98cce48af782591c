#include "core/data/schema.h"

#include "core/data/dates.h"
#include "core/support/errors.h"
#include "core/support/text.h"

#include <algorithm>
#include <array>

namespace coppice {
namespace {

constexpr std::array<std::string_view, 4> typeNames{"numeric", "nominal", "date", "text"};

} // namespace

std::string_view nameOf(ColumnType type)
{
    return typeNames.at(static_cast<std::size_t>(type));
}

std::optional<ColumnType> columnTypeNamed(std::string_view name)
{
    const auto *found = std::ranges::find(typeNames, name);
    if (found == typeNames.end())
        return std::nullopt;
    return static_cast<ColumnType>(found - typeNames.begin());
}

Labels makeLabels(std::vector<std::string> texts)
{
    std::vector<Label> labels;
    labels.reserve(texts.size());
    for (std::string &text : texts)
        labels.push_back({static_cast<LabelId>(labels.size()), std::move(text)});
    return Labels(std::move(labels));
}

std::vector<std::string> textsOf(const Labels &labels)
{
    std::vector<std::string> texts;
    texts.reserve(labels.size());
    labels.forEach([&](const Label &label) { texts.push_back(label.text); });
    return texts;
}

std::span<const std::string> Attribute::groupsOf(LabelId label) const
{
    if (!hierarchy || !hierarchy->contains(label))
        return {};
    return hierarchy->at(label);
}

std::map<std::vector<std::string>, std::vector<LabelIndex>> Attribute::groups() const
{
    std::map<std::vector<std::string>, std::vector<LabelIndex>> members;
    for (LabelIndex index = 0; hierarchy && index < labels.size(); ++index)
        for (auto path = groupsOf(labels[index].id); !path.empty(); path = path.first(path.size() - 1))
            members[{path.begin(), path.end()}].push_back(index);
    return members;
}

std::uint32_t Attribute::labelIdsUsed() const
{
    std::uint32_t used = 0;
    labels.forEach(
        [&](const Label &label) { used = std::max(used, static_cast<std::uint32_t>(label.id) + 1); });
    return used;
}

std::string Attribute::textOf(double cell) const
{
    if (isMissing(cell))
        return {};
    if (hasLabels())
        return label(static_cast<LabelIndex>(cell));
    return type == ColumnType::Date ? isoDateText(cell) : exactText(cell);
}

std::vector<ColumnIndex> Schema::predictors() const
{
    std::vector<ColumnIndex> columns;
    for (ColumnIndex column = 0; column < size(); ++column)
        if (column != classColumn && !attributes[column].ignored &&
            attributes[column].type != ColumnType::Text)
            columns.push_back(column);
    return columns;
}

std::vector<ColumnIndex> Schema::predictorsAndClass() const
{
    std::vector<ColumnIndex> columns = predictors();
    columns.insert(std::ranges::lower_bound(columns, classColumn), classColumn);
    return columns;
}

std::vector<std::string> Schema::names() const
{
    std::vector<std::string> names;
    names.reserve(size());
    for (const Attribute &attribute : attributes)
        names.push_back(attribute.name);
    return names;
}

std::optional<ColumnIndex> Schema::find(std::string_view name) const
{
    const auto found = std::ranges::find(attributes, name, &Attribute::name);
    if (found == attributes.end())
        return std::nullopt;
    return static_cast<ColumnIndex>(found - attributes.begin());
}

std::optional<ColumnIndex> Schema::find(ColumnId id) const
{
    const auto found = std::ranges::find(attributes, id, &Attribute::id);
    return found == attributes.end() ? std::nullopt
                                     : std::optional(static_cast<ColumnIndex>(found - attributes.begin()));
}

std::uint32_t Schema::columnIdsUsed() const
{
    std::uint32_t used = 0;
    for (const Attribute &attribute : attributes)
        used = std::max(used, static_cast<std::uint32_t>(attribute.id) + 1);
    return used;
}

ColumnIndex Schema::lastNotIgnored() const
{
    ColumnIndex column = size() - 1;
    while (column > 0 && attributes[column].ignored)
        --column;
    return column;
}

ColumnIndex columnNamed(std::span<const std::string> names, std::string_view name)
{
    const auto found = std::ranges::find(names, name);
    if (found == names.end())
        throw Error("There is no column " + inQuotes(name) + "." + suggestion(name, names));
    return static_cast<ColumnIndex>(found - names.begin());
}

} // namespace coppice
