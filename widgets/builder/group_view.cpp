#include "widgets/builder/group_view.h"

#include "widgets/common/class_bar.h"
#include "widgets/common/labels.h"
#include "widgets/common/theme.h"

#include <QHeaderView>
#include <QPainter>
#include <QPixmap>
#include <QScrollBar>
#include <QString>
#include <QVariant>

#include <algorithm>
#include <map>
#include <numeric>
#include <utility>

namespace coppice {

GroupView::GroupView(QWidget *parent) : QTreeWidget(parent)
{
    named(this, "groupView", tr("The labels of each branch"));
    setToolTip(tr("Drag a label to another branch, or type that branch's number."));
    setColumnCount(2);
    setHeaderHidden(true);
    setUniformRowHeights(true);
    setRootIsDecorated(false);
    setItemsExpandable(false);
    setIndentation(10);
    setIconSize({26, 8});
    setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    header()->setStretchLastSection(false);
    header()->setSectionResizeMode(0, QHeaderView::Stretch);
    header()->resizeSection(1, 52);
}

void GroupView::setColumn(const Attribute &attribute, std::vector<std::vector<double>> classesOfLabel)
{
    m_attribute = attribute;
    m_classesOfLabel = std::move(classesOfLabel);
    m_classesOfLabel.resize(attribute.labels.size());
}

void GroupView::setGroups(std::vector<BranchIndex> groupOfLabel)
{
    constexpr int mostInView = 11;
    const QVariant current = currentItem() ? currentItem()->data(0, Qt::UserRole) : QVariant();
    m_groupOfLabel = std::move(groupOfLabel);
    m_dragged = nullptr;
    clear();
    std::map<BranchIndex, std::vector<LabelIndex>> members;
    for (LabelIndex label = 0; label < m_groupOfLabel.size(); ++label)
        members[m_groupOfLabel[label]].push_back(label);
    const auto addHeading = [this](const QString &text) {
        auto *heading = new QTreeWidgetItem(this, {text});
        heading->setForeground(0, mutedText(palette()));
        heading->setFlags(Qt::ItemIsEnabled);
        return heading;
    };
    for (const auto &[old, labels] : members) {
        QTreeWidgetItem *branch = addHeading(tr("Branch %1").arg(topLevelItemCount() + 1));
        for (const LabelIndex label : labels) {
            m_groupOfLabel[label] = static_cast<BranchIndex>(topLevelItemCount() - 1);
            const std::vector<double> &weights = m_classesOfLabel[label];
            auto *item = new QTreeWidgetItem(
                branch, {oneLine(m_attribute.label(label)),
                         countText(std::accumulate(weights.begin(), weights.end(), 0.0))});
            QPixmap bar(iconSize());
            bar.fill(Qt::transparent);
            QPainter painter(&bar);
            paintClassBar(painter, bar.rect(), weights);
            item->setIcon(0, bar);
            item->setTextAlignment(1, Qt::AlignRight | Qt::AlignVCenter);
            item->setData(0, Qt::UserRole, label);
            if (current == QVariant(label))
                setCurrentItem(item);
        }
    }
    addHeading(tr("Drop here for a new branch"));
    expandAll();
    setFixedHeight(std::min(topLevelItemCount() + static_cast<int>(m_groupOfLabel.size()), mostInView) *
                       sizeHintForRow(0) +
                   2 * frameWidth() + 2);
}

void GroupView::send(const QTreeWidgetItem *label, int group)
{
    if (label == nullptr || label->parent() == nullptr || group == indexOfTopLevelItem(label->parent()))
        return;
    std::vector<BranchIndex> changed = m_groupOfLabel;
    changed[label->data(0, Qt::UserRole).toUInt()] = static_cast<BranchIndex>(group);
    // One branch would be no split.
    if (std::ranges::count(changed, changed.front()) == std::ssize(changed))
        return;
    setGroups(std::move(changed));
    emit regrouped();
}

void GroupView::mousePressEvent(QMouseEvent *event)
{
    QTreeWidget::mousePressEvent(event);
    m_dragged = itemAt(event->pos());
}

void GroupView::mouseMoveEvent(QMouseEvent *event)
{
    if (m_dragged == nullptr || m_dragged->parent() == nullptr)
        return;
    viewport()->setCursor(Qt::ClosedHandCursor);
    if (!viewport()->rect().contains(event->pos()))
        verticalScrollBar()->triggerAction(event->pos().y() < 0 ? QScrollBar::SliderSingleStepSub
                                                                : QScrollBar::SliderSingleStepAdd);
}

void GroupView::mouseReleaseEvent(QMouseEvent *event)
{
    viewport()->unsetCursor();
    QTreeWidget::mouseReleaseEvent(event);
    if (QTreeWidgetItem *target = itemAt(event->pos()))
        send(std::exchange(m_dragged, nullptr),
             indexOfTopLevelItem(target->parent() ? target->parent() : target));
}

void GroupView::keyPressEvent(QKeyEvent *event)
{
    if (event->key() >= Qt::Key_1 && event->key() <= Qt::Key_9)
        send(currentItem(), event->key() - Qt::Key_1);
    else
        QTreeWidget::keyPressEvent(event);
}

} // namespace coppice
