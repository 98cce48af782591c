#include "widgets/classroom/classroom_page.h"

#include "widgets/common/labels.h"
#include "widgets/common/layouts.h"

#include <QKeySequence>
#include <QShortcut>
#include <QToolButton>
#include <QVBoxLayout>

namespace coppice {

ClassroomPage::ClassroomPage(QWidget *parent)
    : QStackedWidget(parent),
      m_hint(makeHint({})),
      m_starts(new QHBoxLayout),
      m_playerHolder(new QWidget),
      m_player(new StepPlayer),
      m_screen(named(new QWidget(this, Qt::Window), "presentation", tr("Presentation")))
{
    setObjectName("classroomPage");
    m_hint->setObjectName("classroomHint");
    auto *empty = new QWidget;
    auto *middle = new QVBoxLayout(empty);
    middle->addStretch();
    middle->addWidget(m_hint);
    middle->addLayout(m_starts);
    middle->addStretch();
    stackTightly(m_playerHolder, {m_player}, m_player);
    addWidget(empty);
    addWidget(m_playerHolder);
    setFocusProxy(m_player);

    stackTightly(m_screen, {}, nullptr);
    m_screen->installEventFilter(this);
    new QShortcut(QKeySequence::Cancel, m_screen, m_screen, &QWidget::close);
    connect(m_player->bar()->presentAction, &QAction::toggled, this, &ClassroomPage::present);
    connect(this, &QStackedWidget::currentChanged, this, &ClassroomPage::enableActions);
    enableActions();
}

OverfittingPage *ClassroomPage::curve()
{
    if (!m_curve) {
        m_curve = new OverfittingPage;
        addWidget(m_curve);
    }
    return m_curve;
}

void ClassroomPage::offerStarts(const QList<QAction *> &actions)
{
    m_starts->addStretch();
    for (QAction *action : actions) {
        auto *button = new QToolButton;
        button->setDefaultAction(action);
        button->setToolButtonStyle(Qt::ToolButtonTextOnly);
        m_starts->addWidget(button);
    }
    m_starts->addStretch();
}

void ClassroomPage::enableActions()
{
    if (!showsPlayer())
        m_player->bar()->presentAction->setChecked(false);
    for (QAction *action : stepActions())
        action->setEnabled(showsPlayer());
}

void ClassroomPage::showHint(const QString &hint)
{
    m_hint->setText(hint);
    m_player->setReplay({}, 0);
    setCurrentIndex(0);
}

void ClassroomPage::showPlayer()
{
    setCurrentWidget(m_playerHolder);
    m_player->setFocus();
}

void ClassroomPage::showCurve()
{
    setCurrentWidget(curve());
    m_curve->setFocus();
}

void ClassroomPage::present(bool isOn)
{
    (isOn ? m_screen : m_playerHolder)->layout()->addWidget(m_player);
    m_player->show(); // At once, or it could not take the focus.
    m_player->setMagnified(isOn);
    if (isOn)
        m_screen->showFullScreen();
    else
        m_screen->hide();
    m_player->activateWindow();
    m_player->setFocus();
}

bool ClassroomPage::eventFilter(QObject * /*watched*/, QEvent *event)
{
    if (event->type() == QEvent::Close)
        m_player->bar()->presentAction->setChecked(false);
    return false;
}

} // namespace coppice
