#include "widgets/classroom/step_player.h"

#include "widgets/common/labels.h"
#include "widgets/common/layouts.h"

#include <QAction>

#include <algorithm>
#include <array>
#include <utility>

namespace coppice {

StepPlayer::StepPlayer(QWidget *parent)
    : QWidget(parent),
      m_title(makeLabel(TextRole::Title, {}, "stepTitle")),
      m_text(makeLabel(TextRole::Plain, {}, "stepText")),
      m_textScroller(makeScroller(m_text)),
      m_stage(new StepStage),
      m_side(new StepSide),
      m_middle(new QSplitter),
      m_bar(new StepBar)
{
    named(this, "stepPlayer", tr("The learner's steps"));
    m_title->setContentsMargins(12, 7, 12, 1);
    m_title->setWordWrap(false);
    m_text->setContentsMargins(12, 0, 12, 0);
    m_text->setAlignment(Qt::AlignTop);
    m_text->setFont(scaledFont(font(), 1.1));
    m_middle->addWidget(m_stage);
    m_middle->addWidget(m_side);
    m_middle->setChildrenCollapsible(false);
    m_middle->setSizes({6600, 3400});
    stackTightly(this, {m_title, m_textScroller, m_middle, m_bar}, m_middle);
    setFocusPolicy(Qt::StrongFocus);
    setAutoFillBackground(true);
    addActions(m_bar->stepActions());
    fitText();

    connect(m_bar, &StepBar::moved, this, &StepPlayer::move);
    connect(m_bar, &StepBar::scrubbed, this, &StepPlayer::goTo);
    connect(m_bar, &StepBar::ticked, this, [this] {
        if (!m_replay || !isVisible() || m_moment + 1 == m_replay->size())
            m_bar->stopPlaying();
        else if (m_frame && m_frame->moment == m_moment)
            move(StepBar::Move::Next);
    });
    connect(m_bar->quizAction, &QAction::toggled, this, [this] { goTo(m_moment); });
    connect(m_side, &StepSide::measureChanged, this, &StepPlayer::frameNeeded);
    connect(m_side, &StepSide::answered, this, &StepPlayer::reveal);
    connect(m_stage->canvas(), &TreeCanvas::nodeSelected, this, &StepPlayer::goToNode, Qt::QueuedConnection);
}

void StepPlayer::fitText()
{
    // A fixed height, or the tree would move with the length of the text.
    m_textScroller->setFixedHeight(m_text->fontMetrics().lineSpacing() * (m_usualFonts.empty() ? 3 : 4) + 8);
}

void StepPlayer::setReplay(std::shared_ptr<const Replay> replay, std::size_t moment)
{
    m_replay = std::move(replay);
    m_frame.reset();
    if (!m_replay)
        return;
    m_stage->setReplay(*m_replay);
    m_side->setReplay(*m_replay);
    goTo(moment);
}

NarrationOptions StepPlayer::options() const
{
    return {m_side->measure(), m_bar->quizAction->isChecked() && !m_isRevealed};
}

void StepPlayer::goTo(std::size_t moment)
{
    if (!m_replay)
        return;
    m_moment = std::min(moment, m_replay->size() - 1);
    m_isRevealed = false;
    m_verdict.clear();
    m_bar->showMoment(m_moment, m_replay->size());
    emit frameNeeded();
}

void StepPlayer::goToNode(NodeIndex node)
{
    for (std::size_t moment = 0; m_replay && m_replay->stepAt(m_moment) && moment < m_replay->size();
         ++moment) {
        if (m_replay->nodeAt(moment) == static_cast<NodeId>(node)) {
            goTo(moment);
            return;
        }
    }
}

void StepPlayer::move(StepBar::Move where)
{
    using enum StepBar::Move;
    if (!m_replay)
        return;
    if (where == Next && m_frame && m_frame->isAsking && m_frame->moment == m_moment && !m_isRevealed)
        reveal({});
    else if (where == Next ? m_moment + 1 == m_replay->size() : where == Back && m_moment == 0)
        emit ranOut(where == Next);
    else
        goTo(std::array<std::size_t, 6>{0, m_moment - 1, m_moment + 1, m_replay->endOfPart(m_moment),
                                        m_replay->endOfPhase(m_moment), m_replay->size()}
                 .at(static_cast<std::size_t>(where)));
}

void StepPlayer::reveal(std::optional<std::size_t> choice)
{
    m_isRevealed = true;
    if (const std::optional<Question> question = m_frame ? m_frame->told.question : std::nullopt;
        choice && question)
        m_verdict =
            *choice == question->answer
                ? tr("Right! ")
                : tr("Not quite. The answer is: %1. ").arg(oneLine(question->choices[question->answer]));
    emit frameNeeded();
}

void StepPlayer::showFrame(std::shared_ptr<const StepFrame> frame)
{
    m_frame = std::move(frame);
    m_title->setText(oneLine(m_frame->told.title));
    m_text->setText(m_verdict + toQt(m_frame->told.text));
    m_stage->showFrame(m_frame, *m_replay);
    m_side->showFrame(m_frame, *m_replay);
}

void StepPlayer::setMagnified(bool isMagnified)
{
    constexpr double magnification = 1.45;
    // A style sheet keeps a font from passing down to the children, so each gets its own.
    std::map<QWidget *, QFont> usual = std::exchange(m_usualFonts, {});
    for (QWidget *widget : findChildren<QWidget *>())
        usual.try_emplace(widget, widget->font());
    for (QWidget *widget : findChildren<QWidget *>())
        widget->setFont(
            scaledFont(usual.at(widget), isMagnified ? magnification : 1, usual.at(widget).weight()));
    if (isMagnified)
        m_usualFonts = std::move(usual);
    fitText();
    m_stage->setMagnification(isMagnified ? magnification : 1);
    m_side->setBrief(isMagnified);
    m_middle->setSizes({isMagnified ? 5600 : 6600, isMagnified ? 4400 : 3400});
    if (m_replay)
        m_bar->showMoment(m_moment, m_replay->size());
    if (m_frame)
        showFrame(m_frame);
}

void StepPlayer::changeEvent(QEvent *event)
{
    if (event->type() == QEvent::PaletteChange && m_frame)
        emit frameNeeded();
    QWidget::changeEvent(event);
}

} // namespace coppice
