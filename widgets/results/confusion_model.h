#pragma once

#include "core/evaluation/evaluation.h"

#include <QAbstractTableModel>

namespace coppice {

/// Actual classes down, predicted across. A cell is shaded by its share of its row.
class ConfusionModel : public QAbstractTableModel {
    Q_OBJECT

public:
    using QAbstractTableModel::QAbstractTableModel;

    void setEvaluation(std::shared_ptr<const Evaluation> evaluation);

    const Evaluation *evaluation() const { return m_evaluation.get(); }

    int rowCount(const QModelIndex &parent = {}) const override;
    int columnCount(const QModelIndex &parent = {}) const override { return rowCount(parent); }
    QVariant data(const QModelIndex &index, int role) const override;
    QVariant headerData(int section, Qt::Orientation orientation, int role) const override;

private:
    QString className(int label) const;

    std::shared_ptr<const Evaluation> m_evaluation;
};

} // namespace coppice
