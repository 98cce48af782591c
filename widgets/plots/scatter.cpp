#include "widgets/plots/scatter.h"

#include "core/io/read_options.h"
#include "core/model/tree_rules.h"
#include "widgets/common/class_bar.h"
#include "widgets/common/theme.h"

#include <QColor>
#include <QHash>
#include <QPainter>
#include <QPointF>
#include <QSize>

#include <algorithm>
#include <cmath>

namespace coppice {
namespace {

struct Extent {
    double low = 0;
    double high = 10;
};

Extent extentOf(const Dataset &data, ColumnIndex column)
{
    const Attribute &attribute = data.schema()[column];
    if (attribute.hasLabels())
        return {-0.5, static_cast<double>(std::max<std::size_t>(attribute.labels.size(), 1)) - 0.5};
    constexpr double farthest = 1e249; // The plot takes no wider range.
    const std::vector<double> &values = data.column(column).ranks().values();
    if (values.size() == 1)
        return {};
    const double low = std::clamp(values[1], -farthest, farthest);
    const double high = std::clamp(values.back(), -farthest, farthest);
    const double margin = high > low ? 0.05 * (high - low) : std::max(1.0, std::abs(low) / 100);
    return {low - margin, high + margin};
}

/// Where rows lie along one axis. A row's jitter follows from its id, so points stay put when others change.
class PointAxis {
public:
    PointAxis(const Scatter &scatter, ColumnIndex column, std::uint64_t salt)
        : m_data(scatter.data), m_cells(scatter.data.column(column)), m_salt(salt)
    {
        const Extent extent = extentOf(scatter.data, column);
        m_spread = scatter.data.schema()[column].hasLabels()
                       ? 0.45 + 0.45 * scatter.jitter
                       : 0.08 * scatter.jitter * (extent.high - extent.low);
    }

    double of(RowIndex row) const
    {
        if (m_spread == 0)
            return m_cells[row];
        std::uint64_t mixedId = (static_cast<std::uint64_t>(m_data.rowId(row)) + m_salt) * 0x9E3779B97F4A7C15;
        mixedId = (mixedId ^ (mixedId >> 29)) * 0xBF58476D1CE4E5B9;
        return m_cells[row] + m_spread * (static_cast<double>(mixedId >> 40) * 0x1p-24 - 0.5);
    }

private:
    const Dataset &m_data;
    const Column &m_cells;
    std::uint64_t m_salt;
    double m_spread;
};

template <class Visit>
void forEachPoint(const Scatter &scatter, const SharedRows &rows, Visit visit)
{
    const PointAxis x(scatter, scatter.x, 1);
    const PointAxis y(scatter, scatter.y, std::uint64_t{1} << 40);
    const std::size_t count = rows ? rows->size() : scatter.data.rowCount();
    for (std::size_t i = 0; i < count; ++i) {
        const WeightedRow row =
            rows ? (*rows)[i]
                 : WeightedRow{static_cast<RowIndex>(i), scatter.data.weight(static_cast<RowIndex>(i))};
        visit(row, QPointF(x.of(row.row), y.of(row.row)));
    }
}

/// False for a point with a missing value.
bool liesIn(const QRectF &area, QPointF point)
{
    return point.x() >= area.left() && point.x() <= area.right() && point.y() >= area.top() &&
           point.y() <= area.bottom();
}

/// A small picture for each class, or for each band of a numeric class.
class Stamps {
public:
    Stamps(const Dataset &data, int size)
        : m_data(data), m_size(size), m_extent(extentOf(data, data.schema().classColumn))
    {
    }

