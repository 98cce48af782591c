#pragma once

#include "app/gui/controllers/controller.h"
#include "app/gui/model_editor.h"

#include <QAction>
#include <QList>
#include <QString>

#include <functional>
#include <optional>

namespace coppice {

/// The edits to the selected node of a tree by hand, and to such a tree as a whole.
class TreeEditController : public Controller {
    Q_OBJECT

public:
    explicit TreeEditController(const WindowParts &parts);

    /// The counts are taken afresh afterwards.
    using Change = std::function<Tree(Tree, NodeIndex, const TrainingTable &, const Task &)>;
    void change(const QString &name, Change change);
    void changeNode(const QString &name, const std::function<void(Node &)> &edit);
    void applySplit(const Split &split, bool keepsBelow);

    QList<QAction *> nodeActions() const { return m_nodeActions; }
    QList<QAction *> toolActions() const { return m_toolActions; }

    QAction *const refitAction;
    QAction *const unsealAction;

signals:
    void bestSplitRequested();
    void planeRequested();

private:
    QAction *addAction(const ActionText &text, const QString &brief, const std::function<void()> &slot);
    void createActions();
    void enableActions();
    const Node &selectedNode() const;
    LearnerSpec helper() const;

    void paste();
    void growOneLevel();
    void annotate();
    void refit();
    void unseal();

    ModelEditor m_models;
    QList<QAction *> m_nodeActions;
    QList<QAction *> m_toolActions;
    QAction *m_prune = nullptr;
    QAction *m_raise = nullptr;
    QAction *m_lock = nullptr;
    QAction *m_paste = nullptr;
    std::optional<std::pair<Tree, Schema>> m_copied;
    bool m_copySawAllRows = false;
};

} // namespace coppice
