#pragma once

#include "widgets/tree/tree_camera.h"
#include "widgets/tree/tree_painter.h"

#include <QEvent>
#include <QJsonObject>
#include <QKeyEvent>
#include <QMouseEvent>
#include <QPaintEvent>
#include <QPointF>
#include <QRectF>
#include <QResizeEvent>
#include <QVariantAnimation>
#include <QWheelEvent>
#include <QWidget>

#include <functional>
#include <memory>
#include <optional>

namespace coppice {

class TreeOverview;

/// Shows a tree, and lets the user fold, select, pan and zoom with the mouse or the keys.
class TreeCanvas : public QWidget {
    Q_OBJECT

public:
    explicit TreeCanvas(QWidget *parent = nullptr);

    /// Null shows nothing. The root is selected, without a signal.
    void setScene(std::shared_ptr<const TreeScene> scene);

    /// Goes on to another moment of a replay, gently and without moving what is drawn. Unless it `continues`
    /// the tree on show, it starts afresh. Emits no signal.
    void showStep(std::shared_ptr<const TreeScene> scene, NodeIndex focus, bool continues);

    /// Shows an edited version of the tree, with the same nodes unfolded and the selected one where it was.
    void showRevision(std::shared_ptr<const TreeScene> scene, NodeId selected);

    /// For a replay that is to be read from afar.
    void setMagnification(double magnification) { m_magnification = magnification; }

    const std::shared_ptr<const TreeScene> &scene() const { return m_scene; }
    const std::shared_ptr<const TreeLayout> &treeLayout() const { return m_layout; }
    const TreeCamera &camera() const { return m_camera; }
    NodeIndex selectedNode() const { return m_marks.selected; }

    /// Where a node's card is in the widget; empty if it is folded away.
    QRectF rectOf(NodeIndex node) const;

    /// Selects the node, unfolding, zooming and panning as much as it takes to read it.
    void goTo(NodeIndex node);
    void setMatches(std::vector<NodeIndex> matches);
    /// Lights the nodes that a row reaches, which ascend, and brings the last into view. With none, the
    /// selection shows again.
    void showPath(std::vector<NodeIndex> path);
    const std::vector<NodeIndex> &path() const { return m_marks.path; }

    /// As a tree opens: as many of its heaviest nodes as can be read without panning.
    void foldToHeaviest();
    void foldToDepth(std::size_t depth);
    void turn();
    void fit();
    void zoomBy(double factor);

    /// The folding, the direction, the zoom, the place and the selection, for a project to keep.
    QJsonObject state() const;
    void restore(const QJsonObject &state);

signals:
    void nodeSelected(coppice::NodeIndex node);

    /// Only while drops are accepted.
    void columnDropped(coppice::NodeIndex node, coppice::ColumnIndex column);

protected:
    bool event(QEvent *event) override;
    void paintEvent(QPaintEvent *event) override;
    void resizeEvent(QResizeEvent *event) override;
    void mousePressEvent(QMouseEvent *event) override;
    void mouseMoveEvent(QMouseEvent *event) override;
    void mouseReleaseEvent(QMouseEvent *event) override;
    void mouseDoubleClickEvent(QMouseEvent *event) override;
    void wheelEvent(QWheelEvent *event) override;
    void keyPressEvent(QKeyEvent *event) override;
    void dragEnterEvent(QDragEnterEvent *event) override;
    void dragMoveEvent(QDragMoveEvent *event) override;
    void dropEvent(QDropEvent *event) override;

private:
    void arrange();
    void arrangeStage();
    double zoomToFit(const TreeFolding &folding, Qt::Orientation orientation) const;
    void follow(NodeIndex node);
    void layOut();
    void showReadably();
    void cameraMoved();
    void select(NodeIndex node);
    void refold(NodeIndex anchor, const std::function<void(TreeFolding &)> &change);
    void toggle(TreeBox box);
    void step(int along, int across);
    const TreeBox *boxAt(QPointF viewPoint) const;

    std::shared_ptr<const TreeScene> m_scene;
    std::unique_ptr<TreeFolding> m_folding;
    std::shared_ptr<const TreeLayout> m_layout;
    std::optional<Qt::Orientation> m_chosenOrientation;
    Qt::Orientation m_orientation = Qt::Vertical;
    TreeCamera m_camera;
    TreeMarks m_marks;
    TreeOverview *m_overview;
    QVariantAnimation m_change;
    QPointF m_slide; ///< Where the tree was, from where it is going.
    double m_magnification = 1;
    std::optional<QPointF> m_dragFrom;
    bool m_hasDragged = false;
    bool m_isUntouched = true; ///< Until the user moves, a new size arranges the tree afresh.
};

} // namespace coppice
