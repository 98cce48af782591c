#include "widgets/plots/scatter_page.h"

#include "core/data/dates.h"
#include "core/support/text.h"
#include "widgets/common/class_bar.h"
#include "widgets/common/labels.h"
#include "widgets/common/layouts.h"
#include "widgets/common/theme.h"
#include "widgets/plots/plot.h"

#include <QComboBox>
#include <QSlider>
#include <QToolButton>

namespace coppice {
namespace {

/// What a click at this place means in a column, with no more digits than a pixel can tell.
std::string entryAt(const Attribute &attribute, double place, double span)
{
    if (attribute.hasLabels())
        return attribute.labels.empty()
                   ? ""
                   : attribute.label(static_cast<LabelIndex>(std::clamp(
                         std::round(place), 0.0, static_cast<double>(attribute.labels.size() - 1))));
    if (attribute.type == ColumnType::Date) {
        const double unit = span > 30 * millisecondsPerDay ? millisecondsPerDay : 1000;
        return isoDateText(std::round(place / unit) * unit);
    }
    const double step = std::pow(10, std::floor(std::log10(span / 80)));
    return exactText(roundToDigits(std::round(place / step) * step, 15));
}

} // namespace

ScatterPage::ScatterPage(QWidget *parent)
    : QWidget(parent),
      m_plot(named(new Plot, "scatterPlot", tr("Scatter plot"))),
      m_points(new QCPItemPixmap(m_plot)),
      m_x(makeNarrowChoice("scatterX", tr("Column across"), 6)),
      m_y(makeNarrowChoice("scatterY", tr("Column up"), 6)),
      m_jitter(named(new QSlider(Qt::Horizontal), "jitter", tr("Jitter"))),
      m_regions(makeIconButton("showRegions", tr("Show the model's regions"), "regions")),
      m_drawing(makeIconButton("drawPoints", tr("Click on the plot to add rows"), "pen")),
      m_drawnClass(makeNarrowChoice("drawnClass", tr("The class of added points"), 5)),
      m_legend(new ClassLegend),
      m_remark(makeLabel(TextRole::Muted, {}, "scatterRemark"))
{
    setObjectName("scatterPage");
    m_points->setScaled(true, Qt::IgnoreAspectRatio, Qt::FastTransformation);
    m_legend->setShowsMarks(true);
    m_remark->setContentsMargins(10, 3, 10, 5);
    m_plot->axisRect()->setMinimumMargins({10, 12, 24, 10});
    m_plot->installEventFilter(this);
    stackTightly(this, {m_plot, m_legend, m_remark}, m_plot)->insertLayout(0, createTools());
    setFocusProxy(m_x);

    m_redrawing.setSingleShot(true);
    connect(&m_redrawing, &QTimer::timeout, this, [this] {
        if (isVisible() && m_scatter.data.columnCount() > 0)
            emit pictureNeeded();
    });
    connect(m_plot, &Plot::marked, this, &ScatterPage::mark);
}

QLayout *ScatterPage::createTools()
{
    m_jitter->setRange(0, 100);
    m_jitter->setFixedWidth(80);
    m_jitter->setToolTip(tr("Moves the points a little, so that those on one spot can be seen."));
    m_drawing->setText(tr("Add Points"));
    m_drawing->setToolButtonStyle(Qt::ToolButtonTextBesideIcon);
    m_drawing->setCheckable(true);
    m_drawnClass->setEditable(true);
    m_drawnClass->setCompleter(nullptr);
    m_drawnClass->setToolTip(tr("Pick a class, or type a new one."));
    m_drawnClass->hide();
    QToolButton *fit = makeIconButton("fitScatter", tr("Show all the points"), "fit");

    auto *tools = new QHBoxLayout;
    tools->setContentsMargins(10, 4, 6, 4);
    tools->setSpacing(6);
    for (const auto &[text, field] :
         {std::pair<QString, QWidget *>(tr("Across"), m_x), {tr("Up"), m_y}, {tr("Jitter"), m_jitter}}) {
        tools->addWidget(new QLabel(text));
        tools->addWidget(field, 3);
        tools->addSpacing(4);
    }
    tools->addStretch(1);
    tools->addWidget(fit);
    tools->addWidget(m_regions);
    m_regions->setCheckable(true);
    m_regions->setChecked(true);
    connect(m_regions, &QToolButton::toggled, this, &ScatterPage::takeAxes);
    tools->addWidget(m_drawing);
    tools->addWidget(m_drawnClass);

    const auto refit = [this] {
        m_hasChosenAxes = true;
        m_heldFrame.reset();
        takeAxes();
    };
    connect(m_x, &QComboBox::activated, this, refit);
    connect(m_y, &QComboBox::activated, this, refit);
    connect(fit, &QToolButton::clicked, this, refit);
    connect(m_jitter, &QSlider::valueChanged, this, &ScatterPage::takeAxes);
    connect(m_drawing, &QToolButton::toggled, this, &ScatterPage::showDrawingTools);
    return tools;
}

void ScatterPage::setTable(const Dataset &table, SharedRows rows, bool isFresh)
{
    constexpr std::size_t mostClassesOffered = 200;
    const Schema &schema = table.schema();
    m_scatter = {table, std::move(rows)};
    refill(m_x, namesOf(schema));
    refill(m_y, namesOf(schema));
    QStringList classes;
    for (LabelIndex label = 0; label < std::min(schema.classCount(), mostClassesOffered); ++label)
        classes << toQt(schema.classAttribute().label(label));
    refill(m_drawnClass, classes);
    m_legend->setClasses(schema.classAttribute());
    if (isFresh) {
        m_drawing->setChecked(false);
        m_points->setVisible(false);
        m_jitter->setValue(0);
        m_hasChosenAxes = false;
        suggestAxes({});
    }
    takeAxes();
}

void ScatterPage::suggestAxes(std::vector<ColumnIndex> columns)
{
    if (m_hasChosenAxes)
        return;
    const Schema &schema = m_scatter.data.schema();
    const bool isRanked = !columns.empty();
    if (columns.size() < 2)
        columns = schema.predictors();
    std::ranges::stable_partition(columns, [&](ColumnIndex column) { return !schema[column].hasLabels(); });
    columns.insert(columns.end(), 2, schema.classColumn);
    setAxes(columns[0], columns[1], m_jitter->value() / 100.0);
    m_hasChosenAxes = isRanked;
}

void ScatterPage::setModel(std::shared_ptr<const Model> model, const Dataset &learnedFrom)
{
    m_model = std::move(model);
    m_learnedFrom = learnedFrom;
    m_redrawing.start();
}

void ScatterPage::setMarkedRows(SharedRows rows)
{
    m_scatter.marked = std::move(rows);
    m_redrawing.start();
}

void ScatterPage::setAxes(ColumnIndex x, ColumnIndex y, double jitter)
{
    m_x->setCurrentIndex(static_cast<int>(std::min(x, m_scatter.data.columnCount() - 1)));
    m_y->setCurrentIndex(static_cast<int>(std::min(y, m_scatter.data.columnCount() - 1)));
    m_jitter->setValue(qRound(100 * std::clamp(jitter, 0.0, 1.0)));
    m_hasChosenAxes = true;
    m_heldFrame.reset();
    takeAxes();
}

void ScatterPage::setDrawing(bool drawing)
{
    m_drawing->setChecked(drawing);
}

void ScatterPage::takeAxes()
{
    m_scatter.x = std::max(m_x->currentIndex(), 0);
    m_scatter.y = std::max(m_y->currentIndex(), 0);
    m_scatter.jitter = m_jitter->value() / 100.0;
    emit pictureStale();
    m_redrawing.start();
}

void ScatterPage::showDrawingTools()
{
    m_hasChosenAxes = true;
    m_drawnClass->setVisible(m_drawing->isChecked());
    m_plot->setCursor(m_drawing->isChecked() ? Qt::CrossCursor : Qt::ArrowCursor);
    m_redrawing.start();
}

std::function<ScatterPicture(const Task &)> ScatterPage::pictureWork() const
{
    const bool hasRegions = m_model && m_regions->isChecked() &&
                            m_learnedFrom.isSameVersion(m_scatter.data) && m_scatter.showsRegionsOf(*m_model);
    return [scatter = m_scatter, held = m_heldFrame, size = m_plot->axisRect()->size(),
            ratio = devicePixelRatio(), model = hasRegions ? m_model : nullptr](const Task &task) {
        const QRectF frame = held ? *held : scatter.naturalFrame();
        ScatterPicture picture{frame, scatter.draw(frame, size, ratio, task), scatter.countWithoutPoint()};
        // The other columns count as missing, and with many of them that is slow and says little.
        constexpr std::size_t mostOthers = 4;
        std::vector<ColumnIndex> others = model ? model->usedColumns() : std::vector<ColumnIndex>();
        const std::size_t plotted = std::erase_if(
            others, [&](ColumnIndex column) { return column == scatter.x || column == scatter.y; });
        if (plotted == 0 || others.size() > mostOthers || (!others.empty() && model->size() > 5000))
            return picture;
        QPainter painter(&picture.points);
        painter.setCompositionMode(QPainter::CompositionMode_DestinationOver);
        painter.setRenderHint(QPainter::SmoothPixmapTransform);
        painter.drawImage(picture.points.rect(), scatter.drawRegions(*model, frame, size, task));
        painter.end();
        picture.regionsRemark =
            others.empty() ? tr("The tints are the model's regions.")
                           : tr("The tints are the model's answers when only these two values are known.");
        return picture;
    };
}

void ScatterPage::showPicture(const ScatterPicture &picture)
{
    const Schema &schema = m_scatter.data.schema();
    for (const auto &[axis, column] : {std::pair(m_plot->xAxis, m_scatter.x), {m_plot->yAxis, m_scatter.y}}) {
        Plot::setTicksFor(axis, schema[column]);
        axis->setLabel(oneLine(schema[column].name));
    }
    m_plot->xAxis->setRange(picture.frame.left(), picture.frame.right());
    m_plot->yAxis->setRange(picture.frame.top(), picture.frame.bottom());
    m_points->topLeft->setCoords(picture.frame.bottomLeft());
    m_points->bottomRight->setCoords(picture.frame.topRight());
    m_points->setPixmap(QPixmap::fromImage(picture.points));
    m_points->setVisible(true);

    QStringList remarks{m_drawing->isChecked() ? tr("Click to add a row of the chosen class.")
                                               : tr("Drag round points to see their rows. The wheel zooms.")};
    remarks << picture.regionsRemark;
    if (!schema.hasNominalClass())
        remarks << tr("Blue is a low %1, and orange a high one.").arg(oneLine(schema.classAttribute().name));
    if (picture.rowsWithoutPoint > 0)
        remarks << tr("Not shown, for a missing value: %1.")
                       .arg(rowsText(static_cast<double>(picture.rowsWithoutPoint)));
    m_remark->setText(remarks.join(' ').simplified());
    m_plot->replot();
    // The new axes' labels may have changed the room for the points.
    if ((m_plot->axisRect()->size() * devicePixelRatio()).expandedTo({1, 1}) != picture.points.size())
        m_redrawing.start();
}

QWidget *ScatterPage::surface() const
{
    return m_plot;
}

QPoint ScatterPage::pixelOf(QPointF point) const
{
    return QPointF(m_plot->xAxis->coordToPixel(point.x()), m_plot->yAxis->coordToPixel(point.y())).toPoint();
}

QPointF ScatterPage::pointAt(QPointF pixel) const
{
    return {m_plot->xAxis->pixelToCoord(pixel.x()), m_plot->yAxis->pixelToCoord(pixel.y())};
}

void ScatterPage::mark(const QRect &pixels)
{
    constexpr int reach = 6;
    if (pixels.isNull() && m_drawing->isChecked()) {
        if (m_plot->axisRect()->rect().contains(pixels.topLeft()))
            addPoint(pointAt(pixels.topLeft()));
        return;
    }
    const QRectF area = pixels.isNull() ? pixels.adjusted(-reach, -reach, reach, reach) : pixels;
    emit areaChosen({pointAt(area.bottomLeft()), pointAt(area.topRight())});
}

void ScatterPage::addPoint(QPointF point)
{
    const Schema &schema = m_scatter.data.schema();
    holdFrame();
    std::map<ColumnIndex, std::string> entries{
        {schema.classColumn, m_drawnClass->currentText().trimmed().toStdString()}};
    entries[m_scatter.x] = entryAt(schema[m_scatter.x], point.x(), m_plot->xAxis->range().size());
    entries[m_scatter.y] = entryAt(schema[m_scatter.y], point.y(), m_plot->yAxis->range().size());
    emit pointAdded(entries);
}

bool ScatterPage::eventFilter(QObject * /*watched*/, QEvent *event)
{
    if (event->type() == QEvent::Resize || event->type() == QEvent::Show)
        m_redrawing.start();
    if (const auto *wheel = dynamic_cast<QWheelEvent *>(event)) {
        const double factor = std::pow(1.2, -wheel->angleDelta().y() / 120.0);
        const QPointF anchor = pointAt(wheel->position());
        m_plot->xAxis->scaleRange(factor, anchor.x());
        m_plot->yAxis->scaleRange(factor, anchor.y());
        holdFrame();
        m_redrawing.start();
        return true;
    }
    return false;
}

void ScatterPage::holdFrame()
{
    const QCPRange across = m_plot->xAxis->range();
    const QCPRange up = m_plot->yAxis->range();
    m_heldFrame = QRectF(across.lower, up.lower, across.size(), up.size());
}

} // namespace coppice
