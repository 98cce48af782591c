#pragma once

#include "core/data/column.h"
#include "core/data/schema.h"
#include "core/support/task.h"

#include <memory>
#include <string>

namespace coppice {

/// A table. Immutable and cheap to copy: a worker that holds one never sees a change under it.
class Dataset {
public:
    /// Everything that a table consists of. An edit copies this, changes a part and makes a new Dataset.
    struct Parts {
        std::string name;
        Schema schema;
        std::vector<Column> columns;
        ChunkedArray<double> weights; ///< Leave empty to give each row a weight of 1.
        ChunkedArray<RowId> rowIds;   ///< Leave empty to number the rows in order.

        // So that the id of something deleted is never given out again.
        std::uint32_t rowIdsUsed = 0;
        std::uint32_t columnIdsUsed = 0;
    };

    Dataset() : Dataset(Parts()) {}
    explicit Dataset(Parts parts);

    const Parts &parts() const { return *m_parts; }
    const std::string &name() const { return m_parts->name; }
    const Schema &schema() const { return m_parts->schema; }
    RowIndex rowCount() const { return static_cast<RowIndex>(m_parts->rowIds.size()); }
    ColumnIndex columnCount() const { return schema().size(); }

    const Column &column(ColumnIndex column) const { return m_parts->columns[column]; }
    const Column &classColumn() const { return column(schema().classColumn); }
    double cell(RowIndex row, ColumnIndex column) const { return m_parts->columns[column][row]; }
    std::string cellText(RowIndex row, ColumnIndex column) const
    {
        return schema()[column].textOf(cell(row, column));
    }
    double weight(RowIndex row) const { return m_parts->weights[row]; }
    RowId rowId(RowIndex row) const { return m_parts->rowIds[row]; }

    /// A text column that becomes the class becomes nominal.
    Dataset withClass(ColumnIndex column) const;

    /// True for copies of one version; false after any edit, even one that changes nothing.
    bool isSameVersion(const Dataset &other) const { return m_parts == other.m_parts; }

    /// Ranks the class and the predictors on all cores, ahead of the learner that would do it one by one.
    void prepareRanks(const Task &task) const;

private:
    std::shared_ptr<const Parts> m_parts;
};

/// Whether one came from the other with no row added, removed or moved, so that row numbers carry over.
inline bool haveSameRows(const Dataset &one, const Dataset &other)
{
    return one.parts().rowIds.chunks() == other.parts().rowIds.chunks();
}

} // namespace coppice
