#include "widgets/common/layouts.h"

#include "widgets/common/labels.h"
#include "widgets/common/theme.h"

#include <QComboBox>
#include <QDialog>
#include <QDialogButtonBox>
#include <QFrame>
#include <QLayout>
#include <QLayoutItem>
#include <QLineEdit>
#include <QMenu>
#include <QObject>
#include <QPalette>
#include <QScrollArea>
#include <QSignalBlocker>
#include <QString>
#include <QStringList>
#include <QToolBar>
#include <QToolButton>
#include <QVBoxLayout>
#include <QWidget>

#include <algorithm>
#include <memory>
#include <utility>

namespace coppice {

QVBoxLayout *stackTightly(QWidget *owner, std::initializer_list<QWidget *> widgets, QWidget *growing)
{
    auto *layout = new QVBoxLayout(owner);
    layout->setContentsMargins({});
    layout->setSpacing(0);
    for (QWidget *widget : widgets)
        layout->addWidget(widget, widget == growing ? 1 : 0);
    return layout;
}

QScrollArea *makeScroller(QWidget *content)
{
    auto *scroller = new QScrollArea;
    scroller->setWidget(content);
    scroller->setWidgetResizable(true);
    scroller->setFrameShape(QFrame::NoFrame);
    scroller->setFocusPolicy(Qt::NoFocus);
    scroller->setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    return scroller;
}

QScrollArea *makeSide(std::initializer_list<QWidget *> widgets)
{
    auto *content = new QWidget;
    auto *layout = new QVBoxLayout(content);
    layout->setContentsMargins(10, 2, 10, 10);
    for (QWidget *widget : widgets)
        layout->addWidget(widget);
    layout->addStretch(1);
    return makeScroller(content);
}

QLineEdit *makeSearchField(const QString &objectName, const QString &name)
{
    auto *field = named(new QLineEdit, objectName, name);
    field->setPlaceholderText(name);
    field->addAction(themedIcon("search", QPalette::PlaceholderText), QLineEdit::LeadingPosition);
    field->setClearButtonEnabled(true);
    return field;
}

void insertIntoTabOrder(QWidget *before, QWidget *added)
{
    for (QWidget *field : added->findChildren<QWidget *>())
        if ((field->focusPolicy() & Qt::TabFocus) != 0 && !field->focusProxy() &&
            field->window() == before->window())
            QWidget::setTabOrder(std::exchange(before, field), field);
}

QWidget *makeDialogButtons(QDialog &dialog)
{
    auto *buttons = new QDialogButtonBox(QDialogButtonBox::Ok | QDialogButtonBox::Cancel);
    QObject::connect(buttons, &QDialogButtonBox::accepted, &dialog, &QDialog::accept);
    QObject::connect(buttons, &QDialogButtonBox::rejected, &dialog, &QDialog::reject);
    return buttons;
}

void clearLayout(QLayout *layout)
{
    while (const std::unique_ptr<QLayoutItem> item{layout->takeAt(0)}) {
        item->widget()->hide();
        item->widget()->deleteLater();
    }
}

QToolButton *makeIconButton(const QString &objectName, const QString &name, const QString &icon)
{
    auto *button = named(new QToolButton, objectName, name);
    button->setIcon(themedIcon(icon));
    button->setIconSize({14, 14});
    button->setToolTip(plainTip(name));
    button->setAutoRaise(true);
    return button;
}

void addMenuButton(QToolBar *tools, QMenu *menu)
{
    tools->addAction(menu->menuAction());
    auto *button = qobject_cast<QToolButton *>(tools->widgetForAction(menu->menuAction()));
    button->setPopupMode(QToolButton::InstantPopup);
    // After the menu has closed, the button can miss the pointer's leaving and stay lit.
    QObject::connect(menu, &QMenu::aboutToHide, button,
                     [button] { button->setAttribute(Qt::WA_UnderMouse, false); });
    button->setToolButtonStyle(Qt::ToolButtonTextBesideIcon);
}

QComboBox *makeNarrowChoice(const QString &objectName, const QString &name, int letters)
{
    auto *list = named(new QComboBox, objectName, name);
    list->setSizeAdjustPolicy(QComboBox::AdjustToMinimumContentsLengthWithIcon);
    list->setMinimumContentsLength(letters);
    return list;
}

void refill(QComboBox *list, const QStringList &entries)
{
    bool isSame = list->count() == entries.size();
    for (int i = 0; isSame && i < list->count(); ++i)
        isSame = list->itemText(i) == entries[i];
    if (isSame)
        return;
    const QSignalBlocker blocker(list);
    qsizetype chosen = entries.indexOf(list->currentText());
    // An entry that is gone from a list of the same length has most likely been renamed.
    if (chosen < 0 && list->count() == entries.size())
        chosen = list->currentIndex();
    list->clear();
    list->addItems(entries);
    list->setCurrentIndex(static_cast<int>(std::max<qsizetype>(chosen, 0)));
}

} // namespace coppice
