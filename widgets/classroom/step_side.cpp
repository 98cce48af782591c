#include "widgets/classroom/step_side.h"

#include "widgets/classroom/step_html.h"
#include "widgets/common/labels.h"
#include "widgets/common/layouts.h"
#include "widgets/inspector/working_html.h"

#include <QPalette>
#include <QPushButton>
#include <QSizePolicy>
#include <QString>
#include <QVBoxLayout>

namespace coppice {

StepSide::StepSide(QWidget *parent)
    : QWidget(parent),
      m_choices(new QWidget),
      m_working(makeLabel(TextRole::Plain, {}, "stepWorking")),
      m_splits(named(new RankedSplitsPanel(5), "stepSplits", tr("The candidates"))),
      m_scroller(makeSide({m_choices, m_working, m_splits})),
      m_code(makeLabel(TextRole::Plain, {}, "pseudocode"))
{
    (new QVBoxLayout(m_choices))->setContentsMargins(0, 6, 0, 0);
    m_scroller->widget()->layout()->setContentsMargins(10, 6, 10, 6);
    for (QLabel *label : {m_working, m_code})
        label->setTextFormat(Qt::RichText);
    m_code->setContentsMargins(8, 6, 8, 6);
    m_code->setAutoFillBackground(true);
    m_code->setBackgroundRole(QPalette::Base);
    stackTightly(this, {m_scroller, m_code}, m_scroller);
    connect(m_splits, &RankedSplitsPanel::measureChanged, this, &StepSide::measureChanged);
}

void StepSide::setReplay(const Replay &replay)
{
    m_pseudocode = pseudocodeOf(replay);
    m_splits->offerMeasures(replay.data().schema(),
                            tr("As %1 ranks them").arg(toQt(replay.recording().spec.learner().name())));
}

void StepSide::showFrame(const std::shared_ptr<const StepFrame> &frame, const Replay &replay)
{
    const Narration &told = frame->told;
    offerChoices(*frame);
    m_working->setText(tableHtml(told.table, palette()) + workingHtml(told.working, palette()));
    m_working->setVisible(!told.table.lines.empty() || !told.working.empty());
    m_splits->setVisible(told.ranking.has_value());
    if (told.ranking)
        m_splits->setRanking({frame, &*told.ranking}, replay.data().schema());
    m_scroller->verticalScrollBar()->setValue(0);

    const Cue cue = replay.cueAt(frame->moment);
    std::vector<CodeLine> code = m_pseudocode;
    std::erase_if(code, [&](const CodeLine &line) { return m_isBrief && line.cue != cue; });
    m_code->setText(codeHtml(code, cue, palette()));
}

void StepSide::offerChoices(const StepFrame &frame)
{
    clearLayout(m_choices->layout());
    m_choices->setVisible(frame.isAsking);
    if (!frame.isAsking || !frame.told.question)
        return;
    for (std::size_t choice = 0; const std::string &text : frame.told.question->choices) {
        auto *button =
            named(new QPushButton(QString("%1   %2").arg(choice + 1).arg(plainCaption(oneLine(text)))),
                  QString("choice%1").arg(choice + 1), oneLine(text));
        button->setFont(m_choices->font());
        button->setStyleSheet("text-align: left; padding: 8px 12px;");
        button->setFocusPolicy(Qt::NoFocus);
        button->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Fixed);
        button->setShortcut(QString::number(choice + 1));
        connect(button, &QPushButton::clicked, this, [this, choice] { emit answered(choice); });
        m_choices->layout()->addWidget(button);
        ++choice;
    }
}

} // namespace coppice
