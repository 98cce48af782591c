#pragma once

#include "core/classroom/pruning_sequence.h"
#include "widgets/plots/plot.h"
#include "widgets/tree/tree_canvas.h"

#include <QLabel>
#include <QRect>
#include <QSlider>
#include <QWidget>

#include <memory>

namespace coppice {

/// Accuracy on training rows and on held-out rows against a tree's size, and the tree of any point on it.
class OverfittingPage : public QWidget {
    Q_OBJECT

public:
    explicit OverfittingPage(QWidget *parent = nullptr);

    void setSequence(std::shared_ptr<const PruningSequence> sequence);
    const std::shared_ptr<const PruningSequence> &sequence() const { return m_sequence; }
    std::size_t point() const;
    void showTree(std::shared_ptr<const TreeScene> scene);

signals:
    void treeNeeded();

private:
    void showPoint();
    void choose(const QRect &area);

    std::shared_ptr<const PruningSequence> m_sequence;
    bool m_showsTree = false;
    Plot *m_plot;
    QSlider *m_strength;
    QLabel *m_figures;
    TreeCanvas *m_canvas;
};

} // namespace coppice
