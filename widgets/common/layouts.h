#pragma once

#include <QBoxLayout>

#include <initializer_list>

class QComboBox;
class QDialog;
class QLineEdit;
class QMenu;
class QScrollArea;
class QToolBar;
class QToolButton;

namespace coppice {

/// The widgets from top to bottom with nothing between them; `growing` takes the spare room.
QVBoxLayout *stackTightly(QWidget *owner, std::initializer_list<QWidget *> widgets, QWidget *growing);

/// Scrolls up and down only.
QScrollArea *makeScroller(QWidget *content);

/// A scrolling side panel with these widgets at its top.
QScrollArea *makeSide(std::initializer_list<QWidget *> widgets);

QLineEdit *makeSearchField(const QString &objectName, const QString &name);

/// Makes Tab go from one widget through the fields of another, which was made later than its neighbours.
void insertIntoTabOrder(QWidget *before, QWidget *added);

/// OK and Cancel, which close the dialog.
QWidget *makeDialogButtons(QDialog &dialog);

/// Deletes a layout's widgets, but not before the present event is over, since one of them may have sent it.
void clearLayout(QLayout *layout);

/// A flat button that shows only an icon.
QToolButton *makeIconButton(const QString &objectName, const QString &name, const QString &icon);

void addMenuButton(QToolBar *tools, QMenu *menu);

/// A list whose width does not follow its longest entry, which may be any text of the user's.
QComboBox *makeNarrowChoice(const QString &objectName, const QString &name, int letters);

/// Puts these entries in the list, and keeps its choice if that is still among them. Emits no signal.
void refill(QComboBox *list, const QStringList &entries);

} // namespace coppice
