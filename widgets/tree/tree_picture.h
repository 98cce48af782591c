#pragma once

#include "widgets/tree/tree_layout.h"
#include "widgets/tree/tree_painter.h"

#include <QByteArray>
#include <QImage>
#include <QPaintDevice>
#include <QSize>
#include <QString>
#include <QStringList>

#include <memory>

namespace coppice {

/// A tree as it is folded now, with its legend, on white. Safe to use in a worker.
class TreePicture {
public:
    TreePicture(std::shared_ptr<const TreeScene> scene, std::shared_ptr<const TreeLayout> layout,
                TreeMarks marks = {});

    /// Throws an Error if the tree would be too small to read in an image of a sensible size.
    QImage image() const;

    /// The contents of a file of the kind that the suffix names: "svg", "png" or "pdf".
    QByteArray fileContents(const QString &suffix) const;

private:
    void paint(QPaintDevice &device, double scale) const;

    std::shared_ptr<const TreeScene> m_scene;
    std::shared_ptr<const TreeLayout> m_layout;
    TreeMarks m_marks;
    QStringList m_classes;
    QSize m_treeSize;
    QSize m_size;
};

} // namespace coppice
