#include "widgets/data/table_model.h"

#include "core/export/summary_text.h"
#include "core/support/text.h"
#include "widgets/common/labels.h"
#include "widgets/common/theme.h"

#include <QGuiApplication>

namespace coppice {

void TableModel::setTable(Dataset data, SharedRows rows)
{
    const auto sameColumn = [](const Attribute &one, const Attribute &other) {
        return one.id == other.id && one.name == other.name && one.type == other.type &&
               one.ignored == other.ignored;
    };
    const bool isRearranged =
        !std::ranges::equal(m_data.schema().attributes, data.schema().attributes, sameColumn) ||
        m_data.schema().classColumn != data.schema().classColumn;
    m_data = std::move(data);
    m_rows = std::move(rows);
    m_marked.reset();
    // A reset would lose the selection and the place, and with a million rows is slow.
    resize(m_data.columnCount() > 0 ? shownRowCount() + extraRows() : 0,
           static_cast<int>(m_data.columnCount()));
    if (m_columnCount > 0)
        emit headerDataChanged(Qt::Horizontal, 0, m_columnCount - 1);
    if (m_rowCount > 0) {
        emit headerDataChanged(Qt::Vertical, 0, m_rowCount - 1);
        emit dataChanged(index(0, 0), index(m_rowCount - 1, m_columnCount - 1));
    }
    if (isRearranged)
        emit columnsRearranged();
}

void TableModel::resize(int rows, int columns)
{
    if (rows < m_rowCount) {
        beginRemoveRows({}, rows, m_rowCount - 1);
        m_rowCount = rows;
        endRemoveRows();
    }
    if (columns < m_columnCount) {
        beginRemoveColumns({}, columns, m_columnCount - 1);
        m_columnCount = columns;
        endRemoveColumns();
    }
    if (columns > m_columnCount) {
        beginInsertColumns({}, m_columnCount, columns - 1);
        m_columnCount = columns;
        endInsertColumns();
    }
    if (rows > m_rowCount) {
        beginInsertRows({}, m_rowCount, rows - 1);
        m_rowCount = rows;
        endInsertRows();
    }
}

bool TableModel::hasCell(const QModelIndex &index) const
{
    return index.isValid() && index.row() < shownRowCount() &&
           static_cast<ColumnIndex>(index.column()) < m_data.columnCount();
}

void TableModel::setMarkedRows(SharedRows rows)
{
    m_marked = std::move(rows);
    if (rowCount() > 0 && columnCount() > 0)
        emit dataChanged(index(0, 0), index(rowCount() - 1, columnCount() - 1), {Qt::BackgroundRole});
}

int TableModel::rowCount(const QModelIndex &parent) const
{
    return parent.isValid() ? 0 : m_rowCount;
}

int TableModel::columnCount(const QModelIndex &parent) const
{
    return parent.isValid() ? 0 : m_columnCount;
}

void TableModel::setRowsInPlay(SharedRows rows)
{
    m_inPlay = std::move(rows);
    if (m_rowCount > 0 && m_columnCount > 0)
        emit dataChanged(index(0, 0), index(m_rowCount - 1, m_columnCount - 1));
}

bool TableModel::isStruckOut(RowIndex row) const
{
    return m_inPlay && !std::ranges::binary_search(*m_inPlay, row, {}, &WeightedRow::row);
}

QVariant TableModel::data(const QModelIndex &index, int role) const
{
    if (!hasCell(index))
        return {};
    const RowIndex row = rowAt(index.row());
    const auto column = static_cast<ColumnIndex>(index.column());
    const Attribute &attribute = m_data.schema()[column];
    const double cell = m_data.cell(row, column);
    switch (role) {
    case Qt::DisplayRole:
        if (isMissing(cell))
            return "?";
        if (attribute.type == ColumnType::Numeric)
            return toQt(glanceText(cell));
        return attribute.type == ColumnType::Date ? toQt(attribute.textOf(cell)).replace('T', ' ')
                                                  : oneLine(attribute.textOf(cell));
    case Qt::TextAlignmentRole:
        return static_cast<int>(Qt::AlignVCenter |
                                (attribute.type == ColumnType::Numeric ? Qt::AlignRight : Qt::AlignLeft));
    case Qt::ForegroundRole:
        return isMissing(cell) || isStruckOut(row) || attribute.ignored || attribute.type == ColumnType::Text
                   ? mutedText(QGuiApplication::palette())
                   : QVariant();
    case Qt::FontRole:
        if (isStruckOut(row)) {
            QFont struck;
            struck.setStrikeOut(true);
            return struck;
        }
        return {};
    case Qt::DecorationRole:
        return column == m_data.schema().classColumn && attribute.hasLabels() && !isMissing(cell)
                   ? classColour(static_cast<std::size_t>(cell))
                   : QVariant();
    case Qt::BackgroundRole:
        if (m_marked && std::ranges::binary_search(*m_marked, row, {}, &WeightedRow::row))
            return mixed(QGuiApplication::palette().color(QPalette::Base),
                         QGuiApplication::palette().color(QPalette::Highlight), 0.14);
        return {};
    case Qt::ToolTipRole:
        return attribute.hasLabels() && attribute.textOf(cell).size() > 20
                   ? plainTip(toQt(attribute.textOf(cell)))
                   : QVariant();
    default:
        return {};
    }
}

QVariant TableModel::headerData(int section, Qt::Orientation orientation, int role) const
{
    if (section < 0 ||
        section >= (orientation == Qt::Vertical ? shownRowCount() : static_cast<int>(m_data.columnCount())))
        return {};
    return orientation == Qt::Vertical ? rowHeader(section, role) : columnHeader(section, role);
}

QVariant TableModel::rowHeader(int row, int role) const
{
    const double weight = m_rows ? (*m_rows)[row].weight : m_data.weight(row);
    const QString number = QString::number(rowAt(row) + 1);
    if (role == Qt::DisplayRole)
        return weight == 1 ? number : number + " × " + countText(weight);
    if (role == Qt::ToolTipRole && weight != 1)
        return tr("Row %1 counts here with a weight of %2.").arg(number).arg(weight);
    if (role == Qt::ForegroundRole)
        return mutedText(QGuiApplication::palette());
    return role == Qt::TextAlignmentRole ? static_cast<int>(Qt::AlignRight | Qt::AlignVCenter) : QVariant();
}

QVariant TableModel::columnHeader(ColumnIndex column, int role) const
{
    const Schema &schema = m_data.schema();
    if (role == Qt::DisplayRole)
        return oneLine(schema[column].name);
    if (role == Qt::ToolTipRole)
        return plainTip(toQt(schema[column].name + "\n" + roleText(schema, column)));
    if (role == Qt::AccessibleDescriptionRole)
        return toQt(roleText(schema, column));
    return {};
}

} // namespace coppice