    const QImage &of(RowIndex row)
    {
        constexpr int bands = 24;
        const double cell = m_data.classColumn()[row];
        const bool isNominal = m_data.schema().hasNominalClass();
        const double place = isNominal
                                 ? cell
                                 : std::clamp(bands * (cell - m_extent.low) / (m_extent.high - m_extent.low),
                                              0.0, 1.0 * bands);
        const int kind = isMissing(cell) ? -1 : static_cast<int>(place);
        QImage &stamp = m_stamps[kind];
        if (stamp.isNull()) {
            stamp = QImage(m_size, m_size, QImage::Format_ARGB32_Premultiplied);
            stamp.fill(Qt::transparent);
            QColor colour =
                isNominal ? classColour(kind) : mixed(classColour(0), classColour(1), 1.0 * kind / bands);
            if (kind < 0)
                colour = Qt::gray;
            colour.setAlpha(205);
            QPainter painter(&stamp);
            paintClassMark(painter, stamp.rect(), isNominal && m_size > 3 ? std::max(kind, 0) : 0, colour);
        }
        return stamp;
    }

private:
    const Dataset &m_data;
    int m_size;
    Extent m_extent;
    QHash<int, QImage> m_stamps;
};

/// The values across a frame, or up it, at the middle of each cell of a grid; line by line from the top.
Column gridColumn(const Attribute &attribute, bool isAcross, const QRectF &frame, QSize grid)
{
    std::vector<double> cells;
    cells.reserve(static_cast<std::size_t>(grid.width()) * grid.height());
    for (int line = 0; line < grid.height(); ++line) {
        for (int place = 0; place < grid.width(); ++place) {
            const double cell = isAcross ? frame.left() + frame.width() * (place + 0.5) / grid.width()
                                         : frame.bottom() - frame.height() * (line + 0.5) / grid.height();
            const bool isLabel =
                std::round(cell) >= 0 && std::round(cell) < static_cast<double>(attribute.labels.size());
            const double label = isLabel ? std::round(cell) : missingValue;
            cells.push_back(attribute.hasLabels() ? label : cell);
        }
    }
    return Column::ofCells(std::move(cells), attribute.hasLabels());
}

} // namespace

QRectF Scatter::naturalFrame() const
{
    const Extent across = extentOf(data, x);
    const Extent up = extentOf(data, y);
    return {QPointF(across.low, up.low), QPointF(across.high, up.high)};
}

QImage Scatter::draw(const QRectF &frame, QSize size, double pixelRatio, const Task &task) const
{
    QImage image((size * pixelRatio).expandedTo({1, 1}), QImage::Format_ARGB32_Premultiplied);
    image.fill(Qt::transparent);
    const auto count = static_cast<double>(rows ? rows->size() : data.rowCount());
    const int stampSize = qRound(pixelRatio * std::clamp(15.5 - 2.6 * std::log10(count + 1), 2.0, 11.0));
    Stamps stamps(data, stampSize);
    QPainter painter(&image);
    const auto stampPoint = [&](const WeightedRow &row, QPointF point) {
        task.checkpoint();
        if (liesIn(frame, point))
            painter.drawImage(
                qRound((point.x() - frame.left()) / frame.width() * image.width() - stampSize / 2.0),
                qRound((frame.bottom() - point.y()) / frame.height() * image.height() - stampSize / 2.0),
                stamps.of(row.row));
    };
    forEachPoint(*this, rows, stampPoint);
    if (marked) {
        painter.setCompositionMode(QPainter::CompositionMode_DestinationIn);
        painter.fillRect(image.rect(), QColor(0, 0, 0, 55));
        painter.setCompositionMode(QPainter::CompositionMode_SourceOver);
        forEachPoint(*this, marked, stampPoint);
    }
    return image;
}

bool Scatter::showsRegionsOf(const Model &model) const
{
    const Schema &schema = data.schema();
    return model.predicts() && schema.hasNominalClass() && x != y && x != schema.classColumn &&
           y != schema.classColumn;
}

QImage Scatter::drawRegions(const Model &model, const QRectF &frame, QSize size, const Task &task) const
{
    // A single tree answers at once, and the others are asked at fewer points.
    const int pixelsInCell = hasRules(model.body()) && model.size() < 2000 ? 2 : 5;
    QImage image((size / pixelsInCell).expandedTo({1, 1}), QImage::Format_ARGB32);
    const std::size_t count = static_cast<std::size_t>(image.width()) * image.height();
    const auto columnOf = [&](ColumnIndex column) {
        return gridColumn(data.schema()[column], column == x, frame, image.size());
    };
    const Column noNumbers = Column::allMissing(count, false);
    const Column noLabels = Column::allMissing(count, true);
    Dataset::Parts parts{.schema = data.schema()};
    for (const Attribute &attribute : parts.schema.attributes)
        parts.columns.push_back(attribute.hasLabels() ? noLabels : noNumbers);
    parts.columns[x] = columnOf(x);
    parts.columns[y] = columnOf(y);
    const Dataset grid(std::move(parts));
    const std::vector<double> predictions =
        predictionsOf(model.body(), ModelOnTable(model, grid, task).filtered(), allRows(grid), task);
    const auto width = static_cast<std::size_t>(image.width());
    for (std::size_t cell = 0; cell < count; ++cell) {
        const auto differs = [&](std::size_t other) {
            return !areSameCell(predictions[other], predictions[cell]);
        };
        const bool isOnEdge =
            (cell % width > 0 && differs(cell - 1)) || (cell >= width && differs(cell - width));
        QColor colour = isMissing(predictions[cell])
                            ? Qt::transparent
                            : classColour(static_cast<std::size_t>(predictions[cell]));
        colour.setAlpha(isMissing(predictions[cell]) ? 0 : 36);
        image.setPixelColor(static_cast<int>(cell % width), static_cast<int>(cell / width),
                            isOnEdge ? QColor(128, 128, 128, 440 / pixelsInCell) : colour);
    }
    return image;
}

Selection Scatter::rowsIn(const QRectF &area) const
{
    Selection found;
    forEachPoint(*this, rows, [&](const WeightedRow &row, QPointF point) {
        if (liesIn(area, point))
            found.push_back(row);
    });
    return found;
}

std::size_t Scatter::countWithoutPoint() const
{
    std::size_t count = 0;
    forEachPoint(*this, rows, [&](const WeightedRow &, QPointF point) {
        count += isMissing(point.x()) || isMissing(point.y()) ? 1 : 0;
    });
    return count;
}

} // namespace coppice
