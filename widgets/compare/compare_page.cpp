#include "widgets/compare/compare_page.h"

#include "core/export/comparison_text.h"
#include "widgets/common/labels.h"
#include "widgets/common/layouts.h"
#include "widgets/common/sheet.h"
#include "widgets/compare/experiment_view.h"
#include "widgets/compare/pair_view.h"
#include "widgets/plots/chart_plot.h"

#include <QAbstractItemView>
#include <QToolBar>
#include <QVBoxLayout>

#include <algorithm>
#include <set>

namespace coppice {

ComparePage::ComparePage(QWidget *parent)
    : QWidget(parent),
      m_tools(new QToolBar),
      m_pages(new QStackedWidget),
      m_method(makeLabel(TextRole::Muted, {}, "comparisonMethod")),
      m_table(new Sheet("comparison", tr("The learners compared"))),
      m_halves(new QSplitter(Qt::Vertical)),
      m_below(new QStackedWidget)
{
    setObjectName("comparePage");
    m_table->setSelectionMode(QAbstractItemView::ExtendedSelection);
    m_table->allowSorting(1, Qt::DescendingOrder);
    m_halves->addWidget(m_table);
    m_halves->addWidget(m_below);
    auto *comparison = new QWidget;
    auto *layout = new QVBoxLayout(comparison);
    layout->setContentsMargins(12, 4, 12, 8);
    layout->addWidget(m_method);
    layout->addWidget(m_halves, 1);
    m_pages->addWidget(makeHint(tr("Try all the learners that suit this table, or compare the models that "
                                   "you have made. They are tested on the same folds.")));
    m_pages->addWidget(comparison);
    stackTightly(this, {m_tools, m_pages}, m_pages);
    setFocusProxy(m_table);
    connect(m_table, &Sheet::linesSelected, this, &ComparePage::contendersSelected);
}

void ComparePage::offerActions(const QList<QAction *> &starts, QAction *keep)
{
    m_tools->addActions(starts);
    m_tools->addSeparator();
    m_tools->addAction(keep);
    m_table->addAction(keep);
    m_table->setContextMenuPolicy(Qt::ActionsContextMenu);
    connect(m_table, &QAbstractItemView::doubleClicked, keep, &QAction::trigger);
}

void ComparePage::showContenders(std::span<const Contender> contenders, const Schema &schema,
                                 const QString &method)
{
    const bool isFresh =
        std::ranges::none_of(contenders, [](const Contender &each) { return each.evaluation != nullptr; });
    if (isFresh) {
        m_table->clearSelection();
        m_pages->setCurrentIndex(contenders.empty() ? 0 : 1);
    }
    if (contenders.empty())
        return;
    if (!m_plot)
        m_below->addWidget(m_plot = new ChartPlot("comparisonPlot", tr("The score against the size")));
    if (isFresh) {
        m_table->sortByColumn(1, schema.hasNominalClass() ? Qt::DescendingOrder : Qt::AscendingOrder);
        const int tableHeight = std::min(m_table->verticalHeader()->defaultSectionSize() *
                                             (static_cast<int>(contenders.size()) + 2),
                                         height() * 4 / 10);
        m_halves->setSizes({tableHeight, height() - tableHeight - 80});
        showPair(nullptr);
    }
    m_method->setText(method);
    m_table->setLines(comparisonTable(contenders, schema));
    std::set<std::size_t> best;
    for (const Standing &standing : standingsOf(contenders))
        if (best.empty())
            best.insert(standing.contender);
    m_table->setMarkedLines(std::move(best));
    m_plot->setChart(sizeChart(contenders));
}

std::vector<std::size_t> ComparePage::selectedContenders() const
{
    return m_table->selectedLines();
}

void ComparePage::showPair(const ModelPair *pair)
{
    if (!pair) {
        m_below->setCurrentIndex(0);
        return;
    }
    if (!m_pair) {
        m_below->addWidget(m_pair = new PairView);
        connect(m_pair, &PairView::rowsRequested, this, &ComparePage::disagreementsRequested);
    }
    m_below->setCurrentWidget(m_pair);
    m_pair->showPair(*pair);
}

ExperimentView *ComparePage::showExperiment()
{
    if (!m_experiment)
        m_pages->addWidget(m_experiment = new ExperimentView);
    m_pages->setCurrentWidget(m_experiment);
    return m_experiment;
}

} // namespace coppice
