#include "widgets/inspector/ranked_splits_model.h"

#include "core/model/wording.h"
#include "core/split/working.h"
#include "widgets/common/labels.h"
#include "widgets/common/theme.h"

#include <QByteArray>
#include <QFont>
#include <QGuiApplication>
#include <QMimeData>
#include <QModelIndex>
#include <QModelIndexList>
#include <QString>
#include <QVariant>

#include <algorithm>
#include <memory>

namespace coppice {

void RankedSplitsModel::setRanking(std::shared_ptr<const SplitRanking> ranking, Schema schema)
{
    beginResetModel();
    m_ranking = std::move(ranking);
    m_schema = std::move(schema);
    m_bestScore = 0;
    for (int row = 0; row < rowCount(); ++row)
        m_bestScore = std::max(m_bestScore, m_ranking->splits[row].candidate.score);
    endResetModel();
}

int RankedSplitsModel::rowCount(const QModelIndex &parent) const
{
    return parent.isValid() || !m_ranking ? 0 : static_cast<int>(m_ranking->splits.size());
}

int RankedSplitsModel::columnCount(const QModelIndex &parent) const
{
    return parent.isValid() ? 0 : 2;
}

QString RankedSplitsModel::testOf(const RankedSplit &ranked) const
{
    return oneLine(testText(ranked, m_schema));
}

QMimeData *RankedSplitsModel::mimeData(const QModelIndexList &indexes) const
{
    auto *dragged = new QMimeData;
    dragged->setData(columnMimeType,
                     QByteArray::number(m_ranking->splits[indexes.first().row()].candidate.column));
    return dragged;
}

QVariant RankedSplitsModel::data(const QModelIndex &index, int role) const
{
    const RankedSplit &ranked = m_ranking->splits[index.row()];
    const Candidate &candidate = ranked.candidate;
    const bool hasScore = candidate.hasSplit() && candidate.verdict != Verdict::NotWorthItsCut;
    const QString objection = toQt(explanationOf(candidate.verdict));
    switch (role) {
    case Qt::DisplayRole:
        if (index.column() == TestColumn)
            return testOf(ranked);
        return hasScore ? QString::number(candidate.score, 'f', candidate.score < 100 ? 3 : 0) : "–";
    case Qt::ToolTipRole:
        return plainTip((testOf(ranked) + "\n" + objection).trimmed());
    case Qt::FontRole:
        if (candidate.verdict == Verdict::Chosen) {
            QFont heavier;
            heavier.setWeight(QFont::DemiBold);
            return heavier;
        }
        return {};
    case Qt::ForegroundRole:
        return objection.isEmpty() ? QVariant() : mutedText(QGuiApplication::palette());
    case Qt::TextAlignmentRole:
        return static_cast<int>(Qt::AlignVCenter |
                                (index.column() == TestColumn ? Qt::AlignLeft : Qt::AlignRight));
    case shareRole:
        return index.column() == ScoreColumn && m_bestScore > 0 ? std::max(candidate.score, 0.0) / m_bestScore
                                                                : QVariant();
    default:
        return {};
    }
}

} // namespace coppice
