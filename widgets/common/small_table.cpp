#include "widgets/common/small_table.h"

#include "widgets/common/labels.h"

#include <QHeaderView>
#include <QTreeWidgetItem>

#include <algorithm>

namespace coppice {

SmallTable::SmallTable(const QString &objectName, const QString &name, int mostLines, QWidget *parent)
    : QTreeWidget(parent), m_mostLines(mostLines)
{
    named(this, objectName, name);
    setRootIsDecorated(false);
    setUniformRowHeights(true);
    setAllColumnsShowFocus(true);
    setTextElideMode(Qt::ElideMiddle);
    setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    header()->setStretchLastSection(false);
    header()->setMinimumSectionSize(24);
    header()->setSectionsMovable(false);
    const auto choose = [this](QTreeWidgetItem *item) { emit lineChosen(indexOfTopLevelItem(item)); };
    connect(this, &QTreeWidget::itemClicked, this, choose);
    connect(this, &QTreeWidget::itemActivated, this, choose);
}

void SmallTable::setLines(const QStringList &heading, const std::vector<QStringList> &lines)
{
    const int lineHeight = fontMetrics().height() + 5;
    clear();
    setColumnCount(static_cast<int>(heading.size()));
    setHeaderLabels(heading);
    std::vector<QTreeWidgetItem *> items{headerItem()};
    for (const QStringList &line : lines) {
        items.push_back(new QTreeWidgetItem(this, line));
        items.back()->setToolTip(0, plainTip(line.front()));
        items.back()->setSizeHint(0, {1, lineHeight});
    }
    header()->setSectionResizeMode(QHeaderView::ResizeToContents);
    header()->setSectionResizeMode(0, QHeaderView::Stretch);
    for (QTreeWidgetItem *item : items)
        for (int column = 1; column < columnCount(); ++column)
            item->setTextAlignment(column, Qt::AlignRight | Qt::AlignVCenter);
    setFixedHeight(header()->sizeHint().height() + std::min(topLevelItemCount(), m_mostLines) * lineHeight +
                   2 * frameWidth());
    setVisible(!lines.empty());
}

} // namespace coppice
