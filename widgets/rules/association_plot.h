#pragma once

#include "widgets/plots/plot.h"
#include "widgets/rules/rule_sheet_model.h"

#include <QPointF>
#include <QRect>
#include <QWidget>

#include <map>

namespace coppice {

/// Association rules as points, support across and confidence up; the higher the lift, the warmer the colour.
class AssociationPlot : public Plot {
    Q_OBJECT

public:
    explicit AssociationPlot(QWidget *parent = nullptr);

    /// Plots the lines that the model lists.
    void showRules(const RuleSheetModel &rules);
    void markLine(int line);

    /// In pixels.
    QPointF pointOf(int line) const;

signals:
    void lineChosen(int line);

private:
    void choose(const QRect &area);

    std::map<int, QPointF> m_points;
    QCPGraph *m_mark = nullptr;
};

} // namespace coppice
