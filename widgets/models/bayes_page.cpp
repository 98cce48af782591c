#include "widgets/models/bayes_page.h"

#include "core/export/model_tables.h"
#include "widgets/common/labels.h"
#include "widgets/common/layouts.h"
#include "widgets/common/sheet.h"
#include "widgets/plots/chart_plot.h"

#include <QComboBox>
#include <QGridLayout>
#include <QStringList>

#include <set>

namespace coppice {

BayesPage::BayesPage(QWidget *parent)
    : QWidget(parent),
      m_summary(makeLabel(TextRole::Muted)),
      m_counts(new Sheet("bayesCounts", tr("Counts and curves"))),
      m_productHeading(makeLabel(TextRole::Heading)),
      m_product(new Sheet("bayesProduct", tr("The row's factors"))),
      m_columns(makeNarrowChoice("bayesColumn", tr("The attribute to plot"), 12)),
      m_plot(new ChartPlot("bayesPlot", tr("The attribute in each class")))
{
    setObjectName("bayesPage");
    auto *layout = new QGridLayout(this);
    layout->setContentsMargins(12, 8, 12, 8);
    layout->addWidget(m_summary, 0, 0, 1, 2);
    layout->addWidget(makeLabel(TextRole::Heading, tr("What it has learned")), 1, 0);
    layout->addWidget(m_counts, 2, 0, 3, 1);
    layout->addWidget(m_productHeading, 1, 1);
    layout->addWidget(m_product, 2, 1);
    layout->addWidget(m_columns, 3, 1);
    layout->addWidget(m_plot, 4, 1);
    layout->setColumnStretch(0, 4);
    layout->setColumnStretch(1, 5);
    layout->setRowStretch(4, 1);
    m_product->setMostLines(9);
    setFocusProxy(m_counts);
    connect(m_columns, &QComboBox::activated, this, &BayesPage::evidenceChosen);
    connect(m_product, &Sheet::lineChosen, this, [this](std::size_t line) {
        if (line > 0 && static_cast<int>(line) <= m_columns->count()) {
            m_columns->setCurrentIndex(static_cast<int>(line) - 1);
            emit evidenceChosen();
        }
    });
}

void BayesPage::setModel(const Model &model, std::vector<TextRow> counts)
{
    const Bayes &bayes = *model.as<Bayes>();
    m_summary->setText(toQt(describe(bayes)));
    std::set<std::size_t> headings;
    for (std::size_t line = 2; line < counts.size(); ++line)
        if (counts[line].back().empty())
            headings.insert(line - 1);
    m_counts->setLines(std::move(counts));
    m_counts->setMarkedLines(std::move(headings));
    QStringList names;
    for (const Evidence &evidence : bayes.evidence)
        names << oneLine(model.schema()[evidence.column].name);
    refill(m_columns, names);
    m_product->setLines({});
    m_plot->setChart({});
}

std::optional<std::size_t> BayesPage::chosenEvidence() const
{
    return m_columns->currentIndex() < 0 ? std::nullopt
                                         : std::optional<std::size_t>(m_columns->currentIndex());
}

void BayesPage::showRow(const QString &name, const Explanation &told, Chart chart)
{
    m_productHeading->setText(tr("%1, factor by factor").arg(name));
    m_product->setLines(told.table);
    m_product->setMarkedLines({told.table.size() - 3, told.table.size() - 2});
    m_plot->setChart(std::move(chart));
}

} // namespace coppice
