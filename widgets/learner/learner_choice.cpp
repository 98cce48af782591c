#include "widgets/learner/learner_choice.h"

#include "core/learners/registry.h"
#include "widgets/common/labels.h"

#include <QFont>
#include <QListView>
#include <QPalette>
#include <QSize>
#include <QStandardItemModel>
#include <QStyledItemDelegate>
#include <QVariant>

#include <algorithm>

namespace coppice {

LearnerChoice::LearnerChoice(QWidget *parent) : QComboBox(parent)
{
    auto *list = new QListView;
    list->setWrapping(true);
    list->setResizeMode(QListView::Adjust);
    list->setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    setView(list);
    setItemDelegate(new QStyledItemDelegate(this));
    setStyleSheet("QComboBox { combobox-popup: 0; }");
    const auto *items = qobject_cast<QStandardItemModel *>(model());
    const auto addHeading = [&](const QString &text) {
        addItem(text);
        items->item(count() - 1)->setFlags(Qt::NoItemFlags);
        items->item(count() - 1)->setFont(scaledFont(font(), 0.85, QFont::Bold));
    };
    // The two large families have a column each, and the others share the third.
    const std::vector<LearnerFamily> &families = learnerFamilies();
    const auto lines =
        static_cast<int>(std::max(families[0].learners.size(), families[1].learners.size())) + 1;
    for (const LearnerFamily &family : families) {
        while (count() < 2 * lines && count() % lines != 0)
            addHeading({});
        addHeading(toQt(family.name).toUpper());
        for (const Learner *learner : family.learners) {
            addItem(toQt(learner->name()));
            setObjection(*learner, {});
        }
    }
    const QSize cell(fontMetrics().horizontalAdvance("ConjunctiveRule") + 24, fontMetrics().height() + 6);
    for (int item = 0; item < count(); ++item)
        setItemData(item, cell, Qt::SizeHintRole);
    list->setFixedSize(3 * cell.width() + 8, lines * cell.height() + 8);
    setMaxVisibleItems(lines);
    setLearner(*allLearners().front());
}

const Learner &LearnerChoice::learner() const
{
    return findDeclared(allLearners(), currentText().toStdString(), "learner");
}

void LearnerChoice::setObjection(const Learner &learner, const std::optional<Objection> &objection)
{
    setItemData(placeOf(learner),
                objection ? palette().color(QPalette::Disabled, QPalette::Text) : QVariant(),
                Qt::ForegroundRole);
    setItemData(placeOf(learner), plainTip(toQt(objection ? objection->reason : learner.declaration.summary)),
                Qt::ToolTipRole);
}

void LearnerChoice::showPopup()
{
    QComboBox::showPopup();
    view()->window()->resize(view()->size());
}

} // namespace coppice
