#pragma once

#include "core/export/explanation.h"
#include "core/model/model.h"
#include "core/support/chart.h"

#include <QString>
#include <QWidget>

#include <optional>

class QComboBox;
class QLabel;

namespace coppice {

class ChartPlot;
class Sheet;

/// Naive Bayes: its counts and curves, and one row's product factor by factor.
class BayesPage : public QWidget {
    Q_OBJECT

public:
    explicit BayesPage(QWidget *parent = nullptr);

    void setModel(const Model &model, std::vector<TextRow> counts);
    /// The place among the evidence of the column whose chart is wanted, if there is any.
    std::optional<std::size_t> chosenEvidence() const;
    void showRow(const QString &name, const Explanation &told, Chart chart);

signals:
    void evidenceChosen();

private:
    QLabel *m_summary;
    Sheet *m_counts;
    QLabel *m_productHeading;
    Sheet *m_product;
    QComboBox *m_columns;
    ChartPlot *m_plot;
};

} // namespace coppice
