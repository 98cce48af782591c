#pragma once

#include "widgets/classroom/step_bar.h"
#include "widgets/classroom/step_side.h"
#include "widgets/classroom/step_stage.h"

#include <QEvent>
#include <QFont>
#include <QLabel>
#include <QScrollArea>
#include <QSplitter>
#include <QString>
#include <QWidget>

#include <map>
#include <memory>
#include <optional>

namespace coppice {

/// Goes through a replay. It keeps the place, and asks for each frame, which is a worker's to make.
class StepPlayer : public QWidget {
    Q_OBJECT

public:
    explicit StepPlayer(QWidget *parent = nullptr);

    /// A moment past the last is the last.
    void setReplay(std::shared_ptr<const Replay> replay, std::size_t moment);
    void showFrame(std::shared_ptr<const StepFrame> frame);

    const std::shared_ptr<const Replay> &replay() const { return m_replay; }
    const std::shared_ptr<const StepFrame> &frame() const { return m_frame; }
    std::size_t moment() const { return m_moment; }
    NarrationOptions options() const;
    StepBar *bar() const { return m_bar; }

    /// Larger type, for the back of a room.
    void setMagnified(bool isMagnified);

signals:
    void frameNeeded();

    /// Next was pressed at the end, or Back at the start.
    void ranOut(bool forwards);

protected:
    void changeEvent(QEvent *event) override;

private:
    void move(StepBar::Move where);
    void goTo(std::size_t moment);
    void goToNode(NodeIndex node);
    void reveal(std::optional<std::size_t> choice);
    void fitText();

    std::shared_ptr<const Replay> m_replay;
    std::shared_ptr<const StepFrame> m_frame;
    std::size_t m_moment = 0;
    bool m_isRevealed = false;
    QString m_verdict;
    std::map<QWidget *, QFont> m_usualFonts; ///< Empty unless the type is magnified.

    QLabel *m_title;
    QLabel *m_text;
    QScrollArea *m_textScroller;
    StepStage *m_stage;
    StepSide *m_side;
    QSplitter *m_middle;
    StepBar *m_bar;
};

} // namespace coppice
