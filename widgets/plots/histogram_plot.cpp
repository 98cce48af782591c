#include "widgets/plots/histogram_plot.h"

#include "widgets/common/labels.h"
#include "widgets/common/layouts.h"
#include "widgets/common/theme.h"
#include "widgets/plots/plot.h"

namespace coppice {
namespace {

QStringList namesOfBins(const Histogram &histogram, const Attribute &attribute)
{
    QStringList names;
    for (const HistogramBin &bin : histogram.bins) {
        const std::vector<LabelIndex> &labels = std::get<AmongLabels>(bin.condition.test).labels;
        names << (labels.size() == 1
                      ? oneLine(attribute.label(labels.front()))
                      : HistogramPlot::tr("%1 others").arg(countText(static_cast<double>(labels.size()))));
    }
    return names;
}

} // namespace

HistogramPlot::HistogramPlot(QWidget *parent) : QWidget(parent), m_plot(new Plot)
{
    named(this, "histogram", tr("Histogram, stacked by class"));
    setToolTip(tr("Click a bar, or drag over several, to see their rows."));
    stackTightly(this, {m_plot}, m_plot);
    m_plot->axisRect()->setMinimumMargins({8, 8, 14, 8});
    connect(m_plot, &Plot::marked, this, &HistogramPlot::choose);
}

void HistogramPlot::setHistogram(const Histogram &histogram, const Schema &schema, ColumnIndex column)
{
    m_histogram = histogram;
    m_plot->clearPlottables();
    if (histogram.bins.empty())
        return;
    // Labels read best beside bars that lie on their side.
    m_isSideways = schema[column].hasLabels();
    QCPAxis *places = m_isSideways ? m_plot->yAxis : m_plot->xAxis;
    QCPAxis *amounts = m_isSideways ? m_plot->xAxis : m_plot->yAxis;
    if (m_isSideways)
        Plot::setTicks(places, namesOfBins(histogram, schema[column]));
    else
        Plot::setTicksFor(places, schema[column]);
    Plot::setTicksFor(amounts, {});
    amounts->ticker()->setTickCount(3);
    places->ticker()->setTickCount(schema[column].type == ColumnType::Date ? 2 : 4);
    places->grid()->setVisible(false);
    amounts->grid()->setVisible(true);
    const auto wholeRows = QSharedPointer<QCPAxisTickerFixed>::create();
    wholeRows->setScaleStrategy(QCPAxisTickerFixed::ssMultiples);
    wholeRows->setTickCount(amounts->ticker()->tickCount());
    amounts->setTicker(wholeRows);
    m_plot->yAxis->setRangeReversed(m_isSideways);
    places->setRange(histogram.bins.front().low, histogram.bins.back().high);
    const double tallest = std::max(std::ranges::max(histogram.bins, {}, &HistogramBin::total).total(), 2.0);
    amounts->setRange(0, 1.05 * tallest);
    // An outlier's bar is stretched until it can be seen.
    const auto stretchOf = [&](const HistogramBin &bin) {
        return bin.total() > 0 ? std::max(1.0, 0.02 * tallest / bin.total()) : 1;
    };

    QCPBars *below = nullptr;
    for (std::size_t series = 0; series <= histogram.classSeries; ++series) {
        auto *bars = new QCPBars(places, amounts);
        for (const HistogramBin &bin : histogram.bins)
            bars->addData(std::midpoint(bin.low, bin.high), bin.weights[series] * stretchOf(bin));
        bars->setWidth((histogram.bins.front().high - histogram.bins.front().low) *
                       (m_isSideways ? 0.72 : 0.9));
        bars->setPen(Qt::NoPen);
        bars->setBrush(series < histogram.classSeries || histogram.classSeries == 0 ? classColour(series)
                                                                                    : QColor(Qt::gray));
        bars->setAntialiased(false);
        bars->setStackingGap(0);
        bars->moveAbove(std::exchange(below, bars));
    }
    const int lineHeight = fontMetrics().height();
    setFixedHeight(m_isSideways ? 40 + static_cast<int>(histogram.bins.size()) *
                                           (lineHeight + (histogram.bins.size() > 12 ? 0 : 6))
                                : 11 * lineHeight);
    m_plot->replot(QCustomPlot::rpQueuedReplot);
}

QWidget *HistogramPlot::surface() const
{
    return m_plot;
}

QPoint HistogramPlot::centreOf(std::size_t bin) const
{
    const HistogramBin &bar = m_histogram.bins[bin];
    return m_plot->plottable(0)->coordsToPixels(std::midpoint(bar.low, bar.high), bar.total() / 2).toPoint();
}

void HistogramPlot::choose(const QRect &area)
{
    if (m_histogram.bins.empty())
        return;
    const auto binAt = [this](int x, int y) {
        const double place = m_isSideways ? m_plot->yAxis->pixelToCoord(y) : m_plot->xAxis->pixelToCoord(x);
        const auto bin = std::ranges::upper_bound(m_histogram.bins, place, {}, &HistogramBin::high) -
                         m_histogram.bins.begin();
        return std::min(static_cast<std::size_t>(bin), m_histogram.bins.size() - 1);
    };
    emit chosen(conditionOfBins(m_histogram, binAt(area.x(), area.y()),
                                binAt(area.x() + area.width(), area.y() + area.height())));
}

} // namespace coppice
