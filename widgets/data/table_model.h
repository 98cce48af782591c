#pragma once

#include "core/data/selection.h"

#include <QAbstractTableModel>

#include <memory>

namespace coppice {

using SharedRows = std::shared_ptr<const Selection>;

/// A Dataset, or some of its rows, for a view. Nothing is copied, and only what is on screen is formatted.
class TableModel : public QAbstractTableModel {
    Q_OBJECT

public:
    using QAbstractTableModel::QAbstractTableModel;

    /// Null `rows` shows them all. If any has a weight other than 1, its header says so. A view keeps its
    /// place.
    void setTable(Dataset data, SharedRows rows = {});
    const Dataset &table() const { return m_data; }

    const SharedRows &shownRows() const { return m_rows; }
    int shownRowCount() const { return static_cast<int>(m_rows ? m_rows->size() : m_data.rowCount()); }

    /// Tints these rows, which are in table order.
    void setMarkedRows(SharedRows rows);

    /// Strikes out all the rows but these, which are in table order. Null strikes out none.
    void setRowsInPlay(SharedRows rows);

    /// The row of the table that a row of the view shows.
    RowIndex rowAt(int row) const { return m_rows ? (*m_rows)[row].row : static_cast<RowIndex>(row); }

    int rowCount(const QModelIndex &parent = {}) const override;
    int columnCount(const QModelIndex &parent = {}) const override;
    QVariant data(const QModelIndex &index, int role) const override;
    QVariant headerData(int section, Qt::Orientation orientation, int role) const override;

signals:
    /// The columns are other ones than before, or in another order, so their widths no longer suit.
    void columnsRearranged();

protected:
    /// Rows after the table's, which a subclass fills.
    virtual int extraRows() const { return 0; }
    bool hasCell(const QModelIndex &index) const;

private:
    bool isStruckOut(RowIndex row) const;
    void resize(int rows, int columns);
    QVariant rowHeader(int row, int role) const;
    QVariant columnHeader(ColumnIndex column, int role) const;

    Dataset m_data;
    SharedRows m_rows;
    SharedRows m_marked;
    SharedRows m_inPlay;

    // What the views have been told.
    int m_rowCount = 0;
    int m_columnCount = 0;
};

} // namespace coppice
