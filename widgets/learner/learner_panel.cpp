#include "widgets/learner/learner_panel.h"

#include "core/learners/registry.h"
#include "widgets/common/labels.h"
#include "widgets/common/theme.h"
#include "widgets/options/option_form.h"

#include <QBoxLayout>
#include <QComboBox>

namespace coppice {

LearnerPanel::LearnerPanel(QWidget *parent)
    : QWidget(parent),
      m_learners(named(new QComboBox, "learnerChoice", tr("Learner"))),
      m_summary(makeLabel(TextRole::Muted)),
      m_objection(makeLabel(TextRole::Heading, {}, "learnerObjection")),
      m_objections(allLearners().size())
{
    setObjectName("learnerPanel");
    auto *layout = new QVBoxLayout(this);
    layout->setContentsMargins({});
    layout->addWidget(m_learners);
    layout->addWidget(m_summary);
    layout->addWidget(m_objection);
    for (const Learner *learner : allLearners()) {
        m_learners->addItem(toQt(learner->name()));
        OptionForm *form = m_forms.emplace_back(new OptionForm(Settings(learner->declaration)));
        layout->addWidget(form);
        connect(form, &OptionForm::changed, this, &LearnerPanel::changed);
        connect(form, &OptionForm::helpOffered, this, &LearnerPanel::helpOffered);
    }
    setFocusProxy(m_learners);
    connect(m_learners, &QComboBox::currentIndexChanged, this, &LearnerPanel::showLearner);
    showLearner();
}

LearnerSpec LearnerPanel::spec() const
{
    LearnerSpec spec(*allLearners()[m_learners->currentIndex()]);
    spec.settings() = m_forms[m_learners->currentIndex()]->settings();
    return spec;
}

void LearnerPanel::setObjections(Objections objections)
{
    m_objections = std::move(objections);
    for (int i = 0; i < m_learners->count(); ++i) {
        const auto &objection = m_objections[i];
        m_learners->setItemData(i,
                                objection ? palette().color(QPalette::Disabled, QPalette::Text) : QVariant(),
                                Qt::ForegroundRole);
        m_learners->setItemData(i, plainTip(toQt(objection.value_or(allLearners()[i]->declaration.summary))),
                                Qt::ToolTipRole);
    }
    showLearner();
}

bool LearnerPanel::canLearn() const
{
    return !m_objections[m_learners->currentIndex()];
}

void LearnerPanel::pickSuitable()
{
    const auto suitable = std::ranges::find(m_objections, std::optional<std::string>());
    if (!canLearn() && suitable != m_objections.end())
        m_learners->setCurrentIndex(static_cast<int>(suitable - m_objections.begin()));
}

void LearnerPanel::showLearner()
{
    const auto current = static_cast<std::size_t>(m_learners->currentIndex());
    for (std::size_t i = 0; i < m_forms.size(); ++i)
        m_forms[i]->setVisible(i == current && canLearn());
    m_summary->setText(toQt(allLearners()[current]->declaration.summary));
    m_objection->setText(toQt(m_objections[current].value_or("")));
    m_objection->setVisible(!canLearn());
    emit changed();
}

} // namespace coppice
