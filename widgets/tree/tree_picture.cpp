#include "widgets/tree/tree_picture.h"

#include "core/support/errors.h"
#include "widgets/common/class_bar.h"
#include "widgets/common/labels.h"
#include "widgets/common/theme.h"
#include "widgets/tree/tree_painter.h"

#include <QBuffer>
#include <QCoreApplication>
#include <QPainter>
#include <QPdfWriter>
#include <QSvgGenerator>

namespace coppice {
namespace {

constexpr int pictureMargin = 12;
constexpr int mostLegendLines = 20;

} // namespace

TreePicture::TreePicture(std::shared_ptr<const TreeScene> scene, std::shared_ptr<const TreeLayout> layout,
                         TreeMarks marks)
    : m_scene(std::move(scene)),
      m_layout(std::move(layout)),
      m_marks(std::move(marks)),
      m_treeSize(m_layout->bounds().toAlignedRect().size() + QSize(2 * pictureMargin, 2 * pictureMargin)),
      m_size(m_treeSize.expandedTo({220, 0}))
{
    m_scene->model().schema().classAttribute().labels.forEach(
        [this](const Label &label) { m_classes.append(oneLine(label.text)); });
    if (!m_classes.isEmpty())
        m_size.rheight() += ClassLegend::paintNames(nullptr, m_scene->branchFont(), m_classes, m_size.width(),
                                                    mostLegendLines);
}

void TreePicture::paint(QPaintDevice &device, double scale) const
{
    const QPalette palette = lightPalette();
    QPainter painter(&device);
    painter.scale(scale, scale);
    painter.fillRect(QRect(QPoint(), m_size), Qt::white);
    painter.save();
    painter.translate(QPointF(pictureMargin, pictureMargin) - m_layout->bounds().topLeft());
    TreePainter(painter, *m_scene, *m_layout, palette, m_marks).paint(m_layout->bounds());
    painter.restore();
    painter.translate(0, m_treeSize.height());
    painter.setFont(m_scene->branchFont());
    painter.setPen(palette.color(QPalette::Text));
    ClassLegend::paintNames(&painter, m_scene->branchFont(), m_classes, m_size.width(), mostLegendLines);
}

QImage TreePicture::image() const
{
    constexpr double longestSide = 32000;
    constexpr double mostPixels = 100e6;
    const QSizeF size = m_size;
    const double scale = std::min({2.0, longestSide / std::max(size.width(), size.height()),
                                   std::sqrt(mostPixels / size.width() / size.height())});
    if (scale < 0.75)
        throw Error(QCoreApplication::translate(
                        "coppice::TreePicture",
                        "The tree is too large for an image. Fold some branches, or export it as SVG or PDF.")
                        .toStdString());
    QImage image((size * scale).toSize(), QImage::Format_RGB32);
    if (image.isNull())
        throw std::bad_alloc();
    image.fill(Qt::white);
    paint(image, scale);
    return image;
}

QByteArray TreePicture::fileContents(const QString &suffix) const
{
    QBuffer buffer;
    buffer.open(QIODevice::WriteOnly);
    if (suffix == "png") {
        image().save(&buffer, "PNG");
    } else if (suffix == "pdf") {
        QPdfWriter writer(&buffer);
        writer.setCreator("Coppice");
        writer.setResolution(72);
        writer.setPageLayout(
            QPageLayout(QPageSize(m_size, {}, QPageSize::ExactMatch), QPageLayout::Portrait, {}));
        paint(writer, 1);
    } else if (suffix == "svg") {
        QSvgGenerator generator;
        generator.setOutputDevice(&buffer);
        generator.setSize(m_size);
        generator.setResolution(96);
        generator.setViewBox(QRect(QPoint(), m_size));
        generator.setTitle(toQt(m_scene->model().learner()));
        generator.setDescription({});
        paint(generator, 1);
    } else {
        throw Error(QCoreApplication::translate("coppice::TreePicture",
                                                "End the picture's name with .svg, .png or .pdf.")
                        .toStdString());
    }
    return buffer.data();
}

} // namespace coppice
