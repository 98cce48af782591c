#pragma once

#include "core/export/scores_text.h"
#include "widgets/rules/rule_sheet.h"

#include <QModelIndex>
#include <QString>
#include <QVariant>

#include <map>
#include <memory>
#include <optional>

namespace coppice {

/// Which lines of a sheet are listed. A rule stays if one of its exceptions does.
struct RuleFilter {
    QString text;
    std::optional<LabelIndex> label;
    std::optional<ColumnIndex> column;

    bool operator==(const RuleFilter &) const = default;
};

/// A RuleSheet for a view, sorted and filtered, with exceptions under their rules.
class RuleSheetModel : public QAbstractItemModel {
    Q_OBJECT

public:
    enum class Field : std::uint8_t { Number, Conditions, Conclusion, Figure, Classes };

    using QAbstractItemModel::QAbstractItemModel;

    /// The order stays if the columns are as before.
    void setSheet(std::shared_ptr<const RuleSheet> sheet);
    void setFilter(RuleFilter filter);
    const RuleSheet *sheet() const { return m_sheet.get(); }
    int listedCount() const { return m_listedCount; }
    int sortColumn() const { return m_sortColumn; }

    Field fieldOf(int column) const;
    static int lineOf(const QModelIndex &index)
    {
        return index.isValid() ? static_cast<int>(index.internalId()) : -1;
    }

    /// Invalid if the line is not listed.
    QModelIndex indexOf(int line) const;

    QModelIndex index(int row, int column, const QModelIndex &parent = {}) const override;
    QModelIndex parent(const QModelIndex &child) const override;
    int rowCount(const QModelIndex &parent = {}) const override;
    int columnCount(const QModelIndex &parent = {}) const override;
    QVariant data(const QModelIndex &index, int role) const override;
    QVariant headerData(int section, Qt::Orientation orientation, int role) const override;
    void sort(int column, Qt::SortOrder order) override;

private:
    int firstFigureColumn() const;
    QString textOf(int line, int column) const;
    bool passes(const RuleLine &line) const;
    bool precedes(int one, int other) const;
    void arrange();

    std::shared_ptr<const RuleSheet> m_sheet;
    RuleFilter m_filter;
    int m_sortColumn = 0;
    Qt::SortOrder m_sortOrder = Qt::AscendingOrder;
    std::map<int, std::vector<int>> m_children; ///< The top level is under -1.
    std::vector<int> m_rowOfLine;
    int m_listedCount = 0;
};

} // namespace coppice
