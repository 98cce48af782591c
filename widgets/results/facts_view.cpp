#include "widgets/results/facts_view.h"

#include "core/export/code/formats.h"
#include "widgets/common/labels.h"
#include "widgets/common/sheet.h"

#include <QVBoxLayout>

namespace coppice {

FactsView::FactsView(QWidget *parent)
    : QWidget(parent),
      m_summary(makeLabel(TextRole::Plain, {}, "modelSummary")),
      m_importance(new Sheet("importance", tr("Attribute importance"))),
      m_leaves(new Sheet("leaves", tr("The leaves")))
{
    m_importance->setMaximumWidth(360);
    m_importance->setToolTip(tr("Each attribute's share of the impurity that the splits remove. It favours "
                                "attributes with many values."));
    m_leaves->allowSorting(2, Qt::DescendingOrder);
    auto *layout = new QVBoxLayout(this);
    layout->setContentsMargins(16, 8, 16, 8);
    layout->addWidget(m_summary);
    layout->addWidget(m_importance, 100);
    layout->addWidget(m_leaves, 300);
    layout->addStretch(1);
    connect(m_leaves, &Sheet::lineChosen, this, &FactsView::leafChosen);
}

void FactsView::showFacts(ModelFacts facts)
{
    m_summary->setText(toQt(facts.summary));
    m_importance->setMostLines(facts.leaves.empty() ? 18 : 6);
    m_leaves->setVisible(!facts.leaves.empty());
    m_importance->setLines(std::move(facts.importance));
    m_leaves->setLines(std::move(facts.leaves));
}

} // namespace coppice
