#pragma once

#include "core/classroom/pseudocode.h"
#include "widgets/classroom/step_frame.h"
#include "widgets/inspector/ranked_splits_panel.h"

#include <QLabel>
#include <QScrollArea>
#include <QWidget>

#include <memory>
#include <optional>

namespace coppice {

/// Beside the model: a step's arithmetic, or the choices of its question, and the pseudocode.
class StepSide : public QWidget {
    Q_OBJECT

public:
    explicit StepSide(QWidget *parent = nullptr);

    void setReplay(const Replay &replay);
    void showFrame(const std::shared_ptr<const StepFrame> &frame, const Replay &replay);

    /// Far from the screen, there is room only for the line of the pseudocode that is lit.
    void setBrief(bool isBrief) { m_isBrief = isBrief; }
    std::optional<Measure> measure() const { return m_splits->measure(); }

signals:
    void measureChanged();
    void answered(std::size_t choice);

private:
    void offerChoices(const StepFrame &frame);

    QWidget *m_choices;
    QLabel *m_working;
    RankedSplitsPanel *m_splits;
    QScrollArea *m_scroller;
    QLabel *m_code;
    std::vector<CodeLine> m_pseudocode;
    bool m_isBrief = false;
};

} // namespace coppice
