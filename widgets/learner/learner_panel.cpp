#include "widgets/learner/learner_panel.h"

#include "core/io/read_options.h"
#include "core/learners/registry.h"
#include "widgets/common/labels.h"
#include "widgets/common/layouts.h"
#include "widgets/common/theme.h"
#include "widgets/learner/learner_choice.h"
#include "widgets/options/option_form.h"

#include <QBoxLayout>
#include <QComboBox>
#include <QPalette>
#include <QPushButton>
#include <QStringList>
#include <QVBoxLayout>
#include <QVariant>

#include <algorithm>
#include <optional>
#include <utility>

namespace coppice {

LearnerPanel::LearnerPanel(QWidget *parent)
    : QWidget(parent),
      m_learners(named(new LearnerChoice, "learnerChoice", tr("Learner"))),
      m_summary(makeLabel(TextRole::Muted)),
      m_objection(makeLabel(TextRole::Heading, {}, "learnerObjection")),
      m_remedy(named(new QPushButton, "learnerRemedy", tr("Add the filter that helps"))),
      m_forms(allLearners().size()),
      m_objections(allLearners().size())
{
    setObjectName("learnerPanel");
    auto *layout = new QVBoxLayout(this);
    layout->setContentsMargins({});
    layout->addWidget(m_learners);
    layout->addWidget(m_summary);
    layout->addWidget(m_objection);
    layout->addWidget(m_remedy);

    connect(m_remedy, &QPushButton::clicked, this,
            [this] { emit remedyRequested(toQt(m_objections[chosen()].value_or(Objection()).remedy)); });
    setFocusProxy(m_learners);
    connect(m_learners, &QComboBox::currentIndexChanged, this, &LearnerPanel::showLearner);
    showLearner();
}

std::size_t LearnerPanel::chosen() const
{
    return std::ranges::find(allLearners(), &m_learners->learner()) - allLearners().begin();
}

LearnerSpec LearnerPanel::spec() const
{
    LearnerSpec spec(*allLearners()[chosen()]);
    spec.settings() = m_forms[chosen()]->settings();
    return spec;
}

void LearnerPanel::setSpec(const LearnerSpec &spec)
{
    const auto index = std::ranges::find(allLearners(), &spec.learner()) - allLearners().begin();
    makeForm(index, spec.settings());
    m_learners->setLearner(spec.learner());
    showLearner();
}

void LearnerPanel::setNames(const TableNames &names)
{
    m_names = names;
    for (OptionForm *form : m_forms)
        if (form)
            form->setNames(names);
}

void LearnerPanel::makeForm(std::size_t learner, const Settings &settings)
{
    auto *form = new OptionForm(settings, m_names);
    delete std::exchange(m_forms[learner], form);
    layout()->addWidget(form);
    insertIntoTabOrder(m_remedy, form);
    connect(form, &OptionForm::changed, this, &LearnerPanel::changed);
    connect(form, &OptionForm::helpOffered, this, &LearnerPanel::helpOffered);
}

void LearnerPanel::setObjections(Objections objections)
{
    m_objections = std::move(objections);
    for (std::size_t learner = 0; learner < m_objections.size(); ++learner)
        m_learners->setObjection(*allLearners()[learner], m_objections[learner]);
    showLearner();
}

bool LearnerPanel::canLearn() const
{
    return !m_objections[chosen()];
}

void LearnerPanel::pickSuitable()
{
    const auto suitable = std::ranges::find(m_objections, false, &std::optional<Objection>::has_value);
    if (!canLearn() && suitable != m_objections.end())
        m_learners->setLearner(*allLearners()[suitable - m_objections.begin()]);
}

void LearnerPanel::showLearner()
{
    const std::size_t current = chosen();
    if (!m_forms[current])
        makeForm(current, Settings(allLearners()[current]->declaration));
    for (std::size_t i = 0; i < m_forms.size(); ++i)
        if (m_forms[i])
            m_forms[i]->setVisible(i == current && canLearn());
    m_summary->setText(toQt(allLearners()[current]->declaration.summary));
    const Objection objection = m_objections[current].value_or(Objection());
    m_objection->setText(toQt(objection.reason));
    m_remedy->setVisible(!objection.remedy.empty());
    if (!objection.remedy.empty())
        m_remedy->setText(toQt(FilterSpec::parse(objection.remedy).filter().title));
    m_objection->setVisible(!canLearn());
    emit changed();
}

} // namespace coppice
