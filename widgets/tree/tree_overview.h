#pragma once

#include "widgets/tree/tree_layout.h"

#include <QPixmap>
#include <QWidget>

namespace coppice {

/// A small map of the whole layout, with the part in view framed. Dragging in it moves the view.
class TreeOverview : public QWidget {
    Q_OBJECT

public:
    explicit TreeOverview(QWidget *parent);

    void setTree(std::shared_ptr<const TreeScene> scene, std::shared_ptr<const TreeLayout> layout);
    void setVisibleArea(const QRectF &area);

signals:
    void centreRequested(QPointF point);

protected:
    void paintEvent(QPaintEvent *event) override;
    void mousePressEvent(QMouseEvent *event) override;
    void mouseMoveEvent(QMouseEvent *event) override;
    void changeEvent(QEvent *event) override;

private:
    QTransform toMap() const;

    std::shared_ptr<const TreeScene> m_scene;
    std::shared_ptr<const TreeLayout> m_layout;
    QRectF m_visibleArea;
    QPixmap m_picture;
};

} // namespace coppice
