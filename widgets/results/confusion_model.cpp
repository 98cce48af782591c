#include "widgets/results/confusion_model.h"

#include "widgets/common/labels.h"
#include "widgets/common/theme.h"

#include <QGuiApplication>

namespace coppice {

void ConfusionModel::setEvaluation(std::shared_ptr<const Evaluation> evaluation)
{
    beginResetModel();
    m_evaluation = std::move(evaluation);
    endResetModel();
}

int ConfusionModel::rowCount(const QModelIndex &parent) const
{
    return parent.isValid() || !m_evaluation ? 0 : static_cast<int>(m_evaluation->scores.classCount());
}

QString ConfusionModel::className(int label) const
{
    return oneLine(m_evaluation->tested.schema().classAttribute().label(label));
}

QVariant ConfusionModel::data(const QModelIndex &index, int role) const
{
    const Scores &scores = m_evaluation->scores;
    const double weight = scores.confusion(index.row(), index.column());
    const bool isRight = index.row() == index.column();
    const QPalette palette = QGuiApplication::palette();
    switch (role) {
    case Qt::DisplayRole:
        return countText(weight);
    case Qt::TextAlignmentRole:
        return Qt::AlignCenter;
    case Qt::FontRole:
        return isRight ? scaledFont(QGuiApplication::font(), 1, QFont::DemiBold) : QVariant();
    case Qt::ForegroundRole:
        return weight > 0 ? QVariant() : lineColour(palette);
    case Qt::BackgroundRole:
        if (weight <= 0)
            return {};
        return mixed(palette.color(QPalette::Base),
                     isRight ? palette.color(QPalette::Highlight) : QColor(0xD5, 0x5E, 0x00),
                     0.07 + 0.33 * std::sqrt(weight / scores.actualWeight(index.row())));
    case Qt::ToolTipRole:
        return plainTip(tr("%1 of %2 predicted as %3")
                            .arg(rowsText(weight), className(index.row()), className(index.column())));
    default:
        return {};
    }
}

QVariant ConfusionModel::headerData(int section, Qt::Orientation orientation, int role) const
{
    constexpr qsizetype longest = 24;
    if (role == Qt::DisplayRole)
        return className(section).size() > longest ? className(section).left(longest - 1) + u'…'
                                                   : className(section);
    if (role == Qt::ToolTipRole)
        return plainTip((orientation == Qt::Horizontal ? tr("Predicted as %1") : tr("Actually %1"))
                            .arg(className(section)));
    return {};
}

} // namespace coppice
