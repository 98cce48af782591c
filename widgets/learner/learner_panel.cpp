#include "widgets/learner/learner_panel.h"

#include "core/io/read_options.h"
#include "core/learners/registry.h"
#include "widgets/common/labels.h"
#include "widgets/common/layouts.h"
#include "widgets/common/theme.h"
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
      m_learners(named(new QComboBox, "learnerChoice", tr("Learner"))),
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
    for (const Learner *learner : allLearners())
        m_learners->addItem(toQt(learner->name()));
    m_learners->setMaxVisibleItems(m_learners->count());
    connect(m_remedy, &QPushButton::clicked, this, [this] {
        emit remedyRequested(toQt(m_objections[m_learners->currentIndex()].value_or(Objection()).remedy));
    });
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

void LearnerPanel::setSpec(const LearnerSpec &spec)
{
    const auto index = std::ranges::find(allLearners(), &spec.learner()) - allLearners().begin();
    makeForm(index, spec.settings());
    m_learners->setCurrentIndex(static_cast<int>(index));
    showLearner();
}

void LearnerPanel::setColumns(const QStringList &columns)
{
    m_columns = columns;
    for (OptionForm *form : m_forms)
        if (form)
            form->setColumns(columns);
}

void LearnerPanel::makeForm(std::size_t learner, const Settings &settings)
{
    auto *form = new OptionForm(settings, m_columns);
    delete std::exchange(m_forms[learner], form);
    layout()->addWidget(form);
    insertIntoTabOrder(m_remedy, form);
    connect(form, &OptionForm::changed, this, &LearnerPanel::changed);
    connect(form, &OptionForm::helpOffered, this, &LearnerPanel::helpOffered);
}

void LearnerPanel::setObjections(Objections objections)
{
    m_objections = std::move(objections);
    for (int i = 0; i < m_learners->count(); ++i) {
        const auto &objection = m_objections[i];
        m_learners->setItemData(i,
                                objection ? palette().color(QPalette::Disabled, QPalette::Text) : QVariant(),
                                Qt::ForegroundRole);
        m_learners->setItemData(
            i, plainTip(toQt(objection ? objection->reason : allLearners()[i]->declaration.summary)),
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
    const auto suitable = std::ranges::find(m_objections, false, &std::optional<Objection>::has_value);
    if (!canLearn() && suitable != m_objections.end())
        m_learners->setCurrentIndex(static_cast<int>(suitable - m_objections.begin()));
}

void LearnerPanel::showLearner()
{
    const auto current = static_cast<std::size_t>(m_learners->currentIndex());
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
