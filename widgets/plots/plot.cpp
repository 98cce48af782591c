#include "widgets/plots/plot.h"

#include "core/data/dates.h"
#include "widgets/common/labels.h"
#include "widgets/common/theme.h"

#include <QApplication>
#include <QRubberBand>

namespace coppice {
namespace {

/// Dates are in milliseconds and have no time zone. Ticks fall on the first of a month or year where they
/// can.
class DateTicker : public QCPAxisTickerDateTime {
public:
    DateTicker() { setDateTimeSpec(Qt::UTC); }

    void generate(const QCPRange &range, const QLocale &locale, QChar format, int precision,
                  QVector<double> &ticks, QVector<double> *subTicks, QVector<QString> *labels) override
    {
        setDateTimeFormat(range.size() > 4 * millisecondsPerDay ? "yyyy-MM-dd" : "MM-dd HH:mm");
        QCPAxisTickerDateTime::generate(range / 1000, locale, format, precision, ticks, nullptr, labels);
        for (double &tick : ticks)
            tick *= 1000;
        if (subTicks)
            subTicks->clear();
    }
};

} // namespace

Plot::Plot(QWidget *parent) : QCustomPlot(parent), m_band(new QRubberBand(QRubberBand::Rectangle, this))
{
    setLocale(QLocale::c());
    setPlottingHint(QCP::phCacheLabels, false);
    for (QCPAxis *axis : {xAxis, yAxis}) {
        axis->setSubTicks(false);
        axis->setTickLength(0, 3);
        axis->setNumberFormat("g");
        axis->setNumberPrecision(10);
        axis->setTickLabelFont(scaledFont(font(), 0.92));
        axis->setLabelFont(scaledFont(font(), 1, QFont::DemiBold));
        axis->grid()->setZeroLinePen(Qt::NoPen);
    }
    takeColours();
}

void Plot::setTicksFor(QCPAxis *axis, const Attribute &attribute)
{
    constexpr std::size_t mostNamed = 40;
    if (attribute.hasLabels()) {
        QStringList labels;
        for (LabelIndex label = 0; label < attribute.labels.size() && attribute.labels.size() <= mostNamed;
             ++label)
            labels << oneLine(attribute.label(label));
        setTicks(axis, labels);
        return;
    }
    axis->setTicker(attribute.type == ColumnType::Date ? QSharedPointer<DateTicker>::create()
                                                       : QSharedPointer<QCPAxisTicker>::create());
    axis->ticker()->setTickStepStrategy(QCPAxisTicker::tssReadability);
    axis->setTickLabelRotation(0);
}

void Plot::setTicks(QCPAxis *axis, const QStringList &labels)
{
    const QFontMetrics metrics(axis->tickLabelFont());
    const auto ticker = QSharedPointer<QCPAxisTickerText>::create();
    int widest = 0;
    for (int place = 0; place < labels.size(); ++place) {
        const QString shown = metrics.elidedText(labels[place], Qt::ElideRight, 105);
        ticker->addTick(place, shown);
        widest = std::max(widest, metrics.horizontalAdvance(shown) + 8);
    }
    axis->setTicker(ticker);
    axis->setTickLabelRotation(axis->orientation() == Qt::Horizontal &&
                                       widest * labels.size() > axis->parentPlot()->width() - 80
                                   ? 40
                                   : 0);
}

void Plot::takeColours()
{
    setBackground(palette().base());
    for (QCPAxis *axis : {xAxis, yAxis}) {
        axis->setBasePen(lineColour(palette()));
        axis->setTickPen(lineColour(palette()));
        axis->setTickLabelColor(mutedText(palette()));
        axis->setLabelColor(palette().color(QPalette::Text));
        axis->grid()->setPen(
            QPen(mixed(palette().color(QPalette::Base), palette().color(QPalette::Text), 0.07), 0));
    }
    replot(rpQueuedReplot);
}

void Plot::changeEvent(QEvent *event)
{
    if (event->type() == QEvent::PaletteChange)
        takeColours();
    QCustomPlot::changeEvent(event);
}

void Plot::mousePressEvent(QMouseEvent *event)
{
    if (event->button() == Qt::LeftButton)
        m_pressedAt = event->pos();
}

void Plot::mouseMoveEvent(QMouseEvent *event)
{
    if (m_pressedAt && (event->pos() - *m_pressedAt).manhattanLength() >= QApplication::startDragDistance()) {
        m_band->setGeometry(QRect::span(*m_pressedAt, event->pos()));
        m_band->show();
    }
}

void Plot::mouseReleaseEvent(QMouseEvent *event)
{
    const std::optional<QPoint> start = std::exchange(m_pressedAt, std::nullopt);
    const bool wasDragged = m_band->isVisible();
    m_band->hide();
    if (start)
        emit marked(wasDragged ? QRect::span(*start, event->pos()) : QRect(*start, QSize(0, 0)));
}

} // namespace coppice
