#include "core/data/dataset.h"

#include "core/support/parallel.h"

#include <stdexcept>

namespace coppice {

Dataset::Dataset(Parts parts)
{
    const std::size_t rows = parts.columns.empty() ? 0 : parts.columns.front().size();
    if (parts.weights.empty())
        parts.weights = ChunkedArray<double>::filled(rows, 1);
    if (parts.rowIds.empty()) {
        std::vector<RowId> ids(rows);
        for (std::size_t row = 0; row < rows; ++row)
            ids[row] = static_cast<RowId>(row);
        parts.rowIds = ChunkedArray<RowId>(std::move(ids));
        parts.rowIdsUsed = std::max(parts.rowIdsUsed, static_cast<std::uint32_t>(rows));
    }
    parts.columnIdsUsed = std::max(parts.columnIdsUsed, parts.schema.columnIdsUsed());
    const auto hasEveryRow = [rows](const auto &cells) { return cells.size() == rows; };
    if (parts.columns.size() != parts.schema.size() || !std::ranges::all_of(parts.columns, hasEveryRow) ||
        !hasEveryRow(parts.weights) || !hasEveryRow(parts.rowIds))
        throw std::invalid_argument("The parts of a dataset differ in size.");
    m_parts = std::make_shared<const Parts>(std::move(parts));
}

Dataset Dataset::withClass(ColumnIndex column) const
{
    Parts changed = parts();
    changed.schema.classColumn = column;
    Attribute &attribute = changed.schema.attributes.at(column);
    attribute.ignored = false;
    if (attribute.type == ColumnType::Text)
        attribute.type = ColumnType::Nominal;
    return Dataset(std::move(changed));
}

void Dataset::prepareRanks(const Task &task) const
{
    std::vector<ColumnIndex> columns = schema().predictors();
    if (schema().hasNominalClass())
        columns.push_back(schema().classColumn);
    forEachInParallel(columns.size(), task, [&](std::size_t i) { column(columns[i]).ranks(); });
}

} // namespace coppice
