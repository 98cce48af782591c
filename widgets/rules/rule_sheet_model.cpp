#include "widgets/rules/rule_sheet_model.h"

#include "widgets/common/labels.h"

#include <algorithm>

namespace coppice {

void RuleSheetModel::setSheet(std::shared_ptr<const RuleSheet> sheet)
{
    beginResetModel();
    const int columnsBefore = columnCount();
    m_sheet = std::move(sheet);
    if (columnCount() != columnsBefore) {
        m_sortColumn = 0;
        m_sortOrder = Qt::AscendingOrder;
    }
    arrange();
    endResetModel();
}

void RuleSheetModel::setFilter(RuleFilter filter)
{
    if (filter == m_filter)
        return;
    m_filter = std::move(filter);
    setSheet(m_sheet);
}

void RuleSheetModel::sort(int column, Qt::SortOrder order)
{
    if (column < 0 || (column == m_sortColumn && order == m_sortOrder))
        return;
    m_sortColumn = column;
    m_sortOrder = order;
    setSheet(m_sheet);
}

bool RuleSheetModel::passes(const RuleLine &line) const
{
    const auto mentions = [this](const QString &text) {
        return text.contains(m_filter.text, Qt::CaseInsensitive);
    };
    return (!m_filter.label || line.label == m_filter.label) &&
           (!m_filter.column || std::ranges::count(line.columns, *m_filter.column) > 0) &&
           (m_filter.text.isEmpty() || mentions(line.conclusion) ||
            std::ranges::any_of(line.conditions, mentions));
}

bool RuleSheetModel::precedes(int one, int other) const
{
    const RuleLine &first = m_sheet->lines[one];
    const RuleLine &second = m_sheet->lines[other];
    // The default rule stays last.
    if (first.state == RuleLine::State::Default || second.state == RuleLine::State::Default)
        return second.state == RuleLine::State::Default && one != other;
    const auto inOrder = [this](const auto &a, const auto &b) {
        return m_sortOrder == Qt::AscendingOrder ? a < b : b < a;
    };
    switch (fieldOf(m_sortColumn)) {
    case Field::Conditions:
        return m_sheet->isTable
                   ? inOrder(first.conditions[m_sortColumn - 1], second.conditions[m_sortColumn - 1])
                   : inOrder(first.conditions.size(), second.conditions.size());
    case Field::Conclusion:
    case Field::Classes:
        return inOrder(first.conclusion, second.conclusion);
    case Field::Figure: {
        const double a = first.figures[m_sortColumn - firstFigureColumn()];
        const double b = second.figures[m_sortColumn - firstFigureColumn()];
        return isMissing(a) || isMissing(b) ? !isMissing(a) : inOrder(a, b);
    }
    case Field::Number:
        break;
    }
    return inOrder(one, other);
}

void RuleSheetModel::arrange()
{
    m_children.clear();
    m_listedCount = 0;
    const int count = m_sheet ? static_cast<int>(m_sheet->lines.size()) : 0;
    m_rowOfLine.assign(count, -1);
    for (int line = count; line-- > 0;) {
        if (m_children.contains(line) || passes(m_sheet->lines[line])) {
            m_children[m_sheet->lines[line].parent].push_back(line);
            ++m_listedCount;
        }
    }
    for (auto &[parent, children] : m_children) {
        std::ranges::reverse(children);
        std::ranges::stable_sort(children, [this](int one, int other) { return precedes(one, other); });
        for (int row = 0; const int line : children)
            m_rowOfLine[line] = row++;
    }
}

int RuleSheetModel::firstFigureColumn() const
{
    return 1 + static_cast<int>(m_sheet->conditionNames.size()) + (m_sheet->conclusionName.isEmpty() ? 0 : 1);
}

RuleSheetModel::Field RuleSheetModel::fieldOf(int column) const
{
    if (column == 0)
        return Field::Number;
    if (column <= m_sheet->conditionNames.size())
        return Field::Conditions;
    if (column < firstFigureColumn())
        return Field::Conclusion;
    return column - firstFigureColumn() < std::ssize(m_sheet->figureColumns) ? Field::Figure : Field::Classes;
}

QModelIndex RuleSheetModel::indexOf(int line) const
{
    const bool isListed = line >= 0 && line < std::ssize(m_rowOfLine) && m_rowOfLine[line] >= 0;
    return isListed ? createIndex(m_rowOfLine[line], 0, static_cast<quintptr>(line)) : QModelIndex();
}

QModelIndex RuleSheetModel::index(int row, int column, const QModelIndex &parent) const
{
    return hasIndex(row, column, parent)
               ? createIndex(row, column, static_cast<quintptr>(m_children.at(lineOf(parent))[row]))
               : QModelIndex();
}

QModelIndex RuleSheetModel::parent(const QModelIndex &child) const
{
    return child.isValid() ? indexOf(m_sheet->lines[lineOf(child)].parent) : QModelIndex();
}

int RuleSheetModel::rowCount(const QModelIndex &parent) const
{
    const auto found = m_children.find(lineOf(parent));
    return found == m_children.end() || parent.column() > 0 ? 0 : static_cast<int>(found->second.size());
}

int RuleSheetModel::columnCount(const QModelIndex & /*parent*/) const
{
    return m_sheet ? firstFigureColumn() + static_cast<int>(m_sheet->figureColumns.size()) +
                         (m_sheet->hasClassBars ? 1 : 0)
                   : 0;
}

QString RuleSheetModel::textOf(int line, int column) const
{
    const RuleLine &shown = m_sheet->lines[line];
    const bool isDefault = shown.state == RuleLine::State::Default;
    switch (fieldOf(column)) {
    case Field::Number:
        return isDefault ? QString() : QString::number(line + 1);
    case Field::Conditions:
        if (isDefault)
            return column == 1 ? tr("otherwise") : QString();
        if (m_sheet->isTable)
            return shown.conditions[column - 1];
        return shown.conditions.isEmpty() ? tr("always") : shown.conditions.join(tr(" and "));
    case Field::Conclusion:
        return shown.conclusion;
    case Field::Figure:
        return RuleSheet::textOf(shown.figures[column - firstFigureColumn()],
                                 m_sheet->figureColumns[column - firstFigureColumn()].format);
    case Field::Classes:
        break;
    }
    return {};
}

QVariant RuleSheetModel::data(const QModelIndex &index, int role) const
{
    const Field field = fieldOf(index.column());
    const bool isText = field == Field::Conditions || field == Field::Conclusion;
    if (role == Qt::DisplayRole)
        return textOf(lineOf(index), index.column());
    if (role == Qt::ToolTipRole && isText)
        return plainTip(textOf(lineOf(index), index.column()));
    if (role == Qt::TextAlignmentRole)
        return static_cast<int>(Qt::AlignTop | (isText ? Qt::AlignLeft : Qt::AlignRight));
    return {};
}

QVariant RuleSheetModel::headerData(int section, Qt::Orientation /*orientation*/, int role) const
{
    if (section < 0 || section >= columnCount())
        return {};
    const Field field = fieldOf(section);
    const RuleSheet::FigureColumn *figure =
        field == Field::Figure ? &m_sheet->figureColumns[section - firstFigureColumn()] : nullptr;
    if (role == Qt::TextAlignmentRole)
        return static_cast<int>(Qt::AlignVCenter |
                                (figure || field == Field::Number ? Qt::AlignRight : Qt::AlignLeft));
    if (role == Qt::ToolTipRole && figure)
        return plainTip(figure->help);
    if (role != Qt::DisplayRole)
        return {};
    if (figure)
        return figure->name;
    if (field == Field::Conditions)
        return m_sheet->conditionNames[section - 1];
    if (field == Field::Conclusion)
        return m_sheet->conclusionName;
    return field == Field::Number ? QString("#") : tr("Classes");
}

} // namespace coppice
