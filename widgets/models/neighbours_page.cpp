#include "widgets/models/neighbours_page.h"

#include "core/export/model_charts.h"
#include "core/export/model_tables.h"
#include "widgets/common/labels.h"
#include "widgets/common/sheet.h"
#include "widgets/plots/chart_plot.h"

#include <QVBoxLayout>

#include <algorithm>
#include <set>

namespace coppice {

NeighboursPage::NeighboursPage(QWidget *parent)
    : QWidget(parent),
      m_summary(makeLabel(TextRole::Muted, {}, "neighboursSummary")),
      m_heading(makeLabel(TextRole::Heading)),
      m_neighbours(new Sheet("neighbours", tr("The nearest rows"))),
      m_errors(new ChartPlot("neighbourErrors", tr("Errors by the number of neighbours")))
{
    setObjectName("neighboursPage");
    auto *layout = new QVBoxLayout(this);
    layout->setContentsMargins(12, 8, 12, 8);
    layout->addWidget(m_summary);
    layout->addWidget(m_heading);
    layout->addWidget(m_neighbours, 3);
    layout->addWidget(m_errors, 2);
    setFocusProxy(m_neighbours);
}

void NeighboursPage::setModel(const Model &model)
{
    const Neighbours &neighbours = *model.as<Neighbours>();
    m_summary->setText(toQt(describe(neighbours)));
    m_errors->setVisible(!neighbours.parts().errorsByK.empty());
    m_errors->setChart(neighbourCountChart(neighbours.parts(), model.schema()));
    m_neighbours->setLines({});
}

void NeighboursPage::showRow(const QString &name, std::vector<TextRow> lines, std::size_t voters)
{
    m_heading->setText(tr("%1 and its nearest rows. The tinted ones vote.").arg(name));
    std::set<std::size_t> marked;
    for (std::size_t line = 1; line <= std::min(voters, lines.size()); ++line)
        marked.insert(line);
    m_neighbours->setLines(std::move(lines));
    m_neighbours->setMarkedLines(std::move(marked));
}

} // namespace coppice
