#include "widgets/data/find_bar.h"

#include "widgets/common/labels.h"
#include "widgets/common/layouts.h"

#include <QCheckBox>
#include <QKeyEvent>
#include <QLineEdit>
#include <QPushButton>
#include <QToolButton>

namespace coppice {

FindBar::FindBar(QWidget *parent)
    : QWidget(parent),
      m_text(named(new QLineEdit, "findText", tr("Find"))),
      m_replacement(named(new QLineEdit, "replacementText", tr("Replace with"))),
      m_matchesCase(named(new QCheckBox(tr("Match case")), "findMatchesCase", tr("Match case"))),
      m_wholeCell(named(new QCheckBox(tr("Whole cell")), "findWholeCell", tr("Whole cell"))),
      m_thisColumn(named(new QCheckBox(tr("This column only")), "findThisColumn", tr("This column only"))),
      m_outcome(makeLabel(TextRole::Muted, {}, "findOutcome"))
{
    setObjectName("findBar");
    m_text->setPlaceholderText(m_text->accessibleName());
    m_replacement->setPlaceholderText(m_replacement->accessibleName());
    m_wholeCell->setToolTip(tr("With this on, ? finds the missing cells."));
    m_outcome->setAlignment(Qt::AlignRight | Qt::AlignVCenter);
    const auto makeButton = [this](const char *name, const QString &text, void (FindBar::*signal)()) {
        auto *button = named(new QPushButton(text), name, text);
        connect(button, &QPushButton::clicked, this, signal);
        return button;
    };
    QToolButton *closer = makeIconButton("closeFind", tr("Close"), "close");

    auto *fields = new QHBoxLayout;
    fields->addWidget(m_text, 1);
    fields->addWidget(makeButton("findNext", tr("Next"), &FindBar::nextRequested));
    fields->addWidget(m_replacement, 1);
    fields->addWidget(makeButton("replaceOne", tr("Replace"), &FindBar::replaceRequested));
    fields->addWidget(makeButton("replaceAll", tr("Replace All"), &FindBar::replaceAllRequested));
    fields->addWidget(closer);
    auto *switches = new QHBoxLayout;
    for (QCheckBox *box : {m_matchesCase, m_wholeCell, m_thisColumn})
        switches->addWidget(box);
    switches->addWidget(m_outcome, 1);
    auto *layout = new QVBoxLayout(this);
    layout->setContentsMargins(8, 2, 6, 6);
    layout->setSpacing(3);
    layout->addLayout(fields);
    layout->addLayout(switches);

    connect(m_text, &QLineEdit::returnPressed, this, &FindBar::nextRequested);
    connect(m_text, &QLineEdit::textChanged, m_outcome, &QLabel::clear);
    connect(m_replacement, &QLineEdit::returnPressed, this, &FindBar::replaceRequested);
    connect(closer, &QToolButton::clicked, this, &FindBar::closed);
    connect(this, &FindBar::closed, this, &QWidget::hide);
    hide();
}

void FindBar::start()
{
    show();
    m_text->setFocus();
    m_text->selectAll();
}

TextSearch FindBar::search() const
{
    return {m_text->text().toStdString(), m_matchesCase->isChecked(), m_wholeCell->isChecked()};
}

std::string FindBar::replacement() const
{
    return m_replacement->text().toStdString();
}

bool FindBar::isLimitedToColumn() const
{
    return m_thisColumn->isChecked();
}

void FindBar::showOutcome(const QString &text)
{
    m_outcome->setText(text);
}

void FindBar::keyPressEvent(QKeyEvent *event)
{
    if (event->matches(QKeySequence::Cancel))
        emit closed();
    else
        QWidget::keyPressEvent(event);
}

} // namespace coppice
