#pragma once

#include "widgets/common/actions.h"

#include <QAction>
#include <QComboBox>
#include <QKeySequence>
#include <QLabel>
#include <QList>
#include <QSlider>
#include <QTimer>
#include <QToolBar>
#include <QWidget>

namespace coppice {

/// The controls of a replay: back and forth, play, a timeline, and the quiz and presentation switches.
class StepBar : public QToolBar {
    Q_OBJECT

public:
    enum class Move : std::uint8_t { First, Back, Next, EndOfPart, EndOfPhase, Last };

    explicit StepBar(QWidget *parent = nullptr);

    /// For a menu, and for whatever widget is to take their keys.
    const QList<QAction *> &stepActions() const { return m_actions; }
    void showMoment(std::size_t moment, std::size_t count);
    void stopPlaying() { m_play->setChecked(false); }

    QAction *const quizAction;
    QAction *const presentAction;

signals:
    void moved(coppice::StepBar::Move move);
    void scrubbed(std::size_t moment);
    void ticked();

private:
    void addMove(const ActionText &text, const QList<QKeySequence> &moreKeys, Move move);
    void play();

    QList<QAction *> m_actions;
    QAction *m_play;
    QSlider *m_timeline;
    QLabel *m_count;
    QComboBox *m_speed;
    QTimer m_timer;
};

} // namespace coppice
