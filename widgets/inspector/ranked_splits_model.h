#pragma once

#include "core/split/ranking.h"

#include <QAbstractTableModel>

namespace coppice {

/// A row for each column's best split: its test and its score.
class RankedSplitsModel : public QAbstractTableModel {
    Q_OBJECT

public:
    enum Column : std::uint8_t { TestColumn, ScoreColumn };

    /// The score as a share of the best one, for a bar.
    static constexpr int shareRole = Qt::UserRole;

    using QAbstractTableModel::QAbstractTableModel;

    void setRanking(std::shared_ptr<const SplitRanking> ranking, Schema schema);
    const SplitRanking &ranking() const { return *m_ranking; }
    const Schema &schema() const { return m_schema; }

    int rowCount(const QModelIndex &parent = {}) const override;
    int columnCount(const QModelIndex &parent = {}) const override;
    QVariant data(const QModelIndex &index, int role) const override;
    Qt::ItemFlags flags(const QModelIndex &index) const override
    {
        return QAbstractTableModel::flags(index).setFlag(Qt::ItemIsDragEnabled, index.isValid());
    }
    QMimeData *mimeData(const QModelIndexList &indexes) const override;

private:
    QString testOf(const RankedSplit &ranked) const;

    std::shared_ptr<const SplitRanking> m_ranking;
    Schema m_schema;
    double m_bestScore = 0;
};

} // namespace coppice
