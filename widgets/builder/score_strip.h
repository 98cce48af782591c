#pragma once

#include "core/handwork/handwork.h"
#include "widgets/common/notice_bar.h"
#include "widgets/plots/plot.h"

#include <QLabel>
#include <QToolBar>
#include <QWidget>

namespace coppice {

/// Under a tree by hand: its scores, its confusion matrix, the scores after each edit, and its tools.
class ScoreStrip : public QWidget {
    Q_OBJECT

public:
    explicit ScoreStrip(QWidget *parent = nullptr);

    QToolBar *tools() const { return m_tools; }
    NoticeBar *notices() const { return m_notices; }

    /// A trial is a split that has not been made yet.
    void showScore(const Handwork &work, HandScore score, const Scores &tested, std::size_t leaves,
                   const Schema &schema, bool isTrial);

private:
    void plot(const Handwork &work, HandScore score, bool isTrial, double scale);

    QToolBar *m_tools;
    NoticeBar *m_notices;
    QLabel *m_figures;
    QLabel *m_confusion;
    Plot *m_history;
};

} // namespace coppice
