#pragma once

#include "widgets/common/theme.h"

#include <QAction>

namespace coppice {

struct ActionText {
    const char *objectName;
    QString text;
    QKeySequence shortcut;
    const char *icon = nullptr;
};

/// An action that belongs to `owner` and calls `slot`, which is a function or a method of the owner.
template <class Owner, class Slot>
QAction *makeAction(Owner *owner, const ActionText &text, Slot slot)
{
    auto *action = new QAction(text.text, owner);
    action->setObjectName(text.objectName);
    action->setShortcut(text.shortcut);
    if (text.icon)
        action->setIcon(themedIcon(text.icon));
    if (!text.shortcut.isEmpty())
        action->setToolTip(action->toolTip() + " (" + text.shortcut.toString(QKeySequence::NativeText) + ")");
    QObject::connect(action, &QAction::triggered, owner, std::move(slot));
    return action;
}

inline QAction *makeSeparator(QObject *owner)
{
    auto *separator = new QAction(owner);
    separator->setSeparator(true);
    return separator;
}

} // namespace coppice
