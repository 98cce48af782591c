#include "core/data/column.h"

#include "core/data/selection.h"

namespace coppice {
namespace {

std::vector<LabelIndex> labelsOfCells(std::span<const double> cells)
{
    std::vector<LabelIndex> labels(cells.size());
    std::ranges::transform(cells, labels.begin(), [](double cell) {
        return isMissing(cell) ? missingLabel : static_cast<LabelIndex>(cell);
    });
    return labels;
}

} // namespace

Column::Column(Numbers numbers)
{
    m_shared->cells = std::move(numbers);
}

Column::Column(LabelIndices labels)
{
    m_shared->cells = std::move(labels);
}

Column Column::allMissing(std::size_t rows, bool holdsLabels)
{
    return holdsLabels ? Column(LabelIndices::filled(rows, missingLabel))
                       : Column(Numbers::filled(rows, missingValue));
}

Column Column::ofCells(std::vector<double> cells, bool holdsLabels)
{
    return holdsLabels ? Column(LabelIndices(labelsOfCells(cells))) : Column(Numbers(std::move(cells)));
}

std::size_t Column::size() const
{
    return std::visit([](const auto &cells) { return cells.size(); }, m_shared->cells);
}

void Column::gather(std::span<const WeightedRow> rows, double *cells) const
{
    std::visit(
        [&](const auto &stored) {
            stored.forEachAt(rows, &WeightedRow::row, [&](auto item) { *cells++ = cellOf(item); });
        },
        m_shared->cells);
}

const RankedColumn &Column::ranks() const
{
    std::call_once(m_shared->ranked, [this] {
        std::visit([this](const auto &cells) { m_shared->ranks.emplace(cells); }, m_shared->cells);
    });
    return *m_shared->ranks; // NOLINT(bugprone-unchecked-optional-access): set just above.
}

Column Column::spliced(std::size_t row, std::size_t removed, std::span<const double> inserted) const
{
    if (const auto *numbers = std::get_if<Numbers>(&m_shared->cells))
        return Column(numbers->spliced(row, removed, inserted));
    return Column(std::get<LabelIndices>(m_shared->cells).spliced(row, removed, labelsOfCells(inserted)));
}

Column Column::updated(std::span<const RowIndex> rows, std::span<const double> cells) const
{
    if (const auto *numbers = std::get_if<Numbers>(&stored()))
        return Column(numbers->updated(rows, [cells](std::size_t i) { return cells[i]; }));
    return Column(std::get<LabelIndices>(stored()).updated(
        rows, [labels = labelsOfCells(cells)](std::size_t i) { return labels[i]; }));
}

Column Column::relabelled(std::span<const LabelIndex> placeOf) const
{
    std::vector<LabelIndices::Chunk> chunks;
    for (const auto &chunk : std::get<LabelIndices>(stored()).chunks())
        for (LabelIndex &label : chunks.emplace_back(*chunk))
            label = label == missingLabel ? label : placeOf[label];
    return Column(LabelIndices::joined(std::move(chunks)));
}

std::vector<std::size_t> Column::countLabels(std::size_t labelCount) const
{
    std::vector<std::size_t> counts(labelCount);
    std::get<LabelIndices>(stored()).forEach([&](LabelIndex label) {
        if (label != missingLabel)
            ++counts[label];
    });
    return counts;
}

} // namespace coppice
