#pragma once

#include "app/gui/main_window.h"
#include "support/tables.h"
#include "widgets/common/notice_bar.h"

#include <QtWidgets>

namespace coppice::testing {

/// The real window, freshly launched at 1366 × 768, and ways to use it as a person would.
class WindowDriver {
public:
    WindowDriver();

    MainWindow window;

    template <class Widget = QWidget>
    Widget *find(const QString &name) const
    {
        QList<Widget *> found = window.findChildren<Widget *>(name);
        // An action belongs to its controller, and is found through the menus that show it.
        for (const QMenu *menu : window.findChildren<QMenu *>())
            for (QAction *action : menu->actions())
                if (auto *wanted = qobject_cast<Widget *>(action); wanted && action->objectName() == name)
                    found << wanted;
        if (found.isEmpty())
            qFatal("The window has nothing called %s.", qPrintable(name));
        const auto isShown = [](const QObject *object) {
            return !object->isWidgetType() || qobject_cast<const QWidget *>(object)->isVisible();
        };
        const auto shown = std::ranges::find_if(found, isShown);
        return shown == found.end() ? found.first() : *shown;
    }

    const Dataset &data() const { return window.workspace().data(); }
    QString textOf(const QString &label) const { return find<QLabel>(label)->text(); }
    QString error() const;

    /// These wait for the jobs that they start.
    void open(const std::string &reference);
    void click(const QString &name);
    void clickCell(const QString &view, int row, int column, Qt::KeyboardModifiers modifiers = {});
    /// To whichever widget has the focus at each key. "\t" is Tab and "\n" is Enter.
    void type(const QString &keys);
    void press(const QString &shortcut);
    void trigger(const QString &action);
    void pick(const QString &comboBox, const QString &text);
    void retype(const QString &field, const QString &text);
    void settle();

    /// Calls `use` on the next modal dialog, once it is up.
    static void whenDialogShows(const std::function<void(QDialog &)> &use);
    static void answerFileDialog(const std::string &path);
};

} // namespace coppice::testing
