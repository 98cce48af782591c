#include "widgets/models/model_list.h"

#include "widgets/common/labels.h"
#include "widgets/common/theme.h"

#include <QPainter>
#include <QStyledItemDelegate>

namespace coppice {
namespace {

enum ModelRole : std::uint16_t { ScoreRole = Qt::UserRole, DetailRole, WarningRole };

class ModelDelegate : public QStyledItemDelegate {
public:
    using QStyledItemDelegate::QStyledItemDelegate;

    QSize sizeHint(const QStyleOptionViewItem &option, const QModelIndex & /*index*/) const override
    {
        return {1, 2 * option.fontMetrics.height() + 12};
    }

    void paint(QPainter *painter, const QStyleOptionViewItem &option, const QModelIndex &index) const override
    {
        const QPalette &palette = option.palette;
        if (option.state.testFlag(QStyle::State_Selected)) {
            const double strength = option.state.testFlag(QStyle::State_HasFocus) ? 0.22 : 0.12;
            painter->fillRect(option.rect, mixed(palette.color(QPalette::Base),
                                                 palette.color(QPalette::Highlight), strength));
            painter->fillRect(QRect(option.rect.topLeft(), QSize(3, option.rect.height())),
                              palette.highlight());
        }
        const QRect area = option.rect.adjusted(10, 5, -8, -5);
        const QString score = index.data(ScoreRole).toString();
        const QString warning = index.data(WarningRole).toString();
        painter->save();
        painter->setFont(scaledFont(option.font, 1, QFont::DemiBold));
        painter->setPen(palette.color(QPalette::Text));
        const int room = area.width() - painter->fontMetrics().horizontalAdvance(score) - 8;
        painter->drawText(area, Qt::AlignTop,
                          painter->fontMetrics().elidedText(index.data().toString(), Qt::ElideRight, room));
        painter->drawText(area, Qt::AlignTop | Qt::AlignRight, score);
        painter->setFont(option.font);
        painter->setPen(warning.isEmpty() ? mutedText(palette) : warningColour(palette));
        const QString detail = warning.isEmpty() ? index.data(DetailRole).toString() : warning;
        painter->drawText(area, Qt::AlignBottom,
                          option.fontMetrics.elidedText(detail, Qt::ElideRight, area.width()));
        painter->restore();
    }
};

} // namespace

ModelList::ModelList(QWidget *parent) : QListWidget(parent)
{
    named(this, "modelList", tr("Models"));
    setItemDelegate(new ModelDelegate(this));
    setFrameShape(QFrame::NoFrame);
    setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    setContextMenuPolicy(Qt::ActionsContextMenu);
}

void ModelList::setEntries(const std::vector<ModelEntry> &entries, int current)
{
    const QSignalBlocker blocker(this);
    while (count() > static_cast<int>(entries.size()))
        delete takeItem(count() - 1);
    for (int row = 0; const ModelEntry &entry : entries) {
        QListWidgetItem *line = row < count() ? item(row) : new QListWidgetItem(this);
        line->setText(entry.title);
        line->setData(ScoreRole, entry.score);
        line->setData(DetailRole, entry.detail);
        line->setData(WarningRole, entry.warning);
        line->setData(Qt::AccessibleDescriptionRole,
                      QStringList{entry.score, entry.detail, entry.warning}.join(' '));
        line->setToolTip(plainTip(entry.tip));
        ++row;
    }
    setCurrentRow(current);
}

void ModelList::paintEvent(QPaintEvent *event)
{
    QListWidget::paintEvent(event);
    if (count() > 0)
        return;
    QPainter painter(viewport());
    painter.setPen(mutedText(palette()));
    painter.drawText(viewport()->rect().adjusted(16, 0, -16, 0), Qt::AlignCenter | Qt::TextWordWrap,
                     tr("Each model that you learn is listed here."));
}

} // namespace coppice
