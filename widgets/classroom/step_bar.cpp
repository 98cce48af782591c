#include "widgets/classroom/step_bar.h"

#include "widgets/common/labels.h"

#include <QSignalBlocker>
#include <QToolButton>

namespace coppice {

StepBar::StepBar(QWidget *parent)
    : QToolBar(parent),
      quizAction(makeAction(this, {"quiz", tr("&Quiz"), Qt::Key_Q}, [] {})),
      presentAction(makeAction(this, {"present", tr("P&resent"), Qt::Key_F11, "present"}, [] {})),
      m_play(makeAction(this, {"play", tr("&Play"), Qt::Key_P, "play"}, [] {})),
      m_timeline(named(new QSlider(Qt::Horizontal), "timeline", tr("The steps"))),
      m_count(makeLabel(TextRole::Muted, {}, "stepCount")),
      m_speed(named(new QComboBox, "playSpeed", tr("Time for each step")))
{
    // A presenter's clicker sends Page Up and Page Down, and Shift+F5 or Escape from its third button.
    addMove({"firstStep", tr("To &the Start"), Qt::Key_Home, "first"}, {}, Move::First);
    addMove({"previousStep", tr("&Back"), Qt::Key_Left, "back"}, {Qt::Key_PageUp, Qt::Key_Backspace},
            Move::Back);
    addAction(m_play);
    m_actions << m_play;
    addMove({"nextStep", tr("&Next"), Qt::Key_Right, "more"}, {Qt::Key_PageDown}, Move::Next);
    addMove({"endOfPart", tr("To the End of This S&ubtree or Rule"), tr("Shift+Right"), "skip"}, {},
            Move::EndOfPart);
    addMove({"endOfPhase", tr("To the End of This P&hase"), tr("Ctrl+Right"), "last"}, {}, Move::EndOfPhase);
    addMove({"lastStep", tr("To the &End"), Qt::Key_End}, {}, Move::Last);
    removeAction(m_actions.last());
    presentAction->setShortcuts({Qt::Key_F11, tr("Shift+F5")});
    quizAction->setToolTip(tr("Ask before showing each answer (Q)"));

    for (const int milliseconds : {8000, 4000, 2000, 1000, 300, 80})
        m_speed->addItem(tr("%1 s").arg(milliseconds / 1000.0), milliseconds);
    m_speed->setCurrentIndex(2);
    m_speed->setToolTip(m_speed->accessibleName());
    m_speed->setFocusPolicy(Qt::TabFocus);
    m_timeline->setFocusPolicy(Qt::NoFocus);
    m_count->setWordWrap(false);
    m_count->setMinimumWidth(0);
    addWidget(m_timeline);
    addWidget(m_count);
    addWidget(m_speed);
    addActions({quizAction, presentAction});
    qobject_cast<QToolButton *>(widgetForAction(presentAction))
        ->setToolButtonStyle(Qt::ToolButtonTextBesideIcon);
    m_actions << quizAction << presentAction;
    for (QAction *action : {m_play, quizAction, presentAction})
        action->setCheckable(true);
    for (QAction *action : m_actions)
        action->setShortcutContext(Qt::WidgetWithChildrenShortcut);
    setIconSize({18, 18});

    connect(m_timeline, &QSlider::valueChanged, this,
            [this](int moment) { emit scrubbed(static_cast<std::size_t>(moment)); });
    connect(m_play, &QAction::toggled, this, &StepBar::play);
    connect(m_speed, &QComboBox::currentIndexChanged, this, &StepBar::play);
    connect(&m_timer, &QTimer::timeout, this, &StepBar::ticked);
}

void StepBar::addMove(const ActionText &text, const QList<QKeySequence> &moreKeys, Move move)
{
    QAction *action = makeAction(this, text, [this, move] { emit moved(move); });
    action->setShortcuts(action->shortcuts() + moreKeys);
    addAction(action);
    m_actions << action;
}

void StepBar::play()
{
    m_play->setIcon(themedIcon(m_play->isChecked() ? "pause" : "play"));
    if (m_play->isChecked())
        m_timer.start(m_speed->currentData().toInt());
    else
        m_timer.stop();
}

void StepBar::showMoment(std::size_t moment, std::size_t count)
{
    const QSignalBlocker quiet(m_timeline);
    m_timeline->setMaximum(static_cast<int>(count) - 1);
    m_timeline->setValue(static_cast<int>(moment));
    const auto textFor = [count](std::size_t number) { return tr("%1 of %2").arg(number).arg(count); };
    m_count->setText(textFor(moment + 1));
    m_count->setFixedWidth(m_count->fontMetrics().horizontalAdvance(textFor(count)) + 10);
}

} // namespace coppice
