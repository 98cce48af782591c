#include "support/window_driver.h"

namespace coppice::testing {

WindowDriver::WindowDriver()
{
    window.setWindowState(Qt::WindowNoState);
    window.resize(1366, 748);
    window.show();
    window.activateWindow();
    if (!QTest::qWaitForWindowActive(&window))
        qFatal("The window did not come up.");
}

QString WindowDriver::error() const
{
    const std::vector<Notice> &notices = find<NoticeBar>("errorBar")->notices();
    return notices.empty() ? QString() : notices.front().text;
}

void WindowDriver::open(const std::string &reference)
{
    window.open(QString::fromStdString(reference));
    settle();
}

void WindowDriver::click(const QString &name)
{
    QWidget *widget = find(name);
    QTest::mouseClick(widget, Qt::LeftButton, {}, {std::min(10, widget->width() / 2), widget->height() / 2});
    settle();
}

void WindowDriver::clickCell(const QString &view, int row, int column, Qt::KeyboardModifiers modifiers)
{
    auto *table = find<QAbstractItemView>(view);
    const QModelIndex index = table->model()->index(row, column);
    table->scrollTo(index);
    table->setFocus();
    QTest::mouseClick(table->viewport(), Qt::LeftButton, modifiers, table->visualRect(index).center());
    settle();
}

void WindowDriver::type(const QString &keys)
{
    for (const QChar key : keys) {
        if (key == '\n')
            QTest::keyClick(QApplication::focusWidget(), Qt::Key_Return);
        else
            QTest::keyClick(QApplication::focusWidget(), key.toLatin1());
        settle();
    }
}

void WindowDriver::press(const QString &shortcut)
{
    QTest::keySequence(window.focusWidget() ? window.focusWidget() : &window, QKeySequence(shortcut));
    settle();
}

void WindowDriver::trigger(const QString &action)
{
    find<QAction>(action)->trigger();
    settle();
}

void WindowDriver::pick(const QString &comboBox, const QString &text)
{
    auto *box = find<QComboBox>(comboBox);
    const int wanted = box->findText(text);
    if (wanted < 0)
        qFatal("%s does not offer %s.", qPrintable(comboBox), qPrintable(text));
    box->setFocus();
    // Keys that follow soon on an earlier pick count as part of its text.
    for (const int pause : {0, QApplication::keyboardInputInterval() + 100}) {
        if (box->currentIndex() != wanted) {
            QTest::qWait(pause);
            QTest::keyClicks(box, QString(text).remove(u'…'));
        }
    }
    if (box->currentIndex() != wanted)
        qFatal("Typing did not pick %s.", qPrintable(text));
    settle();
}

void WindowDriver::retype(const QString &field, const QString &text)
{
    QWidget *widget = find(field);
    widget->setFocus();
    QTest::keyClick(widget, Qt::Key_A, Qt::ControlModifier);
    QTest::keyClicks(widget, text);
    settle();
}

void WindowDriver::settle()
{
    QTest::qWait(1);
    if (!QTest::qWaitFor([this] { return window.jobs().isIdle(); }, 120'000))
        qFatal("A job did not end.");
    QTest::qWait(1);
}

void WindowDriver::whenDialogShows(const std::function<void(QDialog &)> &use)
{
    QTimer::singleShot(5, [use] {
        if (auto *dialog = qobject_cast<QDialog *>(QApplication::activeModalWidget()))
            use(*dialog);
        else
            whenDialogShows(use);
    });
}

void WindowDriver::answerFileDialog(const std::string &path)
{
    whenDialogShows([path](QDialog &dialog) {
        auto *name = dialog.findChild<QLineEdit *>("fileNameEdit");
        name->setText(QString::fromStdString(path));
        QTest::keyClick(name, Qt::Key_Return);
    });
}

} // namespace coppice::testing
