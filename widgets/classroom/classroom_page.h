#pragma once

#include "widgets/classroom/overfitting_page.h"
#include "widgets/classroom/step_player.h"

#include <QAction>
#include <QEvent>
#include <QHBoxLayout>
#include <QLabel>
#include <QList>
#include <QObject>
#include <QStackedWidget>
#include <QString>
#include <QWidget>

namespace coppice {

/// The Steps page: a replay, the overfitting curve, or how to get either. A replay can take the whole screen.
class ClassroomPage : public QStackedWidget {
    Q_OBJECT

public:
    explicit ClassroomPage(QWidget *parent = nullptr);

    StepPlayer *player() const { return m_player; }
    OverfittingPage *curve();
    QList<QAction *> stepActions() const { return m_player->bar()->stepActions(); }
    void offerStarts(const QList<QAction *> &actions);

    void showHint(const QString &hint);
    void showPlayer();
    void showCurve();
    bool showsPlayer() const { return currentWidget() == m_playerHolder; }

protected:
    bool eventFilter(QObject *watched, QEvent *event) override;

private:
    void present(bool isOn);
    void enableActions();

    QLabel *m_hint;
    QHBoxLayout *m_starts;
    QWidget *m_playerHolder;
    StepPlayer *m_player;
    OverfittingPage *m_curve = nullptr; ///< Made on first use.
    QWidget *m_screen;
};

} // namespace coppice
