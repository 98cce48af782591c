#pragma once

#include "widgets/rules/rule_sheet_model.h"

#include <QColor>
#include <QModelIndex>
#include <QPainter>
#include <QRect>
#include <QStyleOptionViewItem>
#include <QTreeView>
#include <QWidget>

#include <memory>

namespace coppice {

/// Lists a RuleSheet. Long rules wrap between their conditions, and only the lines in view are measured.
class RuleTable : public QTreeView {
    Q_OBJECT

public:
    explicit RuleTable(QWidget *parent = nullptr);

    RuleSheetModel *sheetModel() const { return m_model; }

    /// With `keepsPlace`, the same part of the list stays in view.
    void setSheet(std::shared_ptr<const RuleSheet> sheet, bool keepsPlace);

    /// -1 for none. Choosing one from outside emits no signal.
    int currentLine() const { return m_currentLine; }
    void showLine(int line);

    /// Points out the rules that fire for a row, and more strongly those that decide it.
    void markRuling(const Ruling &ruling);

signals:
    void lineChosen(int line);

protected:
    void currentChanged(const QModelIndex &current, const QModelIndex &previous) override;
    void drawRow(QPainter *painter, const QStyleOptionViewItem &option,
                 const QModelIndex &index) const override;
    void drawBranches(QPainter *painter, const QRect &rect, const QModelIndex &index) const override;

private:
    void fitColumns();
    QColor groundOf(int line) const;

    RuleSheetModel *m_model;
    int m_currentLine = -1;
    bool m_isBeingSet = false;
    Ruling m_ruling;
};

} // namespace coppice
