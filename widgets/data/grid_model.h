#pragma once

#include "widgets/data/table_model.h"

namespace coppice {

/// A TableModel that takes entries, with an empty row at the end for adding one. It changes nothing itself.
class GridModel : public TableModel {
    Q_OBJECT

public:
    using TableModel::TableModel;

    bool isEditable() const { return m_isEditable; }
    void setEditable(bool editable);

    /// Rows of the view past its last stand for rows still to be added to the table.
    RowIndex rowOrNewRowAt(int row) const;

    /// The row of the view that shows this row, or else the next that is shown.
    int placeOf(RowIndex row) const;

    QVariant data(const QModelIndex &index, int role) const override;
    QVariant headerData(int section, Qt::Orientation orientation, int role) const override;
    Qt::ItemFlags flags(const QModelIndex &index) const override;
    bool setData(const QModelIndex &index, const QVariant &value, int role) override;

signals:
    void entered(const QModelIndex &index, const QString &text);

protected:
    int extraRows() const override { return m_isEditable ? 1 : 0; }

private:
    bool m_isEditable = true;
};

} // namespace coppice
