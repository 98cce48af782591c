#include "support/monkey.h"

#include "app/common/samples.h"
#include "app/gui/workbench.h"
#include "core/io/table_writer.h"

namespace coppice::testing {
namespace {

const QStringList monkeyTables{"weather", "weather-numeric", "iris", "labor", "cpu",
                               "vote",    "contact-lenses"};
const QStringList monkeyTexts{"",    "0",     "1",    "3", "-2.5",  "1e9",
                              "yes", "sunny", "<b>x", "?", "a,\"b", "2021-04-03"};

QList<QAction *> enabledActionsIn(const QWidget &menu)
{
    QList<QAction *> found;
    for (QAction *action : menu.actions()) {
        if (!action->isEnabled() || !action->isVisible() || action->isSeparator())
            continue;
        if (action->menu())
            found << enabledActionsIn(*action->menu());
        else if (action->objectName() != "quit" && !action->objectName().isEmpty())
            found << action;
    }
    return found;
}

bool takesInput(const QWidget &widget)
{
    const bool isViewport = qobject_cast<QAbstractScrollArea *>(widget.parentWidget()) != nullptr;
    return widget.isEnabled() && !widget.visibleRegion().isEmpty() &&
           (isViewport || widget.focusPolicy() != Qt::NoFocus || widget.inherits("QAbstractButton"));
}

} // namespace

Monkey::Monkey(WindowDriver &app, std::uint32_t seed) : m_app(app), m_random(seed)
{
    for (const QString &name : monkeyTables)
        saveTable(sample(name.toStdString()), m_folder.path(name.toStdString() + ".arff"));
    // Queued, since a timer does not fire again within a dialog that its own slot has opened.
    QObject::connect(
        &m_answerer, &QTimer::timeout, &m_answerer, [this] { answerWhatIsOpen(); }, Qt::QueuedConnection);
    m_answerer.start(2);
}

void Monkey::note(const QString &deed, const QObject *target)
{
    m_trail << deed + ' ' + target->metaObject()->className() + ' ' + target->objectName();
    if (qEnvironmentVariableIsSet("COPPICE_MONKEY_TRAIL"))
        qInfo().noquote() << m_trail.back();
    if (m_trail.size() > 30)
        m_trail.removeFirst();
}

void Monkey::act()
{
    const int die = below(100);
    const auto trigger = [this](const QString &name) {
        auto *action = m_app.find<QAction>(name);
        note("trigger", action);
        action->trigger();
    };
    if (die < 1 || !m_app.window.workspace().isOpen()) {
        note("open in", &m_app.window);
        m_app.window.open("sample:" + oneOf(monkeyTables));
    } else if (die < 5) {
        auto *learners = m_app.find<QComboBox>("learnerChoice");
        if (const int choice = below(learners->count());
            learners->model()->index(choice, 0).flags().testFlag(Qt::ItemIsEnabled))
            learners->setCurrentIndex(choice);
        emit learners->activated(learners->currentIndex());
        trigger(below(3) == 0 ? "stepThrough" : "learn");
    } else if (die < 13) {
        trigger(oneOf(QStringList{"undo", "undo", "redo", "cancel"}));
    } else if (die < 19) {
        QTabWidget *pages = m_app.window.findChild<Workbench *>()->tabs;
        note("turn", pages);
        pages->setCurrentIndex(below(pages->count()));
    } else if (die < 23) {
        editCell();
    } else if (die < 50) {
        triggerAction();
    } else {
        useWidgetIn(m_app.window);
    }
    QCoreApplication::processEvents();
    QCoreApplication::sendPostedEvents(nullptr, QEvent::DeferredDelete);
}

void Monkey::triggerAction()
{
    QAction *action = oneOf(enabledActionsIn(*m_app.window.menuBar()));
    note("trigger", action);
    action->trigger();
}

void Monkey::editCell()
{
    QAbstractItemModel *cells = m_app.find<QTableView>("dataTable")->model();
    if (cells->rowCount() == 0 || cells->columnCount() == 0)
        return;
    note("edit", cells);
    const int row = below(cells->rowCount());
    const QModelIndex cell = cells->index(row, below(cells->columnCount()));
    if (cell.flags().testFlag(Qt::ItemIsEditable))
        cells->setData(cell, oneOf(monkeyTexts));
}

void Monkey::pressKey(QWidget &widget)
{
    constexpr std::array keys{Qt::Key_Up,    Qt::Key_Down,   Qt::Key_Left,   Qt::Key_Right, Qt::Key_Return,
                              Qt::Key_Space, Qt::Key_Delete, Qt::Key_Escape, Qt::Key_End,   Qt::Key_Home,
                              Qt::Key_F2,    Qt::Key_S,      Qt::Key_G,      Qt::Key_1};
    const Qt::Key key = oneOf(keys);
    note("press " + QKeySequence(key).toString() + " in", &widget);
    QTest::keyClick(&widget, key);
}

void Monkey::useWidgetIn(QWidget &window)
{
    QList<QWidget *> widgets = window.findChildren<QWidget *>();
    widgets.removeIf([&](const QWidget *widget) {
        return !widget->isVisible() || widget->window() != &window || !takesInput(*widget);
    });
    if (widgets.isEmpty())
        return;
    const QPointer<QWidget> widget = oneOf(widgets);
    const auto somewhere = [&] { return QPoint{below(widget->width()), below(widget->height())}; };
    const int die = below(10);
    if (widget->focusPolicy() != Qt::NoFocus)
        widget->setFocus();
    if (widget == nullptr || !widget->isVisible() || widget->size().isEmpty())
        return;
    if (auto *field = qobject_cast<QLineEdit *>(widget); field != nullptr && die < 7) {
        const QString text = oneOf(monkeyTexts);
        note("type " + text + " in", field);
        field->selectAll();
        field->insert(text);
    } else if (die < 5) {
        note("click", widget);
        QTest::mouseClick(widget, Qt::LeftButton, {}, somewhere());
    } else if (die < 6) {
        note("double-click", widget);
        QTest::mouseDClick(widget, Qt::LeftButton, {}, somewhere());
    } else if (die < 7) {
        note("drag in", widget);
        QTest::mousePress(widget, Qt::LeftButton, {}, somewhere());
        if (widget)
            QTest::mouseMove(widget, somewhere());
        if (widget)
            QTest::mouseRelease(widget, Qt::LeftButton, {}, somewhere());
    } else {
        pressKey(*widget);
    }
}

void Monkey::answerFileDialog(QFileDialog &dialog)
{
    const QStringList files = QDir(QString::fromStdString(m_folder.path(""))).entryList(QDir::Files);
    const bool saves = dialog.acceptMode() == QFileDialog::AcceptSave;
    const QString name = saves ? QString("saved%1").arg(m_random()) : oneOf(files);
    note("choose " + name + " in", &dialog);
    dialog.findChild<QLineEdit *>("fileNameEdit")
        ->setText(QString::fromStdString(m_folder.path(name.toStdString())));
    static_cast<QDialog &>(dialog).accept();
}

void Monkey::answerWhatIsOpen()
{
    if (QWidget *popup = QApplication::activePopupWidget()) {
        if (below(4) == 0)
            popup->close();
        else
            QTest::keyClick(popup, oneOf(std::array{Qt::Key_Down, Qt::Key_Down, Qt::Key_Up, Qt::Key_Return}));
        return;
    }
    auto *dialog = qobject_cast<QDialog *>(QApplication::activeModalWidget());
    if (!dialog)
        return;
    const int die = below(10);
    const auto *buttons = dialog->findChild<QDialogButtonBox *>();
    if (die == 0) {
        note("reject", dialog);
        dialog->reject();
    } else if (auto *files = qobject_cast<QFileDialog *>(dialog)) {
        answerFileDialog(*files);
    } else if (die < 4 && buttons != nullptr) {
        QAbstractButton *button = oneOf(buttons->buttons());
        note("answer " + button->text() + " in", dialog);
        button->click();
    } else {
        useWidgetIn(*dialog);
    }
}

} // namespace coppice::testing
