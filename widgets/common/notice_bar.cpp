#include "widgets/common/notice_bar.h"

#include "widgets/common/labels.h"
#include "widgets/common/layouts.h"
#include "widgets/common/theme.h"

#include <QBoxLayout>
#include <QKeyEvent>
#include <QPainter>
#include <QPushButton>
#include <QToolButton>

namespace coppice {

NoticeBar::NoticeBar(Tone tone, QWidget *parent)
    : QFrame(parent),
      m_tone(tone),
      m_rows(new QVBoxLayout),
      m_more(named(new QToolButton, "moreNotices", tr("Show all the notes")))
{
    QToolButton *close = makeIconButton("closeNotice", tr("Dismiss"), "close");
    m_more->setAutoRaise(true);
    m_more->setCheckable(true);
    m_rows->setSpacing(3);

    auto *layout = new QHBoxLayout(this);
    layout->setContentsMargins(12, 4, 6, 5);
    layout->addLayout(m_rows, 1);
    layout->addWidget(m_more, 0, Qt::AlignTop);
    layout->addWidget(close, 0, Qt::AlignTop);
    connect(close, &QToolButton::clicked, this, [this] { setNotices({}); });
    connect(m_more, &QToolButton::toggled, this, &NoticeBar::rebuild);
    hide();
}

void NoticeBar::setNotices(std::vector<Notice> notices)
{
    if (notices.empty() && m_notices.empty())
        return;
    if (m_focusBefore && isAncestorOf(window()->focusWidget()))
        m_focusBefore->setFocus();
    m_notices = std::move(notices);
    m_more->setChecked(false);
    rebuild();
    setVisible(!m_notices.empty());
}

void NoticeBar::focusChoice()
{
    m_focusBefore = window()->focusWidget();
    if (auto *button =
            m_rows->isEmpty() ? nullptr : m_rows->itemAt(0)->widget()->findChild<QPushButton *>()) {
        button->setAutoDefault(true);
        button->setFocus();
    }
}

void NoticeBar::keyPressEvent(QKeyEvent *event)
{
    if (event->matches(QKeySequence::Cancel))
        setNotices({});
    else
        QFrame::keyPressEvent(event);
}

void NoticeBar::addStandingAction(QAction *action)
{
    auto *button = new QToolButton;
    button->setDefaultAction(action);
    button->setAutoRaise(true);
    auto *row = qobject_cast<QHBoxLayout *>(layout());
    row->insertWidget(row->count() - 1, button, 0, Qt::AlignTop);
}

void NoticeBar::rebuild()
{
    constexpr std::size_t mostShown = 10;
    clearLayout(m_rows);
    const std::size_t shown = std::min(m_notices.size(), m_more->isChecked() ? mostShown : 1);
    for (const Notice &notice : std::span(m_notices).first(shown))
        m_rows->addWidget(makeRow(notice));
    if (m_more->isChecked() && shown < m_notices.size())
        m_rows->addWidget(makeLabel(TextRole::Muted, tr("And %1 more.").arg(m_notices.size() - shown)));
    m_more->setVisible(m_notices.size() > 1);
    m_more->setText(m_more->isChecked() ? tr("Fewer") : tr("%1 more").arg(m_notices.size() - 1));
    setAccessibleDescription(m_notices.empty() ? QString() : m_notices.front().text);
}

QWidget *NoticeBar::makeRow(const Notice &notice)
{
    auto *row = new QWidget;
    auto *layout = new QHBoxLayout(row);
    layout->setContentsMargins({});
    QLabel *text = makeLabel(TextRole::Plain, notice.text);
    text->setTextInteractionFlags(Qt::TextSelectableByMouse);
    layout->addWidget(text, 1);
    for (const Notice::Choice &choice : notice.choices) {
        auto *button =
            new QPushButton(plainCaption(fontMetrics().elidedText(choice.text, Qt::ElideMiddle, 240)));
        button->setAutoDefault(false);
        connect(named(button, "noticeChoice", choice.text), &QPushButton::clicked, this, choice.act);
        layout->addWidget(button);
    }
    return row;
}

void NoticeBar::paintEvent(QPaintEvent * /*event*/)
{
    const QColor accent =
        m_tone == Tone::Error ? QColor(0xD0, 0x45, 0x3A) : palette().color(QPalette::Highlight);
    QPainter painter(this);
    painter.fillRect(rect(),
                     mixed(palette().color(QPalette::Base), accent, m_tone == Tone::Error ? 0.14 : 0.07));
    painter.fillRect(0, 0, 3, height(), accent);
    painter.fillRect(0, height() - 1, width(), 1, palette().mid());
}

} // namespace coppice
