#include "widgets/builder/score_strip.h"

#include "core/edits/row_tests.h"
#include "core/export/scores_text.h"
#include "core/model/wording.h"
#include "core/support/text.h"
#include "widgets/classroom/step_html.h"
#include "widgets/common/labels.h"
#include "widgets/common/layouts.h"
#include "widgets/common/theme.h"

#include <QColor>
#include <QHBoxLayout>
#include <QPen>

#include <algorithm>

namespace coppice {

ScoreStrip::ScoreStrip(QWidget *parent)
    : QWidget(parent),
      m_tools(new QToolBar),
      m_notices(named(new NoticeBar(NoticeBar::Tone::Quiet), "builderNotices", tr("About this tree"))),
      m_figures(makeLabel(TextRole::Plain, {}, "handScores")),
      m_confusion(makeLabel(TextRole::Plain, {}, "handConfusion")),
      m_history(named(new Plot, "scoreHistory", tr("The scores after each edit")))
{
    m_tools->setToolButtonStyle(Qt::ToolButtonTextOnly);
    for (QLabel *label : {m_figures, m_confusion}) {
        label->setTextFormat(Qt::RichText);
        label->setAlignment(Qt::AlignTop);
    }
    m_history->xAxis->setTicks(false);
    m_history->xAxis->setTickLabels(false);
    m_history->xAxis->grid()->setVisible(false);
    m_history->xAxis->setLabel(tr("After each edit"));
    m_history->xAxis->setLabelFont(m_history->xAxis->tickLabelFont());
    m_history->xAxis->setLabelPadding(0);
    m_history->yAxis->ticker()->setTickCount(2);
    m_history->axisRect()->setMinimumMargins({2, 8, 8, 6});
    m_history->setToolTip(tr("After each edit: on the training rows (dashed), on the held-out rows, and the "
                             "score to beat (grey)"));
    for (const QPen &pen : {QPen(QColor(Qt::gray), 1), QPen(QColor(Qt::gray), 1.6, Qt::DashLine),
                            QPen(palette().color(QPalette::Highlight), 2)})
        m_history->addGraph()->setPen(pen);
    for (const int graph : {1, 2})
        m_history->graph(graph)->setScatterStyle(QCPScatterStyle(QCPScatterStyle::ssDisc, 4));
    auto *scores = new QWidget;
    scores->setFixedHeight(5 * (fontMetrics().height() + 4) + 8);
    auto *row = new QHBoxLayout(scores);
    row->setContentsMargins(8, 0, 8, 6);
    row->setSpacing(14);
    row->addWidget(m_figures, 5);
    row->addWidget(m_confusion, 8);
    row->addWidget(m_history, 6);
    stackTightly(this, {m_notices, m_tools, scores}, nullptr);
}

void ScoreStrip::showScore(const Handwork &work, HandScore score, const Scores &tested, std::size_t leaves,
                           const Schema &schema, bool isTrial)
{
    constexpr std::size_t mostClassesShown = 4;
    const bool isShare = schema.hasNominalClass();
    const auto textOf = [isShare](double figure) {
        return isShare ? percentText(figure) : exactText(roundToDigits(figure, 4));
    };
    const auto text = [](const char *source) { return tr(source).toStdString(); };
    const bool hasCheck = !isMissing(score.check);
    StepTable figures{
        {{text(isTrial ? QT_TR_NOOP("If split so") : QT_TR_NOOP("As it stands")) + ", " +
              counted(leaves, "leaf", "leaves"),
          isShare ? "" : "RMSE"},
         {text(hasCheck ? QT_TR_NOOP("Training") : QT_TR_NOOP("Training score")), textOf(score.training)}},
        hasCheck ? 2 : 1};
    if (hasCheck)
        figures.lines.push_back({text(QT_TR_NOOP("Held out")), textOf(score.check)});
    figures.lines.push_back(
        {tr("%1's score").arg(toQt(work.rivalName)).toStdString(), textOf(work.rivalScore)});
    const bool showsSealed = work.showsSealed && !isTrial;
    if (showsSealed)
        figures.lines.push_back({tr("Sealed, opened %1×").arg(work.timesOpened->load()).toStdString(),
                                 textOf(headlineOf(tested))});
    // The marked line is the one that the matrix belongs to.
    if (showsSealed)
        figures.marked = figures.lines.size() - 1;
    m_figures->setText(tableHtml(figures, palette()));

    StepTable confusion{{{text(QT_TR_NOOP("actual ↓ predicted →"))}}};
    for (LabelIndex actual = 0; actual < tested.classCount() && tested.classCount() <= mostClassesShown;
         ++actual) {
        const std::string name =
            fontMetrics()
                .elidedText(oneLine(schema.classAttribute().label(actual)), Qt::ElideLeft,
                            210 / static_cast<int>(tested.classCount() + 1) + 14)
                .toStdString();
        confusion.lines.front().push_back(name);
        confusion.lines.push_back({name});
        for (LabelIndex predicted = 0; predicted < tested.classCount(); ++predicted)
            confusion.lines.back().push_back(weightText(tested.confusion(actual, predicted)));
    }
    m_confusion->setVisible(isShare);
    m_confusion->setText(
        confusion.lines.size() > 1
            ? tableHtml(confusion, palette())
            : tr("The Results page has the confusion matrix of all %1 classes.").arg(tested.classCount()));
    plot(work, score, isTrial, isShare ? 100 : 1);
}

void ScoreStrip::plot(const Handwork &work, HandScore score, bool isTrial, double scale)
{
    std::vector<HandScore> history = work.history;
    if (isTrial)
        history.push_back(score);
    const double end = std::max(static_cast<double>(history.size()) - 1, 4.0);
    m_history->graph(0)->setData({-1, end + 1}, {scale * work.rivalScore, scale * work.rivalScore}, true);
    m_history->graph(1)->data()->clear();
    m_history->graph(2)->data()->clear();
    for (double edit = 0; const HandScore &each : history) {
        m_history->graph(1)->addData(edit, scale * each.training);
        m_history->graph(2)->addData(edit++, scale * each.check);
    }
    m_history->xAxis->setRange(-0.02 * end, 1.02 * end);
    m_history->yAxis->rescale();
    m_history->yAxis->scaleRange(1.2);
    m_history->replot(QCustomPlot::rpQueuedReplot);
}

} // namespace coppice
