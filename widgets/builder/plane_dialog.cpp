#include "widgets/builder/plane_dialog.h"

#include "core/support/text.h"
#include "widgets/common/labels.h"
#include "widgets/common/layouts.h"

#include <QDialogButtonBox>
#include <QHBoxLayout>
#include <QMouseEvent>
#include <QPen>
#include <QVBoxLayout>

#include <cmath>

namespace coppice {

PlaneDialog::PlaneDialog(Dataset table, SharedRows rows, const std::vector<ColumnIndex> &columns,
                         QWidget *parent)
    : QDialog(parent),
      m_table(std::move(table)),
      m_rows(std::move(rows)),
      m_across(makeNarrowChoice("planeAcross", tr("Across"), 10)),
      m_up(makeNarrowChoice("planeUp", tr("Up"), 10)),
      m_shape(named(new QComboBox, "planeShape", tr("Shape"))),
      m_plot(named(new RegionPlot, "planePlot", tr("The node's rows"))),
      m_outline(new QCPCurve(m_plot->xAxis, m_plot->yAxis)),
      m_figures(makeLabel(TextRole::Heading, {}, "planeFigures"))
{
    setWindowTitle(tr("Split on Two Attributes"));
    resize(700, 560);
    for (QComboBox *axis : {m_across, m_up})
        for (const ColumnIndex column : columns)
            axis->addItem(oneLine(m_table.schema()[column].name), column);
    m_up->setCurrentIndex(1);
    m_shape->addItems({tr("Rectangle"), tr("Polygon"), tr("Line")});
    m_plot->setCursor(Qt::CrossCursor);
    m_plot->installEventFilter(this);
    m_outline->setPen(QPen(palette().text(), 1.8));
    m_outline->setScatterStyle(QCPScatterStyle(QCPScatterStyle::ssDisc, 6));

    auto *choices = new QHBoxLayout;
    for (QComboBox *choice : {m_across, m_up, m_shape}) {
        choices->addWidget(new QLabel(choice->accessibleName()));
        choices->addWidget(choice, 1);
        connect(choice, &QComboBox::currentIndexChanged, this, &PlaneDialog::startOver);
    }
    auto *layout = new QVBoxLayout(this);
    layout->addLayout(choices);
    layout->addWidget(m_plot, 1);
    layout->addWidget(m_figures);
    layout->addWidget(makeDialogButtons(*this));
    startOver();
}

void PlaneDialog::startOver()
{
    m_clicked.clear();
    m_plot->setPoints(m_table, *m_rows, {m_across->currentData().toUInt(), m_up->currentData().toUInt()});
    m_figures->setText(shape() == Shape::Polygon
                           ? tr("Click each corner. A right click takes the last one back.")
                           : tr("Drag across the plot."));
    showShape();
}

/// With no more digits than a pixel can tell.
InRegion::Corner PlaneDialog::cornerAt(QPointF pixel) const
{
    const auto valueOn = [](const QCPAxis *axis, double place) {
        const double step = std::pow(10, std::floor(std::log10(axis->range().size() / 150)));
        return roundToDigits(std::round(axis->pixelToCoord(place) / step) * step, 15) + 0.0; // Never −0.
    };
    return {valueOn(m_plot->xAxis, pixel.x()), valueOn(m_plot->yAxis, pixel.y())};
}

std::optional<Split> PlaneDialog::split() const
{
    if (m_clicked.size() < (shape() == Shape::Polygon ? 3 : 2) || m_clicked[0] == m_clicked[1] ||
        m_across->currentIndex() == m_up->currentIndex())
        return std::nullopt;
    InRegion region{m_up->currentData().toUInt(), m_clicked};
    if (shape() == Shape::Rectangle)
        region.corners = {
            m_clicked[0], {m_clicked[1].x, m_clicked[0].y}, m_clicked[1], {m_clicked[0].x, m_clicked[1].y}};
    return Split::byRegion(m_across->currentData().toUInt(), region);
}

void PlaneDialog::showShape()
{
    const std::optional<Split> drawn = split();
    std::vector<InRegion::Corner> corners = drawn ? drawn->branches().front().region()->corners : m_clicked;
    if (drawn && shape() == Shape::Line) {
        // It goes on in both directions.
        const auto [from, to] = std::pair(corners[0], corners[1]);
        corners = {{std::lerp(from.x, to.x, -200), std::lerp(from.y, to.y, -200)},
                   from,
                   to,
                   {std::lerp(from.x, to.x, 200), std::lerp(from.y, to.y, 200)}};
    } else if (drawn) {
        corners.push_back(corners.front());
    }
    m_outline->data()->clear();
    for (const auto &[x, y] : corners)
        m_outline->addData(x, y);
    m_plot->replot(QCustomPlot::rpQueuedReplot);
    findChild<QDialogButtonBox *>()->button(QDialogButtonBox::Ok)->setEnabled(drawn.has_value());
    if (drawn)
        emit changed();
}

bool PlaneDialog::eventFilter(QObject *watched, QEvent *event)
{
    const auto *mouse = dynamic_cast<QMouseEvent *>(event);
    if (mouse == nullptr || watched != m_plot || event->type() == QEvent::Enter)
        return QDialog::eventFilter(watched, event);
    const InRegion::Corner corner = cornerAt(mouse->position());
    const bool isPress = event->type() == QEvent::MouseButtonPress;
    if (isPress && mouse->button() == Qt::RightButton)
        m_clicked.resize(shape() == Shape::Polygon && !m_clicked.empty() ? m_clicked.size() - 1 : 0);
    else if (isPress && shape() == Shape::Polygon)
        m_clicked.push_back(corner);
    else if (isPress)
        m_clicked = {corner, corner};
    else if (mouse->buttons().testFlag(Qt::LeftButton) && !m_clicked.empty())
        m_clicked.back() = corner;
    else
        return true;
    showShape();
    return true;
}

} // namespace coppice
