#include "widgets/models/member_bar.h"

#include "widgets/common/actions.h"
#include "widgets/common/labels.h"

#include <QHBoxLayout>
#include <QSignalBlocker>
#include <QSizePolicy>
#include <QSpinBox>
#include <QToolButton>

namespace coppice {

MemberBar::MemberBar(QWidget *parent)
    : QWidget(parent),
      previousAction(makeAction(this, {"previousMember", tr("&Previous Member"), tr("Ctrl+["), "back"},
                                [this] { m_number->setValue(m_number->value() - 1); })),
      nextAction(makeAction(this, {"nextMember", tr("&Next Member"), tr("Ctrl+]"), "play"},
                            [this] { m_number->setValue(m_number->value() + 1); })),
      m_number(named(new QSpinBox, "memberNumber", tr("Member"))),
      m_role(makeLabel(TextRole::Muted, {}, "memberRole"))
{
    setObjectName("memberBar");
    m_number->setButtonSymbols(QSpinBox::NoButtons);
    m_number->setAlignment(Qt::AlignCenter);
    m_number->setKeyboardTracking(false);
    m_number->setPrefix(tr("Member") + " ");
    m_role->setWordWrap(false);
    const auto buttonOf = [](QAction *action) {
        auto *button = new QToolButton;
        button->setDefaultAction(action);
        button->setAutoRaise(true);
        return button;
    };
    auto *layout = new QHBoxLayout(this);
    layout->setContentsMargins(10, 2, 6, 2);
    layout->setSpacing(2);
    layout->addWidget(buttonOf(previousAction));
    layout->addWidget(m_number);
    layout->addWidget(buttonOf(nextAction));
    layout->addSpacing(6);
    layout->addWidget(m_role, 1);
    m_role->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Preferred);
    connect(m_number, &QSpinBox::valueChanged, this,
            [this](int number) { emit memberChosen(static_cast<std::size_t>(number - 1)); });
    showMember(0, 1, {});
}

void MemberBar::showMember(std::size_t member, std::size_t count, const QString &role)
{
    const QSignalBlocker quiet(m_number);
    m_number->setRange(1, static_cast<int>(count));
    m_number->setValue(static_cast<int>(member) + 1);
    m_number->setSuffix(" " + tr("of %1").arg(count));
    m_role->setText(role);
    m_role->setToolTip(plainTip(role));
    previousAction->setEnabled(member > 0);
    nextAction->setEnabled(member + 1 < count);
    for (QWidget *child : findChildren<QWidget *>(Qt::FindDirectChildrenOnly))
        child->setVisible(count > 1 || child == m_role);
}

} // namespace coppice
