#pragma once

#include "widgets/tree/tree_scene.h"

#include <QAction>
#include <QLayout>
#include <QList>
#include <QStackedWidget>
#include <QString>
#include <QWidget>

#include <memory>
#include <optional>

class QLabel;
class QLineEdit;
class QMenu;
class QToolBar;

namespace coppice {

class ClassLegend;
class TreeCanvas;

/// The tree view with its tools, search box and legend.
class TreePage : public QStackedWidget {
    Q_OBJECT

public:
    explicit TreePage(QWidget *parent = nullptr);

    /// Null shows how to get a tree.
    /// With a node to select, it is an edited version of the tree on show.
    void setScene(std::shared_ptr<const TreeScene> scene, std::optional<NodeId> selected = {});
    /// Shows a model that is no tree.
    void showInstead(QWidget *page);
    void addFooter(QWidget *footer) { widget(1)->layout()->addWidget(footer); }
    TreeCanvas *canvas() const { return m_canvas; }

    /// What can be done to the view, for a menu.
    const QList<QAction *> &viewActions() const { return m_viewActions; }

    /// Offers these in a menu beside the view's own tools, and on a right click.
    void addMenu(const QString &title, const QString &icon, const QList<QAction *> &actions);
    /// Says what the nodes show, if that is not their training rows.
    void setRemark(const QString &remark);

    void startSearch();

private:
    void createActions();
    void foldToDepth(std::size_t wanted);

    void search(const QString &text);
    void goToNextMatch();

    TreeCanvas *m_canvas;
    ClassLegend *m_legend;
    QToolBar *m_tools;
    QLineEdit *m_search;
    QLabel *m_status;
    QLabel *m_remark;
    QMenu *m_foldMenu;
    QList<QAction *> m_viewActions;
    std::vector<NodeIndex> m_matches;
    std::size_t m_nextMatch = 0;
};

} // namespace coppice
