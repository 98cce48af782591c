#include "widgets/data/grid_model.h"

#include "widgets/common/labels.h"

namespace coppice {

void GridModel::setEditable(bool editable)
{
    if (editable == m_isEditable)
        return;
    m_isEditable = editable;
    setTable(table(), shownRows());
}

RowIndex GridModel::rowOrNewRowAt(int row) const
{
    return row < shownRowCount() ? rowAt(row)
                                 : table().rowCount() + static_cast<RowIndex>(row - shownRowCount());
}

int GridModel::placeOf(RowIndex row) const
{
    if (!shownRows())
        return static_cast<int>(row);
    return static_cast<int>(std::ranges::lower_bound(*shownRows(), row, {}, &WeightedRow::row) -
                            shownRows()->begin());
}

QVariant GridModel::data(const QModelIndex &index, int role) const
{
    if (role == Qt::EditRole && hasCell(index))
        return toQt(table().cellText(rowAt(index.row()), index.column()));
    return TableModel::data(index, role);
}

QVariant GridModel::headerData(int section, Qt::Orientation orientation, int role) const
{
    if (orientation == Qt::Horizontal || section < shownRowCount())
        return TableModel::headerData(section, orientation, role);
    if (role == Qt::ToolTipRole)
        return tr("Type in this row to add one.");
    return role == Qt::DisplayRole ? "+" : QVariant();
}

Qt::ItemFlags GridModel::flags(const QModelIndex &index) const
{
    return TableModel::flags(index).setFlag(Qt::ItemIsEditable, m_isEditable && index.isValid());
}

bool GridModel::setData(const QModelIndex &index, const QVariant &value, int role)
{
    if (role != Qt::EditRole || !index.isValid())
        return false;
    if (value.toString() != data(index, role).toString())
        emit entered(index, value.toString().trimmed());
    return true;
}

} // namespace coppice
