#include "widgets/classroom/overfitting_page.h"

#include "core/export/scores_text.h"
#include "core/model/wording.h"
#include "core/support/text.h"
#include "widgets/common/labels.h"
#include "widgets/common/layouts.h"
#include "widgets/common/theme.h"

#include <QPalette>
#include <QPen>
#include <QSignalBlocker>
#include <QSplitter>
#include <QString>
#include <QVBoxLayout>
#include <QVector>

#include <algorithm>
#include <cmath>
#include <utility>

namespace coppice {

OverfittingPage::OverfittingPage(QWidget *parent)
    : QWidget(parent),
      m_plot(named(new Plot, "overfittingPlot", tr("Accuracy against the number of nodes"))),
      m_strength(named(new QSlider(Qt::Horizontal), "pruningStrength", tr("Pruning strength"))),
      m_figures(makeLabel(TextRole::Heading, {}, "overfittingFigures")),
      m_canvas(named(new TreeCanvas, "overfittingCanvas", tr("The tree at that point")))
{
    m_plot->xAxis->setLabel(tr("Nodes"));
    m_plot->yAxis->setLabel(tr("Accuracy, %"));
    m_plot->setMinimumHeight(200);
    m_plot->axisRect()->setMinimumMargins({10, 12, 16, 4});
    for (const QString &name : {tr("On the training rows"), tr("On the held-out rows"), QString()})
        m_plot->addGraph()->setName(name);
    m_plot->graph(0)->setPen(QPen(classColour(0), 2, Qt::DashLine));
    m_plot->graph(1)->setPen(QPen(classColour(1), 2));
    m_plot->graph(2)->removeFromLegend();
    m_plot->legend->setVisible(true);
    m_plot->legend->setBorderPen(Qt::NoPen);
    m_plot->legend->setBrush(Qt::NoBrush);
    m_plot->legend->setFont(font());
    m_plot->axisRect()->insetLayout()->setInsetAlignment(0, Qt::AlignBottom | Qt::AlignRight);

    auto *controls = new QWidget;
    auto *layout = new QVBoxLayout(controls);
    layout->addWidget(makeLabel(TextRole::Title, tr("Overfitting")));
    layout->addWidget(makeLabel(
        TextRole::Plain,
        tr("The unpruned tree of two thirds of the rows loses its weakest splits first, as in CART, and is "
           "tested on the other third. Click the plot, or drag the slider.")));
    layout->addWidget(m_plot, 1);
    layout->addWidget(new QLabel(tr("Pruning strength")));
    layout->addWidget(m_strength);
    layout->addWidget(m_figures);
    layout->addWidget(
        makeLabel(TextRole::Muted,
                  tr("A size that is picked by this curve looks better on it than it will do on new rows.")));
    auto *halves = new QSplitter;
    halves->addWidget(controls);
    halves->addWidget(m_canvas);
    halves->setSizes({4000, 6000});
    stackTightly(this, {halves}, halves);
    setFocusProxy(m_strength);
    connect(m_strength, &QSlider::valueChanged, this, &OverfittingPage::showPoint);
    connect(m_plot, &Plot::marked, this, &OverfittingPage::choose);
}

void OverfittingPage::setSequence(std::shared_ptr<const PruningSequence> sequence)
{
    m_sequence = std::move(sequence);
    m_showsTree = false;
    QVector<double> nodes;
    QVector<double> training;
    QVector<double> test;
    for (const PruningSequence::Point &each : m_sequence->points) {
        nodes << static_cast<double>(each.nodes);
        training << 100 * each.training;
        test << 100 * each.test;
    }
    m_plot->graph(0)->setData(nodes, training, true);
    m_plot->graph(1)->setData(nodes, test, true);
    m_plot->graph(2)->data()->clear();
    m_plot->legend->setTextColor(palette().color(QPalette::Text));
    m_plot->yAxis->rescale();
    m_plot->yAxis->setRange(std::max(m_plot->yAxis->range().lower - 8, 0.0), 101);
    m_plot->xAxis->setRange(0, 1.03 * nodes.last() + 0.5);
    const QSignalBlocker quiet(m_strength);
    m_strength->setMaximum(static_cast<int>(m_sequence->splits.size()));
    m_strength->setValue(0);
    showPoint();
}

std::size_t OverfittingPage::point() const
{
    return static_cast<std::size_t>(m_strength->maximum() - m_strength->value());
}

void OverfittingPage::choose(const QRect &area)
{
    const double nodes = m_plot->xAxis->pixelToCoord(area.center().x());
    const auto nearest =
        std::ranges::min_element(m_sequence->points, {}, [nodes](const PruningSequence::Point &each) {
            return std::abs(static_cast<double>(each.nodes) - nodes);
        });
    m_strength->setValue(static_cast<int>(m_sequence->points.end() - nearest) - 1);
}

void OverfittingPage::showPoint()
{
    const auto &[nodes, training, test, price] = m_sequence->points[point()];
    m_figures->setText(
        tr("%1: %2 in training, %3 held out")
            .arg(toQt(counted(nodes, "node")), toQt(percentText(training)), toQt(percentText(test))) +
        (point() == 0 ? "" : "\n" + tr("It lasts until a leaf costs %1 errors").arg(countText(price))));
    m_plot->graph(2)->setData({static_cast<double>(nodes), static_cast<double>(nodes)},
                              {100 * training, 100 * test}, true);
    m_plot->graph(2)->setPen(palette().color(QPalette::Text));
    m_plot->graph(2)->setScatterStyle(QCPScatterStyle(QCPScatterStyle::ssDisc, 8));
    m_plot->replot(QCustomPlot::rpQueuedReplot);
    emit treeNeeded();
}

void OverfittingPage::showTree(std::shared_ptr<const TreeScene> scene)
{
    // The node in hand is the one that was cut last.
    const NodeIndex focus = point() < m_sequence->splits.size() ? m_sequence->splits[point()] : Tree::root;
    m_canvas->showStep(std::move(scene), focus, std::exchange(m_showsTree, true));
}

} // namespace coppice
